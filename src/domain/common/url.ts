/** Percent-encodes a part of a URL. Half a surrogate pair, at which `encodeURIComponent` throws, becomes U+FFFD. */
export const encodeUrlPart = (text: string): string => encodeURIComponent(text.toWellFormed());
