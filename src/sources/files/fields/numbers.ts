const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const GROUPED_DIGITS = /^\d{1,3}(?:[,.'’\s]\d{3})+$/;

// What a spreadsheet makes of `5-9`, in the languages that it commonly speaks.
const MONTH_NAME = `(?:${MONTHS.join("|")}|ene|abr|ago|set|out|dic|dez|okt|mai|mag|giu|lug|ott|gen|mrz|mär|f[eé]v|avr|jui|aoû|déc)[a-z]{0,6}\\.?`;
const MANGLED = new RegExp(
  `^(?:\\d{1,2}[-/. ]{1,2}${MONTH_NAME}(?:[-/ ]\\d{2,4})?|${MONTH_NAME}[-/ ]\\d{1,4}|` +
    "\\d{4}-\\d\\d-\\d\\d(?:[ T].*)?|\\d{1,2}([/.])\\d{1,2}\\1\\d{2,4}(?: .*)?|\\d[.,]\\d+E\\+\\d+)$",
  "i",
);

/** `12` from the `12.0` or `12,00` of a column that was once taken for decimals, and from a spreadsheet's `'12`. */
const withoutDecimals = (text: string): string => text.trim().replace(/^'?(\d+)(?:[.,]0{1,2})?$/, "$1");

/** A whole number, with or without separators of thousands. */
export function parseCount(text: string): number | undefined {
  const number = text.trim().replace(/^['+]|[.,]0{1,2}$/g, "");
  const digits = GROUPED_DIGITS.test(number) ? number.replace(/\D/g, "") : number;
  return /^\d{1,9}$/.test(digits) ? Number(digits) : undefined;
}

/** The year in a number or a date of any spelling. */
export function parseYear(text: string): number | undefined {
  const year = /(?<!\d)(1\d{3}|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)/.exec(String(parseCount(text) ?? text))?.[1];
  return year === undefined ? undefined : Number(year);
}

/** `YYYY-MM-DD` from a date that starts with its year. `01/02/2024` could be either of two days, so it gives none. */
export function parseDate(text: string): string | undefined {
  const [, year, name, day] = /^(\d{4})[-/ ](\d\d?|[a-z]{3,9})[-/ ](\d\d?)(?!\d)/i.exec(text) ?? [];
  if (year === undefined) return undefined;
  const month = Number(name) || MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
  const date = new Date(Date.UTC(Number(year), month - 1, Number(day)));
  return date.getUTCMonth() === month - 1 ? date.toISOString().slice(0, 10) : undefined;
}

/** A volume, issue or page, unless a spreadsheet has made a date of it. */
export const parseNumbering = (text: string): string | undefined =>
  MANGLED.test(text) ? undefined : withoutDecimals(text) || undefined;

const isPage = (text: string | undefined): text is string => text !== undefined && /\d|^[ivxlc]+$/i.test(text);

/** The first and last page of `pp. 221-8; discussion 229` and the like. A shortened last page is written out. */
export function parsePages(text: string): { firstPage?: string; lastPage?: string } {
  const range = parseNumbering(text)
    ?.replace(/^(?:pp?\.|pp |pages? )/i, "")
    .split(/[;,(]/, 1)[0];
  const parts = range?.split(/[\u2010-\u2015\u2212-]+/).map((part) => part.trim()) ?? [];
  // Pages with a hyphen of their own: `012-1-012-9`, `S-12`.
  if (parts.length === 4 && isPage(parts[1]))
    return { firstPage: parts.slice(0, 2).join("-"), lastPage: parts.slice(2).join("-") };
  const [first, last] = parts;
  if (!isPage(first)) return isPage(last) && first ? { firstPage: parts.join("-") } : {};
  if (!isPage(last)) return { firstPage: first };
  const shortened = /^\d+$/.test(last) && /^\D*\d+$/.test(first) && last.length < first.length;
  const written = shortened ? first.slice(0, -last.length) + last : last;
  return { firstPage: first, lastPage: written >= first ? written : last };
}
