import { fold } from "../../domain/text.js";

export type Header = {
  /** The key of each column: see `columnKey`. */
  columns: string[];
  delimiter: string;
  /** The header's line in the file, from 1. */
  line: number;
  /** Where the rows begin in the text. */
  end: number;
};

export type Row = {
  /** The line on which the row starts, from 1. */
  line: number;
  /** The row's number as a spreadsheet shows it. It falls behind `line` after a cell of several lines. */
  number: number;
  /** Why the cells cannot be trusted to lie under their headers. */
  fault?: string;
  /** The first of these columns that has a value: trimmed, and never empty or `NA`. */
  get(...columns: string[]): string | undefined;
};

type Cells = { cells: string[]; line: number; fault?: string };

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_TITLE_ROWS = 50;
const LONGEST_HEADER = 100_000;
const MISSING = new Set(["", "NA", "N/A", "n/a", "#N/A", "<NA>", "nan", "NaN", "NULL", "null", "None", "\\N"]);

/** A header without case, accents, spacing or punctuation: `Author(s) ID` is `authorsid`. */
export const columnKey = (header: string): string => fold(header).replaceAll(" ", "");

/**
 * The first line that `isHeader` accepts, below any title rows and `sep=` line. Of the delimiters that make it
 * acceptable, the one that gives the most columns is taken.
 */
export function findHeader(text: string, isHeader: (columns: string[]) => boolean): Header | undefined {
  const declared = /^"?sep=(.)/i.exec(text)?.[1];
  let end = 0;
  for (const [at, line] of text.split("\n", MOST_TITLE_ROWS).entries()) {
    end += line.length + 1;
    if (line.length > LONGEST_HEADER) continue;
    const [best] = (declared ? [declared] : DELIMITERS)
      .map((delimiter) => ({ delimiter, columns: headerCells(line, delimiter).map(columnKey) }))
      .filter(({ columns }) => isHeader(columns))
      .sort((a, b) => b.columns.length - a.columns.length);
    if (best) return { ...best, line: at + 1, end };
  }
  return undefined;
}

const headerCells = (line: string, delimiter: string): string[] =>
  line.replace(/"[^"]*"/g, (quoted) => quoted.replaceAll(delimiter, " ")).split(delimiter);

/** The rows below a header, without blank rows and repeats of the header. `text` is as `decode` gives it. */
export async function readRows(text: string, header: Header, { quoted = true } = {}): Promise<Row[]> {
  const body = text.slice(header.end);
  const lines = quoted
    ? await splitQuoted(body, header.delimiter, header.line + 1)
    : body.split("\n").map((line, at): Cells => ({ cells: line.split(header.delimiter), line: header.line + 1 + at }));
  const places = new Map<string, number[]>();
  for (const [at, column] of header.columns.entries()) places.set(column, [...(places.get(column) ?? []), at]);

  return lines.flatMap(({ cells, line, fault }, at) => {
    const width = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
    if (fault === undefined && (width === 0 || repeatsHeader(cells, header.columns))) return [];
    if (width > header.columns.length)
      fault = `it has ${width} cells under ${header.columns.length} headers; put quotes around cells that hold the separator`;
    const get = (...columns: string[]): string | undefined => firstValue(cells, columns, places);
    return { line, number: header.line + 1 + at, fault, get };
  });
}

const repeatsHeader = (cells: string[], columns: string[]): boolean =>
  cells.length >= columns.length && columns.every((column, at) => columnKey(cells[at]) === column);

function firstValue(cells: string[], columns: string[], places: Map<string, number[]>): string | undefined {
  for (const column of columns) {
    for (const at of places.get(column) ?? []) {
      const cell = cells[at]?.trim() ?? "";
      // An apostrophe keeps a spreadsheet from running the cell as a formula; `="012"` keeps it from reading a number.
      if (!MISSING.has(cell)) return cell.replace(/^'(?='*[=+@-])|^="([^"]+)"$/, "$1");
    }
  }
  return undefined;
}

async function splitQuoted(text: string, delimiter: string, firstLine: number): Promise<Cells[]> {
  const { parse, CsvError } = await import("csv-parse/sync");
  const rows: Cells[] = [];
  let line = firstLine;
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      relax_quotes: true,
      relax_column_count: true,
      ltrim: true,
      on_record: (cells: string[], { lines }) => {
        rows.push({ cells, line });
        line = firstLine + lines;
        return null;
      },
    });
    return rows;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const rest = text.split("\n").slice(line - firstLine + 1);
    const broken = { cells: [], line, fault: "a quotation mark is never closed" };
    return [...rows, broken, ...(await splitQuoted(rest.join("\n"), delimiter, line + 1))];
  }
}
