import type { SourceRecord } from "../../domain/records/record.js";
import type { ParquetRow } from "../../service/fetching/parquet/ports.js";
import { type Entry, TOO_LARGE } from "./format.js";
import { parseLenientJson } from "./json-values.js";
import { MAX_RECORD_SIZE } from "./limits.js";
import { extractAbstract, rebuildAbstract } from "./openalex-abstract.js";
import { workToRecord } from "./openalex-work.js";

/** An index that is not valid JSON gives no abstract, and the rest of the work is kept. */
function parseAbstract(index: string): string | undefined {
  try {
    return extractAbstract(`"abstract_inverted_index":${index}`)?.abstract ?? rebuildAbstract(JSON.parse(index));
  } catch {
    return undefined;
  }
}

/** The record that the same work gives in JSON Lines, or `undefined` if the row has no work id. */
export const parseParquetRow = ({ json, abstractIndex }: ParquetRow): SourceRecord | undefined =>
  workToRecord(parseLenientJson(json), abstractIndex === null ? undefined : parseAbstract(abstractIndex));

export function toParquetEntry(row: ParquetRow): Entry {
  if (row.json.length + (row.abstractIndex?.length ?? 0) > MAX_RECORD_SIZE) return { line: row.row, fault: TOO_LARGE };
  const record = parseParquetRow(row);
  return record ? { line: row.row, record } : { line: row.row, fault: "it has no OpenAlex work id" };
}
