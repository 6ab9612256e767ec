import { type CellObject, CFB, read, SSF, type WorkBook } from "@e965/xlsx";
import { B2gError, dataError } from "../../domain/common/errors.js";
import { MAX_WORKBOOK_BYTES, MEGABYTE } from "./limits.js";
import { unzip } from "./zip.js";

/** `rows[0]` is the sheet's row 1, and `rows[0][0]` its cell A1. Rows differ in length, and an empty one is `[]`. */
export type Sheet = { name: string; hidden: boolean; rows: string[][] };

/** The parts of a workbook that hold its cells and structure. Pictures and attachments are not unpacked. */
const WORKBOOK_PART = /\.(?:xml|rels)$|^xl\/(?:worksheets\/)?\w+\.bin$|^mimetype$/i;
const MAX_PADDED_WIDTH = 256;
const MAX_ROWS = 1 << 20;

const explainTooLarge = (path: string): B2gError =>
  dataError(
    `${path} unpacks to more than the limit of ${MAX_WORKBOOK_BYTES / MEGABYTE} MB for one workbook. ` +
      'Save the sheet as "CSV UTF-8", or in several parts.',
  );

/** SheetJS puts no limit on what it unpacks, so it is given a copy of the zip that is not compressed. */
async function copyUncompressed(bytes: Buffer, path: string): Promise<Buffer> {
  const files = await unzip(bytes, WORKBOOK_PART, MAX_WORKBOOK_BYTES);
  if (!files) throw explainTooLarge(path);
  const copy = CFB.utils.cfb_new();
  for (const [name, content] of files) CFB.utils.cfb_add(copy, name, content, { unsafe: true });
  return CFB.write(copy, { fileType: "zip", type: "buffer", compression: false });
}

const pad = (number: number): string => String(number).padStart(2, "0");

/** A cell's value, not its display: a date is `YYYY-MM-DD`, and a number has all its digits and no separators. */
function formatCell({ t: type, v: value, z: format }: CellObject, date1904: boolean): string {
  if (value === undefined || type === "e") return "";
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? "";
  const date = type === "n" && format && SSF.is_date(format) && SSF.parse_date_code(value, { date1904 });
  return date ? `${date.y}-${pad(date.m)}-${pad(date.d)}` : String(value).replace(/\r\n?/g, "\n");
}

function listSheets(workbook: WorkBook, path: string): Sheet[] {
  const date1904 = Boolean(workbook.Workbook?.WBProps?.date1904);
  // Many cells can share one long text, and one cell can be far from A1, so a small file can hold a huge table.
  let size = 0;
  const count = (characters: number): void => {
    size += characters;
    if (size > MAX_WORKBOOK_BYTES) throw explainTooLarge(path);
  };
  return workbook.SheetNames.map((name, position) => {
    const cells: (CellObject[] | undefined)[] = workbook.Sheets[name]?.["!data"] ?? [];
    if (cells.length > MAX_ROWS) throw explainTooLarge(path);
    const rows = Array.from(cells, (row = []) => {
      count(8 * (row.length + 1));
      const texts = Array.from(row, (cell) => (cell ? formatCell(cell, date1904) : ""));
      for (const text of texts) count(text.length);
      return texts;
    });
    return { name, hidden: Boolean(workbook.Workbook?.Sheets?.[position]?.Hidden), rows };
  });
}

/**
 * Reads every sheet of an xlsx, xls or ods workbook as text. A formula gives its saved result. Throws a data error that
 * names `path` if the workbook is damaged, encrypted or too large. This module is large: load it with `import()`.
 */
export async function readSpreadsheet(bytes: Buffer, path: string): Promise<Sheet[]> {
  try {
    const isZip = bytes.toString("latin1", 0, 2) === "PK";
    const workbook = read(isZip ? await copyUncompressed(bytes, path) : bytes, {
      dense: true,
      cellNF: true,
      cellText: false,
      cellHTML: false,
      cellFormula: false,
    });
    return listSheets(workbook, path);
  } catch (cause) {
    if (cause instanceof B2gError) throw cause;
    const fault = /password|encrypt/i.test(String(cause))
      ? "is protected by a password. Save a copy without one."
      : 'is a damaged workbook. Export it again, or open it and save the sheet as "CSV UTF-8".';
    throw dataError(`${path} ${fault}`, { cause });
  }
}

const quoteCell = (cell: string): string => (/["\t\n,;|]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** Writes a sheet as delimited text, for `findHeader` and `readRows`. Short rows are filled with empty cells. */
export function formatSheetAsText({ rows }: Sheet, delimiter = "\t"): string {
  const width = Math.min(
    rows.reduce((widest, row) => Math.max(widest, row.length), 0),
    MAX_PADDED_WIDTH,
  );
  const formatRow = (row: string[]): string =>
    row.length === 0 ? "" : row.map(quoteCell).join(delimiter) + delimiter.repeat(Math.max(width - row.length, 0));
  return rows.map((row) => `${formatRow(row)}\n`).join("");
}
