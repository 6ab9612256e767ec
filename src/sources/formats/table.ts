import { groupBy } from "../../domain/common/collections.js";
import { fold } from "../../domain/common/text.js";
import { splitRow } from "./delimited.js";
import { createLineCounter } from "./line-counter.js";
import type { WrittenFields } from "./unread-fields.js";

export type Header = {
  /** Each column's header, normalised by `toColumnKey`. */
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
  /** The row's number in a spreadsheet. It is less than `line` after a cell that spans several lines. */
  number: number;
  /** In characters. */
  size: number;
  /** Set if the cells may not line up with the headers, and says why. */
  fault?: string;
  /** The file ends before this row does. */
  cutOff: boolean;
  /**
   * Returns the trimmed value of the first of these columns that has one. Blanks and markers such as `NA` are no value.
   */
  get(...columns: string[]): string | undefined;
  /** A cell as it is written, even if that is a marker such as `NA`. */
  getVerbatim?(column: string): string | undefined;
  written?: WrittenFields;
};

// A one-column table gets the first delimiter. That must be the tab, because its cells may contain any of the others.
const DELIMITERS = ["\t", ",", ";", "|"];
const MAX_TITLE_ROWS = 50;
const MAX_HEADER_LENGTH = 100_000;
const MAX_COLUMN_NAME_LENGTH = 120;
const COMMENT = /^\s*(?:%|\/\/)/;
const MISSING = new Set(["", "NA", "N/A", "n/a", "#N/A", "<NA>", "nan", "NaN", "NULL", "null", "None", "\\N"]);

/** Removes case, accents, spaces and punctuation from a header: `Author(s) ID` becomes `authorsid`. */
export const toColumnKey = (header: string): string =>
  fold(header.slice(0, MAX_COLUMN_NAME_LENGTH)).replaceAll(" ", "");

export const toColumnKeys = (headers: string): string[] => headers.split(",").map(toColumnKey);

/**
 * Finds the first line that `isHeader` accepts, skipping title rows and a `sep=` line. If several delimiters make the
 * line acceptable, the one that gives the most columns is used.
 */
export function findHeader(text: string, isHeader: (columns: string[]) => boolean): Header | undefined {
  const declared = /^"?sep=(.)/i.exec(text)?.[1];
  let start = 0;
  for (const [at, line] of text.split("\n", MAX_TITLE_ROWS).entries()) {
    if (line.length <= MAX_HEADER_LENGTH && !COMMENT.test(line)) {
      const rest = text.slice(start, start + MAX_HEADER_LENGTH);
      const [best] = (declared ? [declared, ...DELIMITERS] : DELIMITERS)
        .filter((delimiter, position) => position === 0 || line.includes(delimiter))
        .map((delimiter) => ({ delimiter, ...splitRow(rest, 0, delimiter) }))
        .map(({ delimiter, cells, end }) => ({ delimiter, columns: cells.map(toColumnKey), end: start + end }))
        .filter(({ columns }) => isHeader(columns))
        .sort((a, b) => b.columns.length - a.columns.length);
      if (best) return { ...best, line: at + 1, start };
    }
    start += line.length + 1;
  }
  return undefined;
}

/** Reads the rows below a header, skipping blank rows and repeated headers. Lines in `text` must end in `\n`. */
export function readRows(text: string, header: Header, { quoted = true } = {}): Row[] {
  const { columns, delimiter } = header;
  const indexesByKey = groupBy(columns.keys(), (at) => columns[at]);
  const lineAt = createLineCounter(text);
  const headers = splitRow(text, header.start, delimiter).cells;
  const rows: Row[] = [];
  for (let start = header.end, number = header.line + 1; start < text.length; number++) {
    const { cells, end, unclosed } = splitRow(text, start, delimiter, quoted);
    const width = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
    if (unclosed || (width > 0 && !repeatsHeader(cells, columns))) {
      rows.push({
        line: lineAt(start),
        number,
        size: end - start,
        fault: unclosed ? "a quotation mark is never closed" : describeExtraCells(width, columns.length),
        cutOff: end > text.length && cells.length < columns.length,
        get: (...keys) => findFirstValue(cells, keys, indexesByKey),
        getVerbatim: (key) => cells[indexesByKey.get(key)?.[0] ?? -1],
        written: { kind: "column", list: (isWanted) => listCells(headers, cells, isWanted) },
      });
    }
    start = end;
  }
  return rows;
}

function listCells(headers: string[], cells: string[], isWanted: (name: string) => boolean): [string, string][] {
  const found: [string, string][] = [];
  for (let at = 0; at < cells.length && at < headers.length; at++)
    if (cells[at] && isWanted(headers[at])) found.push([headers[at], cells[at]]);
  return found;
}

const describeExtraCells = (cells: number, columns: number): string | undefined =>
  cells > columns
    ? `it has ${cells} cells under ${columns} headers (put quotes around a cell that holds the separator)`
    : undefined;

const repeatsHeader = (cells: string[], columns: string[]): boolean =>
  cells.length >= columns.length && columns.every((column, at) => toColumnKey(cells[at]) === column);

function findFirstValue(cells: string[], keys: string[], indexesByKey: Map<string, number[]>): string | undefined {
  for (const key of keys) {
    for (const at of indexesByKey.get(key) ?? []) {
      const cell = cells[at]?.trim() ?? "";
      // Undo two spreadsheet escapes: an apostrophe before a formula character, and `="012"`, which keeps digits as
      // text.
      if (!MISSING.has(cell)) return cell.replace(/^'(?='*[=+@-])|^="([^"]+)"$/, "$1");
    }
  }
  return undefined;
}
