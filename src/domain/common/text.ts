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

/** Lower case without accents. Marks stay in scripts where they are letters, such as Devanagari. */
export function unaccent(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßæœøđðłþı]/g, (letter) => PLAIN_LETTERS[letter]);
}

/** Words for comparing: no case, accents or punctuation, one space between them. */
export function fold(text: string): string {
  const plain = unaccent(text);
  return plain.replace(NOT_ASCII.test(plain) ? /[^\p{L}\p{N}\p{M}]+/gu : /[^a-z0-9]+/g, " ").trim();
}

/** Keywords differ by more than case, accents, hyphens and spacing: `C`, `C++` and `C#` stay three. */
export const keywordKey = (text: string): string =>
  unaccent(text)
    .replace(/[\s\u2010-\u2015-]+/g, " ")
    .trim()
    .replaceAll(" ", "-");

export const isCapitals = (text: string): boolean => !/\p{Ll}/u.test(text) && /\p{Lu}/u.test(text);

/** Code-unit order: the same in every locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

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

export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** `1 paper`, `1,200 papers`. */
export const counted = (count: number, singular: string, plural = `${singular}s`): string =>
  `${grouped(count)} ${count === 1 ? singular : plural}`;

/** The first few items for a message, and how many more there are. */
export function listed(items: readonly string[], most = 5): string {
  const rest = items.length - most;
  return items.slice(0, most).join(", ") + (rest > 0 ? ` and ${grouped(rest)} more` : "");
}
