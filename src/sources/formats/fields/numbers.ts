const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const GROUPED_DIGITS = /^\d{1,3}(?:[,.'’\s]\d{3}){1,3}$/;

// What a spreadsheet makes of `5-9`, in the languages that it commonly speaks.
const MONTH_NAME = `(?:${MONTHS.join("|")}|ene|abr|ago|set|out|dic|dez|okt|mai|mag|giu|lug|ott|gen|mrz|mär|f[eé]v|avr|jui|aoû|déc)[a-z]{0,6}\\.?`;
const MANGLED = new RegExp(
  `^(?:\\d{1,2}[-/. ]{1,2}${MONTH_NAME}(?:[-/ ]\\d{2,4})?|${MONTH_NAME}[-/ ]\\d{1,4}|` +
    "\\d{4}-\\d\\d-\\d\\d(?:[ T].*)?|\\d{1,2}([/.])\\d{1,2}\\1\\d{2,4}(?: .*)?|\\d[.,]\\d+E\\+\\d+)$",
  "i",
);

/** `12` from what a spreadsheet or a data frame makes of it: `12.0`, `12,00`, `'12`, `1.2E+01`. Other text stays. */
function plainNumber(cell: string): string {
  const text = cell.trim().normalize("NFKC");
  const [, first, rest, power] = /^(\d)[.,]?(\d{0,20})E\+(\d\d?)$/i.exec(text) ?? [];
  // With fewer digits than its power, the number has been rounded.
  if (first && rest.length >= Number(power)) return String(Number(`${first}.${rest}e${power}`));
  return /^['+]?(\d+)(?:[.,]0{1,2})?$/.exec(text)?.[1] ?? cell.trim();
}

/** A whole number, with or without separators of thousands. */
export function parseCount(text: string): number | undefined {
  const number = plainNumber(text).replace(/[.,]0{1,2}$/, "");
  const digits = GROUPED_DIGITS.test(number) ? number.replace(/\D/g, "") : number;
  return /^\d{1,9}$/.test(digits) ? Number(digits) : undefined;
}

/** The year in a number or a date of any spelling. */
export function parseYear(text: string): number | undefined {
  const year = /(?<!\d)(1\d{3}|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)/.exec(String(parseCount(text) ?? text))?.[1];
  return year === undefined ? undefined : Number(year);
}

const monthOf = (text: string): number => Number(text) || MONTHS.indexOf(text.slice(0, 3).toLowerCase()) + 1;

function isoDate(year: string, month: number, day: string): string | undefined {
  const date = new Date(Date.UTC(Number(year), month - 1, Number(day)));
  return date.getUTCMonth() === month - 1 ? date.toISOString().slice(0, 10) : undefined;
}

/** `YYYY-MM-DD`, where the day is certain. `01/02/2024` could be either of two days, so it gives none. */
export function parseDate(text: string): string | undefined {
  // A spreadsheet's count of days, in a cell that has lost its format.
  if (/^[2-5]\d{4}$/.test(text)) return new Date(Date.UTC(1899, 11, 30 + Number(text))).toISOString().slice(0, 10);
  const [, a, b, c] = /^(\d{1,4}|[a-z]{3,9})[-/. ]{1,2}(\d\d?|[a-z]{3,9})[-/., ]{1,2}(\d{1,4})(?!\d)/i.exec(text) ?? [];
  if (a === undefined) return undefined;
  if (/^\d{4}$/.test(a)) return isoDate(a, monthOf(b), c);
  if (c.length !== 4) return undefined;
  const [dayFirst, monthFirst] = [isoDate(c, monthOf(b), a), isoDate(c, monthOf(a), b)];
  return dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);
}

export const isAmbiguousDate = (text: string): boolean => /^\d\d?[-/.]\d\d?[-/.]\d{4}/.test(text) && !parseDate(text);

export const isMangled = (text: string): boolean => MANGLED.test(text) && MANGLED.test(plainNumber(text));

/** A volume, issue or page, unless a spreadsheet has made a date of it. */
export function parseNumbering(text: string): string | undefined {
  // Publish or Perish writes 0 for none.
  if (/^\d+$/.test(text)) return text === "0" ? undefined : text;
  return isMangled(text) ? undefined : String(parseCount(text) ?? text.trim()) || undefined;
}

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
