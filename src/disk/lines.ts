import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { dataError, getErrorMessage } from "../domain/common/errors.js";

const CHUNK_BYTES = 1 << 20;
const MAX_LINE_BYTES = 64 << 20;
const NEWLINE = 0x0a;

async function isGzip(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0);
    return buffer[0] === 0x1f && buffer[1] === 0x8b;
  } finally {
    await file.close();
  }
}

/** Streams the bytes of a file, decompressing it if it is gzip. */
export async function* readChunks(path: string): AsyncGenerator<Buffer> {
  const gzip = await isGzip(path);
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const stream: Readable = gzip ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
  try {
    yield* stream;
  } catch (cause) {
    if (!(cause as NodeJS.ErrnoException).code?.startsWith("Z_")) throw cause;
    throw dataError(`${path} is a damaged or cut-off gzip file (${getErrorMessage(cause)}). Download it again.`, {
      cause,
    });
  }
}

/** Streams a file, plain or gzip, in blocks of whole lines. Each block but the last has about `size` bytes or more. */
export async function* readLineBlocks(path: string, size = CHUNK_BYTES): AsyncGenerator<Buffer> {
  let pending: Buffer[] = [];
  let [pendingBytes, lineBytes] = [0, 0];
  for await (const chunk of readChunks(path)) {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    lineBytes = end > 0 ? chunk.length - end : lineBytes + chunk.length;
    if (lineBytes > MAX_LINE_BYTES) {
      throw dataError(`${path} has a line of more than ${MAX_LINE_BYTES >> 20} MB. Save it with one record a line.`);
    }
    pendingBytes += chunk.length;
    if (end === 0 || pendingBytes < size) pending.push(chunk);
    else {
      yield Buffer.concat([...pending, chunk.subarray(0, end)]);
      pending = [chunk.subarray(end)];
      pendingBytes = lineBytes;
    }
  }
  if (pendingBytes > 0) yield Buffer.concat(pending);
}

/** The number of line ends in a block. */
export function countLines(block: Buffer): number {
  let count = 0;
  for (let at = block.indexOf(NEWLINE); at !== -1; at = block.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

/** The lines of a block of UTF-8. Blank lines are kept, so that callers can report line numbers. */
export function* splitLines(block: Buffer): Generator<string> {
  for (let start = 0; start < block.length; ) {
    const newline = block.indexOf(NEWLINE, start);
    const end = newline === -1 ? block.length : newline;
    const line = block.toString("utf8", start, end);
    yield line.slice(line[0] === "\ufeff" ? 1 : 0, line.endsWith("\r") ? -1 : undefined);
    start = end + 1;
  }
}

/** Streams the lines of a UTF-8 file, plain or gzip, in batches and in bounded memory. */
export async function* readLines(path: string): AsyncGenerator<string[]> {
  for await (const block of readLineBlocks(path)) yield [...splitLines(block)];
}
