import { COLUMNS } from "./columns.js";
import { splitRow } from "./delimited.js";
import { isFamilyNameFirst } from "./fields/people.js";
import { createEntry, type Entry, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { findHeader, type Header, type Row, readRows } from "./table.js";

/** What is particular to one database's table: how to recognise its header and how to read a row. */
type TableLayout = {
  name: string;
  isHeader(columns: string[]): boolean;
  isQuoted?(text: string, header: Header): boolean;
  /** `familyFirst` says that the file writes names as `Family, Given`, which a single row does not always show. */
  toRawRecord(row: Row, familyFirst: boolean): RawRecord;
};

const SAMPLED_ROWS = 20;
const MAX_SINGLE_COLUMN_HEADER_LINE = 5;
/** A quoted cell, which may hold tabs and line breaks, or else a quotation mark that does not begin a cell. */
const QUOTED_CELL_OR_STRAY_QUOTE = /"(?:(?<![^\t\n]")[^"]*(?:""[^"]*){0,9999}"(?![^\t\n])|(?<=[^\t\n]"))/g;

const isTotalsRow = (row: Row, { columns }: Header): boolean =>
  /^(?:(?:grand |sub)?totals?|sum):?$/i.test(row.get(columns[0]) ?? "") &&
  row.get(...COLUMNS.doi, ...COLUMNS.authors.filter((key) => key !== columns[0])) === undefined;

/**
 * Whether the lines below a possible header have about as many cells as it has. This tells a header from a sentence
 * that happens to contain "title" and "year" between commas.
 */
function hasRowsBelow(head: string, { line, end, columns, delimiter }: Header): boolean {
  if (columns.length === 1) return line <= MAX_SINGLE_COLUMN_HEADER_LINE;
  const widths: number[] = [];
  for (let start = end; start < head.length && widths.length < SAMPLED_ROWS; ) {
    const row = splitRow(head, start, delimiter);
    if (row.cells.join("").trim() !== "") widths.push(row.cells.length);
    start = row.end;
  }
  // Rows may end in one separator more, or leave out a few empty cells.
  const fitting = widths.filter((width) => width > columns.length * 0.7 && width <= columns.length + 1);
  return fitting.length >= widths.length / 2;
}

/**
 * For tab-delimited exports that have no quoting. A spreadsheet that saves one again quotes every cell that contains a
 * quotation mark, a tab or a line break.
 */
export function isSavedWithQuotes(text: string, { delimiter }: Header): boolean {
  if (delimiter !== "\t") return true;
  for (const [found] of text.matchAll(QUOTED_CELL_OR_STRAY_QUOTE)) if (found === '"') return false;
  return true;
}

/** Creates the reader for a table with one record in each row. */
export function defineTableFormat({ name, isHeader, isQuoted, toRawRecord }: TableLayout): Format {
  function* read(text: string): Generator<Entry> {
    const header = findHeader(text, isHeader);
    if (!header) return;
    const rows = readRows(text, header, { quoted: isQuoted?.(text, header) });
    const familyFirst = isFamilyNameFirst(rows.flatMap((row) => row.get(...COLUMNS.authors) ?? []));
    for (const row of rows) {
      if (row.fault) yield { line: row.line, fault: row.fault };
      else if (isTotalsRow(row, header)) yield { line: row.line, fault: "it is a row of totals" };
      else
        yield createEntry(
          row,
          () => toRawRecord(row, familyFirst),
          row.cutOff ? "ends with the file and may be incomplete" : undefined,
        );
    }
  }
  function detect(head: string): number {
    const header = findHeader(head, isHeader);
    return header && (header.start === 0 || hasRowsBelow(head, header)) ? header.start : -1;
  }
  return { name, detect, read };
}
