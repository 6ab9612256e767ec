// The steps that `Sql` takes with DuckDB's bindings: binding parameters, reading a result's chunks and appending cells.
import duckdb, {
  type Appender,
  type Connection,
  type DataChunk,
  type Value as DuckDBValue,
  type Result,
} from "@duckdb/node-bindings";
import { createColumnReader } from "./vectors.js";

export type Cell = string | number | bigint | boolean | Uint8Array | null | undefined;
/** Bound as `$1`, `$2`… A list needs a cast where it is used: `unnest($1::INTEGER[])`. */
export type Parameter = string | number | boolean | null | undefined | readonly string[] | readonly number[];

function toValue(value: Parameter): DuckDBValue {
  if (value === null || value === undefined) return duckdb.create_null_value();
  if (typeof value === "string") return duckdb.create_varchar(value);
  if (typeof value === "boolean") return duckdb.create_bool(value);
  if (typeof value === "number") {
    if (value === (value | 0)) return duckdb.create_int32(value);
    return Number.isSafeInteger(value) ? duckdb.create_int64(BigInt(value)) : duckdb.create_double(value);
  }
  return duckdb.create_list_value(
    duckdb.create_logical_type(typeof value[0] === "number" ? duckdb.Type.DOUBLE : duckdb.Type.VARCHAR),
    value.map((item) => (typeof item === "number" ? duckdb.create_double(item) : toValue(item))),
  );
}

/** A function of the bindings that executes a prepared statement, either whole or as a stream. */
export type Execute = typeof duckdb.execute_prepared;

export async function runStatement(
  connection: Connection,
  statement: string,
  parameters: readonly Parameter[],
  execute?: Execute,
): Promise<Result> {
  if (parameters.length === 0 && !execute) return duckdb.query(connection, statement);
  const prepared = await duckdb.prepare(connection, statement);
  try {
    for (const [at, value] of parameters.entries()) duckdb.bind_value(prepared, at + 1, toValue(value));
    return await (execute ?? duckdb.execute_prepared)(prepared);
  } finally {
    duckdb.destroy_prepare_sync(prepared);
  }
}

/** `use` must copy what it needs before it returns: a chunk's memory is freed some time after that. */
export function forEachChunk(result: Result, use: (chunk: DataChunk, rows: number) => void): void {
  for (let at = 0; at < duckdb.result_chunk_count(result); at++) {
    const chunk = duckdb.result_get_chunk(result, at);
    use(chunk, duckdb.data_chunk_get_size(chunk));
  }
}

/** Calls `use` with each chunk of a query's result, while DuckDB makes the next one. */
export async function streamChunks(
  connection: Connection,
  query: string,
  use: (chunk: DataChunk) => void,
): Promise<void> {
  const prepared = await duckdb.prepare(connection, query);
  let next: Promise<DataChunk | null> | undefined;
  try {
    const result = await duckdb.execute_prepared_streaming(prepared);
    for (
      let chunk = await duckdb.fetch_chunk(result);
      chunk && duckdb.data_chunk_get_size(chunk) > 0;
      chunk = await next
    ) {
      next = duckdb.fetch_chunk(result);
      use(chunk);
    }
  } finally {
    // If `use` throws, the connection must not be closed under the fetch that is still running.
    await Promise.allSettled([next]);
    duckdb.destroy_prepare_sync(prepared);
  }
}

export async function createRowReader<Row>(result: Result): Promise<(chunk: DataChunk, rows: Row[]) => void> {
  const names = Array.from({ length: duckdb.column_count(result) }, (_, at) => duckdb.column_name(result, at));
  const readers = await Promise.all(
    names.map((_, at) => createColumnReader(duckdb.column_logical_type(result, at), at)),
  );
  return (chunk, rows) => {
    const columns = readers.map((read) => read(chunk));
    for (let position = 0; position < columns[0].length; position++) {
      const row: Record<string, unknown> = {};
      for (let column = 0; column < names.length; column++) row[names[column]] = columns[column][position];
      rows.push(row as Row);
    }
  };
}

export function appendCell(appender: Appender, cell: Cell): void {
  if (cell === null || cell === undefined) duckdb.append_null(appender);
  else if (typeof cell === "string") duckdb.append_varchar(appender, cell);
  else if (typeof cell === "number" && cell === (cell | 0)) duckdb.append_int32(appender, cell);
  else if (typeof cell === "number") duckdb.append_double(appender, cell);
  else if (typeof cell === "boolean") duckdb.append_bool(appender, cell);
  else if (typeof cell === "bigint") duckdb.append_uint64(appender, cell);
  else duckdb.append_blob(appender, cell);
}

/** An appender left open would keep the file locked. */
export function abandonAppender(appender: Appender): void {
  try {
    duckdb.appender_clear(appender);
    duckdb.appender_close_sync(appender);
  } catch {
    // The first error is the one to report.
  }
}
