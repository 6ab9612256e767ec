/*
 * The format of the temporary files that hold the records of a large import. For a batch of records there is one file
 * for each table, with the rows that each record has if it is a paper of its own, as most are. In those rows a
 * record's key is its position in the batch, from 1.
 *
 * The files are CSV with control characters as separator and quotation mark, so that hardly any cell needs quoting.
 * Worker threads run this code, so it must not load DuckDB.
 */
import { writeFileSync } from "node:fs";
import { computeBlockKeys } from "../../domain/duplicates/blocks.js";
import { computePaperIds } from "../../domain/duplicates/paper-id.js";
import type { SearchResult, SpooledBatch } from "../../service/search/ports.js";
import type { Cell } from "../database/sql.js";
import { blockNumber } from "../duplicates/block-number.js";
import { toPaperRow } from "../papers/compose.js";
import { DETAILS } from "../papers/details.js";
import { hashRecord, serializeRecord, toRecordRow } from "../papers/records.js";

export const SPOOL_CSV = { delim: "\x1f", quote: "\x1e", nullstr: "\x1d" };
// biome-ignore lint/suspicious/noControlCharactersInRegex: the marks above, and line ends
const NEEDS_QUOTES = /[\x1d-\x1f\n\r]/;

export const PAPER_TABLES = ["block_keys", "papers", ...Object.keys(DETAILS)];

export const spoolFile = (path: string, table: string): string => `${path}.${table}`;

function formatCell(cell: Cell): string {
  const { quote, nullstr } = SPOOL_CSV;
  if (cell === null || cell === undefined) return nullstr;
  if (typeof cell === "object") return Buffer.from(cell.buffer, cell.byteOffset, cell.length).toString("base64");
  if (typeof cell !== "string") return String(cell);
  return NEEDS_QUOTES.test(cell) ? quote + cell.replaceAll(quote, quote + quote) + quote : cell;
}

export function writeSpoolFiles(records: SearchResult["records"], path: string): SpooledBatch {
  const lines = new Map(["records", ...PAPER_TABLES].map((table) => [table, [] as string[]]));
  let longestRow = 0;
  const addRow = (table: string, cells: Cell[]): void => {
    const line = cells.map(formatCell).join(SPOOL_CSV.delim);
    longestRow = Math.max(longestRow, line.length);
    lines.get(table)?.push(line);
  };
  const digests = records.map(({ record }, at) => {
    const text = serializeRecord(record);
    const keyed = { key: at + 1, digest: hashRecord(text), record };
    const { key } = keyed;
    const [id] = computePaperIds([record]);
    addRow("records", toRecordRow(keyed, text));
    for (const block of computeBlockKeys(record)) addRow("block_keys", [key, blockNumber(block)]);
    addRow("papers", toPaperRow({ key, id, record, members: [keyed], corrections: [] }, 0));
    for (const [table, listRows] of Object.entries(DETAILS))
      listRows(record, (...cells) => addRow(table, [key, ...cells]));
    return keyed.digest;
  });
  for (const [table, rows] of lines) writeFileSync(spoolFile(path, table), rows.join("\n"));
  return { path, indexes: records.map(({ index }) => index), digests, longestRow };
}
