// Turns entries, or a block of JSON Lines, into a spooled batch. The main thread and the workers both use it.
import { splitLines } from "../../disk/lines.js";
import { type Batch, createBatch } from "../../sources/files/batch.js";
import type { Entry } from "../../sources/formats/format.js";
import { readJsonLines } from "../../sources/formats/json.js";
import type { SpoolWriter } from "../../store/search/spool-files.js";

/** Whole lines of a JSON Lines file. `path` is how the names of their spool files start. */
export type LinesTask = { bytes: Uint8Array; firstLine: number; path: string };

export function spoolEntries(writer: SpoolWriter, entries: Iterable<Entry>, path: string): Batch {
  const batch = createBatch(entries, (index, record) => writer.add(index, record));
  return { ...batch, spooled: writer.save(path) };
}

export function spoolJsonLines(writer: SpoolWriter, { bytes, firstLine, path }: LinesTask): Batch {
  const lines = splitLines(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  return spoolEntries(writer, readJsonLines(lines, firstLine), path);
}
