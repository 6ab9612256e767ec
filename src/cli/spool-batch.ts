import { splitLines } from "../disk/lines.js";
import { type Batch, createBatch } from "../sources/files/batch.js";
import { readJsonEntries } from "../sources/formats/json.js";
import { writeSpoolFiles } from "../store/search/spool-files.js";

/** Whole lines of a JSON Lines file. `path` is how the names of their spool files start. */
export type LinesTask = { bytes: Uint8Array; firstLine: number; path: string };

export const spoolBatch = (batch: Batch, path: string): Batch => ({
  ...batch,
  records: [],
  spooled: writeSpoolFiles(batch.records, path),
});

export function spoolLines({ bytes, firstLine, path }: LinesTask): Batch {
  const lines = splitLines(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  return spoolBatch(createBatch(lines.flatMap((json, at) => readJsonEntries(json, firstLine + at))), path);
}
