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

// Excel allows 32,767 UTF-16 units in a cell, and puts any excess into the rows below.
const LONGEST_CELL = 32_000;

/** Cuts text that is too long for a spreadsheet's cell, and says so at its end. */
export const fitCell = (text: string): string =>
  text.length > LONGEST_CELL
    ? `${text.slice(0, LONGEST_CELL).replace(/[\ud800-\udbff]$/, "")}… [cut to fit a cell]`
    : text;
