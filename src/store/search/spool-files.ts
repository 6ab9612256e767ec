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
import type { SourceRecord } from "../../domain/records/record.js";
import type { SpooledBatch } from "../../service/search/ports.js";
import type { Cell } from "../database/sql.js";
import { blockNumber } from "../duplicates/block-number.js";
import { toPaperRow } from "../papers/compose.js";
import { DETAILS } from "../papers/details.js";
import { hashRecord, serializeRecord, toRecordRow } from "../papers/records.js";

export const SPOOL_CSV = { delim: "\x1f", quote: "\x1e", nullstr: "\x1d" };
// biome-ignore lint/suspicious/noControlCharactersInRegex: the marks above, and line ends
const NEEDS_QUOTES = /[\x1d-\x1f\n\r]/;

/** A UTF-16 code unit takes at most this many bytes in UTF-8. */
const BYTES_PER_CODE_UNIT = 3;

export const PAPER_TABLES = ["block_keys", "papers", ...Object.keys(DETAILS)];

export const spoolFile = (path: string, table: string): string => `${path}.${table}`;

function formatCell(cell: Cell): string {
  const { quote, nullstr } = SPOOL_CSV;
  if (cell === null || cell === undefined) return nullstr;
  if (typeof cell === "object") return Buffer.from(cell.buffer, cell.byteOffset, cell.length).toString("base64");
  if (typeof cell !== "string") return String(cell);
  return NEEDS_QUOTES.test(cell) ? quote + cell.replaceAll(quote, quote + quote) + quote : cell;
}

/** The rows of one table. They go straight into bytes, since strings that live as long as a batch slow the garbage collector. */
class TableFile {
  private bytes = Buffer.allocUnsafe(1 << 16);
  private length = 0;
  longestRow = 0;

  add(key: number, cells: readonly Cell[]): void {
    let line = String(key);
    for (const cell of cells) line += SPOOL_CSV.delim + formatCell(cell);
    const needed = this.length + BYTES_PER_CODE_UNIT * line.length + 1;
    if (needed > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * needed);
    const size = this.bytes.write(`${line}\n`, this.length);
    this.length += size;
    this.longestRow = Math.max(this.longestRow, size);
  }

  /** Writes the rows to a file, and starts again with none. */
  save(path: string): void {
    writeFileSync(path, this.bytes.subarray(0, this.length));
    this.length = 0;
  }
}

/** Writes one batch after another. */
export class SpoolWriter {
  private readonly tables = Object.fromEntries(["records", ...PAPER_TABLES].map((table) => [table, new TableFile()]));
  private readonly indexes: number[] = [];
  private readonly digests: string[] = [];

  add(index: number, record: SourceRecord): void {
    const { tables } = this;
    const text = serializeRecord(record);
    const key = this.indexes.push(index);
    const keyed = { key, digest: hashRecord(text), record };
    const [id] = computePaperIds([record]);
    this.digests.push(keyed.digest);
    tables.records.add(key, toRecordRow(keyed, text).slice(1));
    for (const block of computeBlockKeys(record)) tables.block_keys.add(key, [blockNumber(block)]);
    tables.papers.add(key, toPaperRow({ key, id, record, members: [keyed], corrections: [] }, 0).slice(1));
    for (const table in DETAILS) DETAILS[table](record, (...cells) => tables[table].add(key, cells));
  }

  /** Ends the batch. */
  save(path: string): SpooledBatch {
    const files = Object.entries(this.tables);
    for (const [table, file] of files) file.save(spoolFile(path, table));
    const longestRow = Math.max(...files.map(([, file]) => file.longestRow));
    return { path, indexes: this.indexes.splice(0), digests: this.digests.splice(0), longestRow };
  }
}
