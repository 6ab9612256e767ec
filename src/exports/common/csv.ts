export type Cell = string | number | boolean | null | undefined;

/** The byte order mark, which lets Excel recognise UTF-8. */
export const BOM = "\ufeff";

// Matches text that a spreadsheet would read as a formula, even after leading spaces.
const FORMULA = /^(?:[\t\r]|\s*[=+\-@])/;
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** One RFC 4180 cell. Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers never do. */
export function csvCell(value: Cell): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = FORMULA.test(value) ? `'${value}` : value;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvRow = (cells: readonly Cell[]): string => `${cells.map(csvCell).join(",")}\r\n`;
