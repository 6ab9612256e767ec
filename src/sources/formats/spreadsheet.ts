import { fork } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { sumBy } from "../../domain/common/collections.js";
import { dataError } from "../../domain/common/errors.js";
import { MAX_WORKBOOK_BYTES, MEGABYTE } from "./limits.js";
import { unzip } from "./zip.js";

/** `rows[0]` is the sheet's row 1, and `rows[0][0]` its cell A1. Rows differ in length, and an empty one is `[]`. */
export type Sheet = { name: string; hidden: boolean; rows: string[][] };

/** `content` is the bytes of an xls, or the unpacked parts of a zip. `timeout` is in milliseconds. */
export type ParseRequest = { content: Buffer | Map<string, Buffer>; timeout: number };
export type ParseReply = Sheet[] | keyof typeof FAULTS;

const FAULTS = {
  "too-large": `unpacks to more than the limit of ${MAX_WORKBOOK_BYTES / MEGABYTE} MB for one workbook. Save the sheet as "CSV UTF-8", or in several parts.`,
  encrypted: "is protected by a password. Save a copy without one.",
  damaged: 'is a damaged workbook. Export it again, or open it and save the sheet as "CSV UTF-8".',
};

/** The parts of a workbook that hold its cells and structure. Pictures and attachments are not unpacked. */
const WORKBOOK_PART = /\.(?:xml|rels)$|^xl\/(?:worksheets\/)?\w+\.bin$|^mimetype$/i;
const MAX_PADDED_WIDTH = 256;

/**
 * SheetJS can loop or use up all memory on a damaged workbook, and it prints to the console. So it runs in a process of
 * its own, with limits far above what a sound workbook of this size needs. A worker thread would not do: one that runs
 * out of memory can end the whole process.
 */
function parseInOwnProcess(content: ParseRequest["content"]): Promise<ParseReply> {
  const megabytes = sumBy(content instanceof Map ? content.values() : [content], ({ length }) => length) / MEGABYTE;
  const packageFolder = dirname(createRequire(import.meta.url).resolve("bib2graph/package.json"));
  const child = fork(join(packageFolder, "dist", "spreadsheet-process.cjs"), {
    execArgv: [`--max-old-space-size=${Math.ceil(128 + 40 * megabytes)}`],
    serialization: "advanced",
    stdio: "ignore",
  });
  return new Promise((resolve, reject) => {
    child
      .once("message", resolve)
      .on("error", reject)
      .once("close", () => resolve("damaged"));
    child.send({ content, timeout: Math.ceil(10_000 + 5000 * megabytes) } satisfies ParseRequest);
  });
}

async function parseWorkbook(bytes: Buffer): Promise<ParseReply> {
  if (bytes.toString("latin1", 0, 2) !== "PK")
    return bytes.length > MAX_WORKBOOK_BYTES ? "too-large" : parseInOwnProcess(bytes);
  const parts = await unzip(bytes, WORKBOOK_PART, MAX_WORKBOOK_BYTES).catch(() => "damaged" as const);
  return parts instanceof Map ? parseInOwnProcess(parts) : (parts ?? "too-large");
}

/**
 * Reads every sheet of an xlsx, xls or ods workbook as text. A formula gives its saved result. Throws a data error that
 * names `path` if the workbook is damaged, encrypted or too large.
 */
export async function readSpreadsheet(bytes: Buffer, path: string): Promise<Sheet[]> {
  const reply = await parseWorkbook(bytes);
  if (typeof reply === "string") throw dataError(`${path} ${FAULTS[reply]}`);
  return reply;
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
