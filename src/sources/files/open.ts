import { stat } from "node:fs/promises";
import { chunksOf, readLines } from "../../disk/lines.js";
import { dataError } from "../../domain/errors.js";
import { decode } from "./decode.js";
import type { Entry } from "./format.js";
import { detectFormat } from "./formats/index.js";
import { JSON_LINES_FORMATS, jsonEntries } from "./formats/json.js";
import { MAX_FILE_BYTES, MEGABYTE } from "./limits.js";
import { binaryKind, textKind, UNKNOWN_KIND } from "./unreadable.js";

/** `unreadable` follows the file's name in a message. */
export type Opened =
  | { format: string; encoding: string; batches: AsyncIterable<Iterable<Entry>> | Iterable<Entry>[] }
  | { unreadable: string };

const HEAD_BYTES = MEGABYTE;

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

async function wholeFile(path: string): Promise<Buffer> {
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

/** Finds a file's format and encoding from its first bytes, and gives its entries. */
export async function openRecordFile(path: string): Promise<Opened> {
  const start = await bytesOf(path, HEAD_BYTES);
  const binary = binaryKind(start.subarray(0, HEAD_BYTES));
  if (binary) return { unreadable: binary };
  const head = await decode(start);
  if (head.text.trim() === "") return { unreadable: "is empty. Export the records again." };
  const foreign = textKind(head.text);
  const format = foreign ? undefined : detectFormat(head.text);
  if (!format) return { unreadable: foreign ?? UNKNOWN_KIND };

  const isWhole = start.length <= HEAD_BYTES;
  if (!isWhole && JSON_LINES_FORMATS.includes(format) && head.encoding === "utf-8") {
    return { format: format.name, encoding: head.encoding, batches: streamedEntries(path) };
  }
  const { text, encoding } = isWhole ? head : await decode(await wholeFile(path));
  return { format: format.name, encoding, batches: [format.read(text)] };
}
