export type Cell = string | number | boolean | null | undefined;

/** Lets Excel recognise UTF-8. */
export const BOM = "\ufeff";

// What spreadsheets read as the start of a formula, also after blanks.
const FORMULA = /^(?:[\t\r]|\s*[=+\-@])/;
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** One RFC 4180 cell. Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers never do. */
export function csvCell(value: Cell): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = FORMULA.test(value) ? `'${value}` : value;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvRow = (cells: readonly Cell[]): string => `${cells.map(csvCell).join(",")}\r\n`;
