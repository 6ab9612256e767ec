// Lets DuckDB read the files that spool-files.ts writes.
import type { SearchResult, SpooledBatch } from "../../service/search/ports.js";
import { literalPath } from "../database/parquet.js";
import { COLUMNS } from "../database/schema.js";
import type { Parameter, Sql } from "../database/sql.js";
import { parseRecord, type RecordText } from "../papers/records.js";
import { SPOOL_CSV, spoolFile } from "./spool-files.js";

/** A record of the batch has the key `offset` plus its position in the batch. */
export type NumberedBatch = SpooledBatch & { offset: number };

/** The columns that a spool file fills with a record's position in its batch. */
const KEY_COLUMNS = ["record", "paper", "abstract_record"];
/** The least `max_line_size` that DuckDB is given, however short the rows are. */
const SHORTEST_LINE_LIMIT = 1 << 16;

const listColumns = (table: string): string[][] => COLUMNS[table].split(",").map((column) => column.trim().split(" "));

/**
 * A query, with its parameters, for the spooled rows of `table` that belong to the records `keys`. It has no join, so
 * that DuckDB streams the rows in their order. `batches` must be in the order of their offsets, and must not
 * overlap in their keys.
 */
export function selectSpooled(
  table: string,
  batches: readonly NumberedBatch[],
  keys: Iterable<number>,
): [query: string, ...parameters: Parameter[]] {
  const columns = listColumns(table);
  const [{ offset: first }, last] = [batches[0], batches[batches.length - 1]];
  const bits = Buffer.alloc(last.offset + last.digests.length - first + 1, "0");
  for (const key of keys) bits.write("1", key - first);
  const offset = `[${batches.map((batch) => batch.offset)}][file_index::INTEGER + 1]`;
  const values = columns.map(([name, type]) => {
    if (KEY_COLUMNS.includes(name)) return `"${name}" + ${offset} AS "${name}"`;
    return type === "BLOB" ? `from_base64("${name}") AS "${name}"` : `"${name}"`;
  });
  const types = columns.map(([name, type]) => `'${name}': '${type === "BLOB" ? "VARCHAR" : type}'`);
  const longestRow = batches.reduce((longest, batch) => Math.max(longest, batch.longestRow), SHORTEST_LINE_LIMIT);
  const query = `
    FROM (
      SELECT ${values} FROM read_csv($1::VARCHAR[], columns = {${types}}, delim = $2, quote = $3, escape = $3, nullstr = $4,
        allow_quoted_nulls = false, auto_detect = false, header = false, new_line = '\\n', hive_partitioning = false,
        compression = 'none', max_line_size = ${longestRow + 1})
    ) WHERE get_bit('${bits}'::BIT, "${columns[0][0]}" - ${first}) = 1`;
  const paths = batches.map(({ path }) => literalPath(spoolFile(path, table)));
  return [query, paths, SPOOL_CSV.delim, SPOOL_CSV.quote, SPOOL_CSV.nullstr];
}

/** Every record of a result, with the spooled ones brought back into memory. */
export async function readAllRecords(
  sql: Sql,
  { records, spooled = [] }: SearchResult,
): Promise<SearchResult["records"]> {
  const all = [...records];
  for (const batch of spooled) {
    const keys = batch.indexes.map((_, at) => at + 1);
    const rows = await sql.rows<RecordText>(...selectSpooled("records", [{ ...batch, offset: 0 }], keys));
    for (const [at, text] of rows.entries()) all.push({ index: batch.indexes[at], record: parseRecord(text) });
  }
  return all;
}
