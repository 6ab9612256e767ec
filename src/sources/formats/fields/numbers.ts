const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const GROUPED_DIGITS = /^\d{1,3}(?:[,.'’\s]\d{3}){1,3}$/;

// Spreadsheets turn a page range such as `5-9` into a date, with the month's name in the user's language.
const MONTH_NAME = `(?:${MONTHS.join("|")}|ene|abr|ago|set|out|dic|dez|okt|mai|mag|giu|lug|ott|gen|mrz|mär|f[eé]v|avr|jui|aoû|déc)[a-z]{0,6}\\.?`;
const SPREADSHEET_DAMAGE = new RegExp(
  `^(?:\\d{1,2}[-/. ]{1,2}${MONTH_NAME}(?:[-/ ]\\d{2,4})?|${MONTH_NAME}[-/ ]\\d{1,4}|` +
    "\\d{4}-\\d\\d-\\d\\d(?:[ T].*)?|\\d{1,2}([/.])\\d{1,2}\\1\\d{2,4}(?: .*)?|\\d[.,]\\d+E\\+\\d+)$",
  "i",
);

/**
 * Turns `12.0`, `12,00`, `'12` and `1.2E+01`, as spreadsheets and data frames write them, into `12`. Other text is
 * kept.
 */
function stripNumberFormat(cell: string): string {
  const text = cell.trim().normalize("NFKC");
  const [, first, rest, power] = /^(\d)[.,]?(\d{0,20})E\+(\d\d?)$/i.exec(text) ?? [];
  // A number with fewer decimals than its exponent has been rounded, and cannot be restored.
  if (first && rest.length >= Number(power)) return String(Number(`${first}.${rest}e${power}`));
  return /^['+]?(\d+)(?:[.,]0{1,2})?$/.exec(text)?.[1] ?? cell.trim();
}

/** Parses a whole number, with or without thousands separators. */
export function parseCount(text: string): number | undefined {
  const number = stripNumberFormat(text).replace(/[.,]0{1,2}$/, "");
  const digits = GROUPED_DIGITS.test(number) ? number.replace(/\D/g, "") : number;
  return /^\d{1,9}$/.test(digits) ? Number(digits) : undefined;
}

/** Finds the year in a number or in a date of any format. */
export function parseYear(text: string): number | undefined {
  const year = /(?<!\d)(1\d{3}|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)/.exec(String(parseCount(text) ?? text))?.[1];
  return year === undefined ? undefined : Number(year);
}

const parseMonth = (text: string): number => Number(text) || MONTHS.indexOf(text.slice(0, 3).toLowerCase()) + 1;

function formatIsoDate(year: string, month: number, day: string): string | undefined {
  const date = new Date(Date.UTC(Number(year), month - 1, Number(day)));
  return date.getUTCMonth() === month - 1 ? date.toISOString().slice(0, 10) : undefined;
}

/** Parses a date to `YYYY-MM-DD`. An ambiguous date such as `01/02/2024` gives `undefined`. */
export function parseDate(text: string): string | undefined {
  // A spreadsheet's serial date (days since 30 December 1899), from a cell that has lost its date format.
  if (/^[2-5]\d{4}$/.test(text)) return new Date(Date.UTC(1899, 11, 30 + Number(text))).toISOString().slice(0, 10);
  const [, a, b, c] = /^(\d{1,4}|[a-z]{3,9})[-/. ]{1,2}(\d\d?|[a-z]{3,9})[-/., ]{1,2}(\d{1,4})(?!\d)/i.exec(text) ?? [];
  if (a === undefined) return undefined;
  if (/^\d{4}$/.test(a)) return formatIsoDate(a, parseMonth(b), c);
  if (c.length !== 4) return undefined;
  const [dayFirst, monthFirst] = [formatIsoDate(c, parseMonth(b), a), formatIsoDate(c, parseMonth(a), b)];
  return dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);
}

export const isAmbiguousDate = (text: string): boolean => /^\d\d?[-/.]\d\d?[-/.]\d{4}/.test(text) && !parseDate(text);

export const isDamagedBySpreadsheet = (text: string): boolean =>
  SPREADSHEET_DAMAGE.test(text) && SPREADSHEET_DAMAGE.test(stripNumberFormat(text));

/** Parses a volume, issue or page. Returns `undefined` if a spreadsheet has turned it into a date. */
export function parseNumbering(text: string): string | undefined {
  // Publish or Perish writes 0 for none.
  if (/^\d+$/.test(text)) return text === "0" ? undefined : text;
  return isDamagedBySpreadsheet(text) ? undefined : String(parseCount(text) ?? text.trim()) || undefined;
}

const isPage = (text: string | undefined): text is string => text !== undefined && /\d|^[ivxlc]+$/i.test(text);

/** Parses the first and last page from text such as `pp. 221-8; discussion 229`. Here the last page becomes 228. */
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
