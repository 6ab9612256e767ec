import { COLUMNS } from "./columns.js";
import { splitRow } from "./delimited.js";
import { invertsNames } from "./fields/people.js";
import { type Entry, entryOf, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { findHeader, type Header, type Row, readRows } from "./table.js";

type Layout = {
  name: string;
  isHeader(columns: string[]): boolean;
  isQuoted?(text: string, header: Header): boolean;
  /** `inverted`: the file writes names as `Family, Given`, which one row alone can leave open. */
  draft(row: Row, inverted: boolean): RawRecord;
};

const SAMPLED_ROWS = 20;
const MOST_LINES_ABOVE_A_LIST = 5;

const addsUp = (row: Row, { columns }: Header): boolean =>
  /^(?:(?:grand |sub)?totals?|sum):?$/i.test(row.get(columns[0]) ?? "") &&
  row.get(...COLUMNS.doi, ...COLUMNS.authors.filter((key) => key !== columns[0])) === undefined;

/** Further down a file, a sentence can name a title and a year between commas. Under a header, the next lines agree. */
function hasRowsBelow(head: string, { line, end, columns, delimiter }: Header): boolean {
  if (columns.length === 1) return line <= MOST_LINES_ABOVE_A_LIST;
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

/** A format that is a table with one record to a row. */
export function tableFormat({ name, isHeader, isQuoted, draft }: Layout): Format {
  function* read(text: string): Generator<Entry> {
    const header = findHeader(text, isHeader);
    if (!header) return;
    const rows = readRows(text, header, { quoted: isQuoted?.(text, header) });
    const inverted = invertsNames(rows.flatMap((row) => row.get(...COLUMNS.authors) ?? []));
    for (const row of rows) {
      if (row.fault) yield { line: row.line, fault: row.fault };
      else if (addsUp(row, header)) yield { line: row.line, fault: "it is a row of totals" };
      else
        yield entryOf(
          row,
          () => draft(row, inverted),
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
