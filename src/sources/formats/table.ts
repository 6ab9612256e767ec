import { groupBy } from "../../domain/common/collections.js";
import { fold } from "../../domain/common/text.js";
import { splitRow } from "./delimited.js";
import { lineCounter } from "./line-counter.js";

export type Header = {
  /** The key of each column: see `columnKey`. */
  columns: string[];
  delimiter: string;
  /** The header's line in the file, from 1. */
  line: number;
  /** Where the header and the rows below it begin in the text. */
  start: number;
  end: number;
};

export type Row = {
  /** The line on which the row starts, from 1. */
  line: number;
  /** The row's number as a spreadsheet shows it. It falls behind `line` after a cell of several lines. */
  number: number;
  /** In characters. */
  size: number;
  /** Why the cells cannot be trusted to lie under their headers. */
  fault?: string;
  /** The file ends before this row does. */
  cutOff: boolean;
  /** The first of these columns that has a value: trimmed, and never empty or `NA`. */
  get(...columns: string[]): string | undefined;
};

// The tab is first because a table of one column takes the first, and its cells may hold any of the others.
const DELIMITERS = ["\t", ",", ";", "|"];
const MOST_TITLE_ROWS = 50;
const LONGEST_HEADER = 100_000;
const LONGEST_COLUMN_NAME = 120;
const COMMENT = /^\s*(?:%|\/\/)/;
const MISSING = new Set(["", "NA", "N/A", "n/a", "#N/A", "<NA>", "nan", "NaN", "NULL", "null", "None", "\\N"]);

/** A header without case, accents, spacing or punctuation: `Author(s) ID` is `authorsid`. */
export const columnKey = (header: string): string => fold(header.slice(0, LONGEST_COLUMN_NAME)).replaceAll(" ", "");

export const columnKeys = (headers: string): string[] => headers.split(",").map(columnKey);

/**
 * The first line that `isHeader` accepts, below any title rows and `sep=` line. Of the delimiters that make it
 * acceptable, the one that gives the most columns is taken.
 */
export function findHeader(text: string, isHeader: (columns: string[]) => boolean): Header | undefined {
  const declared = /^"?sep=(.)/i.exec(text)?.[1];
  let start = 0;
  for (const [at, line] of text.split("\n", MOST_TITLE_ROWS).entries()) {
    if (line.length <= LONGEST_HEADER && !COMMENT.test(line)) {
      const rest = text.slice(start, start + LONGEST_HEADER);
      const [best] = (declared ? [declared, ...DELIMITERS] : DELIMITERS)
        .filter((delimiter, place) => place === 0 || line.includes(delimiter))
        .map((delimiter) => ({ delimiter, ...splitRow(rest, 0, delimiter) }))
        .map(({ delimiter, cells, end }) => ({ delimiter, columns: cells.map(columnKey), end: start + end }))
        .filter(({ columns }) => isHeader(columns))
        .sort((a, b) => b.columns.length - a.columns.length);
      if (best) return { ...best, line: at + 1, start };
    }
    start += line.length + 1;
  }
  return undefined;
}

/** The rows below a header, without blank rows and repeats of the header. `text` is as `decode` gives it. */
export function readRows(text: string, header: Header, { quoted = true } = {}): Row[] {
  const { columns, delimiter } = header;
  const places = groupBy(columns.keys(), (at) => columns[at]);
  const lineAt = lineCounter(text);
  const rows: Row[] = [];
  for (let start = header.end, number = header.line + 1; start < text.length; number++) {
    const { cells, end, unclosed } = splitRow(text, start, delimiter, quoted);
    const width = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
    if (unclosed || (width > 0 && !repeatsHeader(cells, columns))) {
      rows.push({
        line: lineAt(start),
        number,
        size: end - start,
        fault: unclosed ? "a quotation mark is never closed" : surplus(width, columns.length),
        cutOff: end > text.length && cells.length < columns.length,
        get: (...keys) => firstValue(cells, keys, places),
      });
    }
    start = end;
  }
  return rows;
}

const surplus = (cells: number, columns: number): string | undefined =>
  cells > columns
    ? `it has ${cells} cells under ${columns} headers (put quotes around a cell that holds the separator)`
    : undefined;

const repeatsHeader = (cells: string[], columns: string[]): boolean =>
  cells.length >= columns.length && columns.every((column, at) => columnKey(cells[at]) === column);

function firstValue(cells: string[], keys: string[], places: Map<string, number[]>): string | undefined {
  for (const key of keys) {
    for (const at of places.get(key) ?? []) {
      const cell = cells[at]?.trim() ?? "";
      // An apostrophe keeps a spreadsheet from running the cell as a formula; `="012"` keeps it from reading a number.
      if (!MISSING.has(cell)) return cell.replace(/^'(?='*[=+@-])|^="([^"]+)"$/, "$1");
    }
  }
  return undefined;
}
