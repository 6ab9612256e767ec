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

/**
 * Streams the lines of a UTF-8 file, plain or gzip, in batches and in bounded memory. Blank lines are kept, so that
 * callers can report line numbers.
 */
export async function* readLines(path: string): AsyncGenerator<string[]> {
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  const finishLine = (last: Buffer): string => {
    const line = (pending.length > 0 ? Buffer.concat([...pending, last]) : last).toString();
    pending = [];
    pendingBytes = 0;
    return line.slice(line[0] === "\ufeff" ? 1 : 0, line.endsWith("\r") ? -1 : undefined);
  };
  for await (const chunk of readChunks(path)) {
    const lines: string[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      lines.push(finishLine(chunk.subarray(start, end)));
      start = end + 1;
    }
    pending.push(chunk.subarray(start));
    pendingBytes += chunk.length - start;
    if (pendingBytes > MAX_LINE_BYTES) {
      throw dataError(`${path} has a line of more than ${MAX_LINE_BYTES >> 20} MB. Save it with one record a line.`);
    }
    if (lines.length > 0) yield lines;
  }
  if (pendingBytes > 0) yield [finishLine(Buffer.alloc(0))];
}
