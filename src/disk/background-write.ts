// Writes a file on another thread while this one makes its next part. A stream would not do: it passes on what it has
// buffered only when the event loop turns, and it keeps the chunks, which some callers overwrite.
import { type FileHandle, open } from "node:fs/promises";

export type StreamedContent = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

const BUFFER_BYTES = 1 << 19;

/** Copies the content into two buffers in turn, so that one can be written while the other is filled. */
async function* fillBuffers(content: StreamedContent): AsyncGenerator<Buffer> {
  let [filling, other] = [Buffer.allocUnsafeSlow(BUFFER_BYTES), Buffer.allocUnsafeSlow(BUFFER_BYTES)];
  let length = 0;
  for await (const chunk of content) {
    let rest = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    while (rest.length >= BUFFER_BYTES - length) {
      filling.set(rest.subarray(0, BUFFER_BYTES - length), length);
      rest = rest.subarray(BUFFER_BYTES - length);
      yield filling;
      [filling, other, length] = [other, filling, 0];
    }
    filling.set(rest, length);
    length += rest.length;
  }
  yield filling.subarray(0, length);
}

async function writeWhole(file: FileHandle, bytes: Buffer): Promise<void> {
  for (let written = 0; written < bytes.length; ) written += (await file.write(bytes, written)).bytesWritten;
}

/** `path` must be an empty file. */
export async function writeInBackground(path: string, content: StreamedContent): Promise<void> {
  const file = await open(path, "r+");
  let writing = Promise.resolve();
  try {
    for await (const bytes of fillBuffers(content)) {
      await writing;
      writing = writeWhole(file, bytes);
      // A write can fail before it is awaited.
      writing.catch(() => {});
    }
    await writing;
  } finally {
    await file.close();
  }
}
