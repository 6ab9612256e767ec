import { stat } from "node:fs/promises";
import { readChunks } from "../../disk/lines.js";
import { dataError } from "../../domain/common/errors.js";
import type { ParquetWorks } from "../../service/fetching/parquet/ports.js";
import { detectFormat, detectXmlFormat } from "../formats/index.js";
import { JSON_LINES_FORMATS } from "../formats/json.js";
import { MAX_FILE_BYTES, MEGABYTE } from "../formats/limits.js";
import { decode } from "./decode.js";
import { STREAMED_ENCODINGS, streamJsonLines } from "./json-lines.js";
import type { OpenFile } from "./open-file.js";
import {
  describeBinaryFile,
  describeEntities,
  describeNonText,
  describeUnsupportedText,
  isContainer,
  isTableInMarkup,
  isWorkbook,
  UNKNOWN_FORMAT,
} from "./unreadable.js";

/** Most files are smaller than this, so the read that detects their format is the only read. */
const FIRST_READ_BYTES = 8 * MEGABYTE;
const HEAD_SIZE = MEGABYTE;

/** Reads a file, unpacking gzip. Stops at the first chunk that takes the total past `maxBytes`. */
async function readBytes(path: string, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of readChunks(path)) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > maxBytes) break;
  }
  return Buffer.concat(chunks);
}

/** Reads a file, unpacking gzip. Throws a data error if it is over the size limit. */
export async function readWholeFile(path: string): Promise<Buffer> {
  // Check the size on disk first, to fail quickly. The unpacked size of a gzip file is known only by reading it.
  const bytes = (await stat(path)).size > MAX_FILE_BYTES ? undefined : await readBytes(path, MAX_FILE_BYTES);
  if (bytes !== undefined && bytes.length <= MAX_FILE_BYTES) return bytes;
  throw dataError(
    `${path} is larger than the limit of ${MAX_FILE_BYTES / MEGABYTE} MB for one file. ` +
      "Export the records in several parts and import them together.",
  );
}

/**
 * Detects a file's format and encoding, and returns its entries. If the file cannot be imported, `unreadable` is the
 * reason, worded to follow the file's name in a message.
 */
export async function openRecordFile(path: string, parquet?: ParquetWorks): Promise<OpenFile | { unreadable: string }> {
  const bytes = await readBytes(path, FIRST_READ_BYTES);
  if (parquet && bytes.toString("latin1", 0, 4) === "PAR1")
    return (await import("./parquet.js")).openParquet(path, parquet);
  const isWhole = bytes.length <= FIRST_READ_BYTES;
  // The parts that show a container to be a workbook may be anywhere in it.
  const whole = isWhole || !isContainer(bytes) ? bytes : await readWholeFile(path);
  if (isWorkbook(whole)) return (await import("./workbook.js")).openWorkbook(whole);
  const binary = describeBinaryFile(bytes.subarray(0, HEAD_SIZE));
  if (binary) return { unreadable: binary };
  const start = await decode(bytes);
  const head = start.text.slice(0, HEAD_SIZE);
  if (head.trim() === "") return { unreadable: "is empty. Export the records again." };
  const isXmlFormat = detectXmlFormat(head) !== undefined;
  if (!isXmlFormat && isTableInMarkup(head)) {
    const { text } = isWhole ? start : await decode(await readWholeFile(path));
    const opened = (await import("./workbook.js")).openMarkupTables(text);
    if (!("unreadable" in opened)) return { ...opened, encoding: start.encoding, doubtful: start.doubtful };
  }
  const unsupported =
    describeNonText(head) ?? describeEntities(head) ?? (isXmlFormat ? undefined : describeUnsupportedText(head));
  const format = unsupported ? undefined : detectFormat(head);
  if (!format) return { unreadable: unsupported ?? UNKNOWN_FORMAT };

  if (!isWhole && JSON_LINES_FORMATS.includes(format) && STREAMED_ENCODINGS.includes(start.encoding))
    return streamJsonLines(path, format, bytes);
  const { text, ...decoding } = isWhole ? start : await decode(await readWholeFile(path));
  return { ...decoding, format: format.name, unit: format.unit, batches: [format.read(text)] };
}
