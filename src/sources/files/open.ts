import { stat } from "node:fs/promises";
import { chunksOf, readLines } from "../../disk/lines.js";
import { dataError } from "../../domain/common/errors.js";
import type { Entry } from "../formats/format.js";
import { detectFormat } from "../formats/index.js";
import { JSON_LINES_FORMATS, jsonEntries } from "../formats/json.js";
import { MAX_FILE_BYTES, MEGABYTE } from "../formats/limits.js";
import { type Decoded, decode, wideEncoding } from "./decode.js";
import { binaryKind, textKind, UNKNOWN_KIND } from "./unreadable.js";

export type OpenFile = Omit<Decoded, "text"> & { format: string; batches: AsyncIterable<Entry[]> | Iterable<Entry>[] };

/** Most files end within this, and are read and decoded only once. */
const FIRST_READ = 8 * MEGABYTE;
const HEAD_SIZE = MEGABYTE;

/** The file's content, or a little more than `most` bytes of it. */
async function bytesOf(path: string, most: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunksOf(path)) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > most) break;
  }
  return Buffer.concat(chunks);
}

export async function wholeFile(path: string): Promise<Buffer> {
  // The size on disk refuses most files at once; that of a gzip file shows only as it is unpacked.
  const bytes = (await stat(path)).size > MAX_FILE_BYTES ? undefined : await bytesOf(path, MAX_FILE_BYTES);
  if (bytes !== undefined && bytes.length <= MAX_FILE_BYTES) return bytes;
  throw dataError(
    `${path} is larger than the limit of ${MAX_FILE_BYTES / MEGABYTE} MB for one file. ` +
      "Export the records in several parts and import them together.",
  );
}

async function* streamedEntries(path: string): AsyncGenerator<Entry[]> {
  let line = 0;
  for await (const lines of readLines(path)) yield lines.flatMap((json) => jsonEntries(json, ++line));
}

/** Finds a file's format and encoding from how it starts. `unreadable` is to follow the file's name in a message. */
export async function openRecordFile(path: string): Promise<OpenFile | { unreadable: string }> {
  const bytes = await bytesOf(path, FIRST_READ);
  const binary = binaryKind(bytes.subarray(0, HEAD_SIZE));
  if (binary) return { unreadable: binary };
  const start = await decode(bytes);
  const head = start.text.slice(0, HEAD_SIZE);
  if (head.trim() === "") return { unreadable: "is empty. Export the records again." };
  const foreign = textKind(head);
  const format = foreign ? undefined : detectFormat(head);
  if (!format) return { unreadable: foreign ?? UNKNOWN_KIND };

  const isWhole = bytes.length <= FIRST_READ;
  if (!isWhole && JSON_LINES_FORMATS.includes(format) && !wideEncoding(bytes)) {
    return { format: format.name, encoding: "utf-8", batches: streamedEntries(path) };
  }
  const { text, ...decoding } = isWhole ? start : await decode(await wholeFile(path));
  return { ...decoding, format: format.name, batches: [format.read(text)] };
}
