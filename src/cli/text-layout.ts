import { wrapWords } from "../exports/common/wrap.js";

/** Measures, truncates and wraps text by the terminal columns that it takes. */
export type TextLayout = {
  measure(text: string): number;
  /** Cuts a text that is too wide, and ends it with an ellipsis. */
  truncate(text: string, width: number): string;
  /** Breaks a text at spaces. A longer word, such as a URL, stays whole. */
  wrap(text: string, width: number): string[];
};

/** Characters that each take one column: Latin, Greek and Cyrillic letters, dashes, quotes, and those that views draw. */
const PLAIN = /^[ -~\u00a0-\u00ac\u00ae-\u02ff\u0370-\u0482\u2010-\u2027→▇█░]*$/;

/** The layout of plain text, whose width is its length. */
export const plainLayout: TextLayout = {
  measure: (text) => text.length,
  truncate: (text, width) => (text.length <= width ? text : `${text.slice(0, Math.max(0, width - 1)).trimEnd()}…`),
  wrap: (text, width) => wrapWords(text.split(" "), (line) => line.length <= width || !line.includes(" ")),
};

/**
 * A layout for texts that are made of the characters in `sample`. The libraries for wide and combining characters
 * take about as long to load as Node takes to start, so they are loaded only if the sample is not plain.
 */
export async function loadTextLayout(sample: string): Promise<TextLayout> {
  if (PLAIN.test(sample)) return plainLayout;
  const [{ default: stringWidth }, { default: cliTruncate }, { default: wrapAnsi }] = await Promise.all([
    import("string-width"),
    import("cli-truncate"),
    import("wrap-ansi"),
  ]);
  const truncate = (text: string, width: number): string => {
    // cli-truncate returns one column too many when the cut falls inside a wide character.
    const cut = cliTruncate(text, width);
    return stringWidth(cut) > width ? cliTruncate(text, width - 1) : cut;
  };
  // Most cells of a long table are still plain, and the libraries are much slower.
  return {
    measure: (text) => (PLAIN.test(text) ? text.length : stringWidth(text)),
    truncate: (text, width) => (PLAIN.test(text) ? plainLayout.truncate : truncate)(text, width),
    wrap: (text, width) => (PLAIN.test(text) ? plainLayout.wrap(text, width) : wrapAnsi(text, width).split("\n")),
  };
}
