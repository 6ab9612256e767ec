/** Reads DuckDB's vectors in bulk, which for millions of values is many times faster than its converters. */
import type { DuckDBDataChunk } from "@duckdb/node-api";
import { data_chunk_get_vector, get_data_from_pointer, vector_get_data } from "@duckdb/node-bindings";

/** `duckdb_string_t`: a length, then either the bytes themselves or a prefix and a pointer. */
const STRING = { bytes: 16, inlineAt: 4, mostInline: 12, pointerAt: 8 };

export const vectorBytes = ({ chunk, rowCount }: DuckDBDataChunk, column: number, width: number): Uint8Array =>
  vector_get_data(data_chunk_get_vector(chunk, column), rowCount * width);

/** A column of blobs that are never null, each a whole number of 32-bit words. */
export function wordsIn(chunk: DuckDBDataChunk, column: number): Uint32Array[] {
  const { buffer } = new Uint8Array(vectorBytes(chunk, column, STRING.bytes));
  const view = new DataView(buffer);
  const lengthOf = (row: number): number => view.getUint32(row * STRING.bytes, true);
  const addressOf = (row: number): number => Number(view.getBigUint64(row * STRING.bytes + STRING.pointerAt, true));
  const follows = (row: number): boolean =>
    lengthOf(row) > STRING.mostInline && addressOf(row) === addressOf(row - 1) + lengthOf(row - 1);

  const blobs: Uint32Array[] = [];
  for (let row = 0, rows = chunk.rowCount; row < rows; ) {
    if (lengthOf(row) <= STRING.mostInline) {
      blobs.push(new Uint32Array(buffer, row * STRING.bytes + STRING.inlineAt, lengthOf(row++) / 4));
      continue;
    }
    // Blobs mostly lie end to end in memory, and one copy then serves many.
    let [end, length] = [row + 1, lengthOf(row)];
    while (end < rows && follows(end)) length += lengthOf(end++);
    const run = get_data_from_pointer(buffer, row * STRING.bytes + STRING.pointerAt, length);
    for (let at = run.byteOffset; row < end; at += lengthOf(row++))
      blobs.push(new Uint32Array(run.buffer, at, lengthOf(row) / 4));
  }
  return blobs;
}
