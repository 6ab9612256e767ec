const NOT_ASCII = /[^ -~]/;

// Letters that Unicode does not decompose into a base and an accent.
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  đ: "d",
  ð: "d",
  ł: "l",
  þ: "th",
  ı: "i",
};

/** Lowers the case and removes accents. Combining marks stay in scripts that spell with them, such as Devanagari. */
export function unaccent(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßæœøđðłþı]/g, (letter) => PLAIN_LETTERS[letter]);
}

/** Normalizes text for comparison: lower case, no accents or punctuation, and one space between words. */
export function fold(text: string): string {
  const plain = unaccent(text);
  return plain.replace(NOT_ASCII.test(plain) ? /[^\p{L}\p{N}\p{M}]+/gu : /[^a-z0-9]+/g, " ").trim();
}

/**
 * The key under which two keywords count as the same. It ignores case, accents, hyphens and spacing, but keeps other
 * punctuation, so that `C`, `C++` and `C#` stay distinct.
 */
export const keywordKey = (text: string): string =>
  unaccent(text)
    .replace(/[\s\u2010-\u2015-]+/g, " ")
    .trim()
    .replaceAll(" ", "-");

/** Whether the text has upper-case letters and no lower-case ones. */
export const isCapitals = (text: string): boolean => !/\p{Ll}/u.test(text) && /\p{Lu}/u.test(text);

/** Compares by UTF-16 code unit, so that the order is the same in every locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** Cuts text to at most `length` characters, ending in an ellipsis if it was cut. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const characters = [...text];
  return characters.length <= length
    ? text
    : `${characters
        .slice(0, length - 1)
        .join("")
        .trimEnd()}…`;
}

/** Formats an integer with thousands separators: `1,200`. */
export const formatNumber = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** Formats a count with its noun: `1 paper`, `1,200 papers`. */
export const formatCount = (count: number, singular: string, plural = `${singular}s`): string =>
  `${formatNumber(count)} ${count === 1 ? singular : plural}`;

/** Formats a list for a message, naming only the first few items: `a, b, c, d, e and 3 more`. */
export function formatList(items: readonly string[], most = 5): string {
  const rest = items.length - most;
  return items.slice(0, most).join(", ") + (rest > 0 ? ` and ${formatNumber(rest)} more` : "");
}

/** Capitalises the first letter, unless the first word already has a capital, as `mRNA` does. */
export const capitalise = (text: string): string =>
  text.replace(/^\p{Ll}(?!\p{Ll}*\p{Lu})/u, (first) => first.toUpperCase());

/** The letters that tell namesakes apart, as in `Orlu 2019b`. 0 is `a`, 25 is `z` and 26 is `aa`. */
export const toLetterSuffix = (index: number): string =>
  (index < 26 ? "" : toLetterSuffix(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));

/** Fractional counting gives weights with decimals, which take no thousands separators. */
export const formatWeight = (weight: number): string =>
  Number.isInteger(weight) ? formatNumber(weight) : String(weight);

/** Formats a share from 0 to 1 as a whole percentage. */
export const formatPercent = (share: number): string => `${Math.round(share * 100)}%`;

/** Says how much of a list is shown: `20 of 1,200 papers`, or `12 papers` if that is all of it. */
export const formatShown = (shown: number, total: number, noun: string): string =>
  `${shown < total ? `${formatNumber(shown)} of ` : ""}${formatCount(total, noun)}`;
