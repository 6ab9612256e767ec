// By default DuckDB keeps all that it reads, up to most of the machine's memory. Work that passes once over the whole
// library gains nothing by that, so it runs under a limit, and DuckDB sorts and joins on disk what does not fit.
import { B2gError, getErrorMessage } from "../../domain/common/errors.js";
import type { Sql } from "./sql.js";

/** With more threads, those that write a file in order wait for each other in a busy loop, and hold many rows meanwhile. */
const LIMITS = { memory_limit: "450MB", threads: "1" };

const isOutOfMemory = (error: unknown): boolean =>
  error instanceof B2gError && /^Out of Memory/.test(getErrorMessage(error.cause));

/** Changes some of DuckDB's settings, for every connection, while `use` runs. */
export async function withSettings<Result>(
  sql: Sql,
  settings: Record<string, string>,
  use: () => Promise<Result>,
): Promise<Result> {
  const change = (values: Record<string, string>): Promise<number> =>
    sql.run(
      Object.entries(values)
        .map(([name, value]) => `SET ${name} = '${value}'`)
        .join("; "),
    );
  const current = Object.keys(settings).map((name) => `current_setting('${name}')::VARCHAR AS ${name}`);
  const [usual] = await sql.rows<Record<string, string>>(`SELECT ${current.join()}`);
  try {
    await change(settings);
    return await use();
  } finally {
    await change(usual);
  }
}

/** A large import may use the largest of these amounts. Records with 40 references each need under half of `perRecord`. */
const IMPORT_BYTES = { least: 3e9, perThread: 250e6, perRecord: 3000 };

/**
 * Limits DuckDB's memory until the library is closed. An import is one transaction and cannot be tried again as in
 * `withLittleMemory`, so its limit is generous and grows with the library. It is never raised above DuckDB's own.
 */
export async function limitMemoryForImport(sql: Sql, records: number): Promise<void> {
  const { least, perThread, perRecord } = IMPORT_BYTES;
  const [{ usual, threads }] = await sql.rows<{ usual: number; threads: number }>(
    "SELECT parse_formatted_bytes(current_setting('memory_limit')) AS usual, current_setting('threads') AS threads",
  );
  const bytes = Math.max(least, perThread * threads, perRecord * records);
  if (bytes < usual) await sql.run(`SET memory_limit = '${bytes} bytes'`);
}

/**
 * Runs `use` with little memory for DuckDB, and one thread a query. Very large records may need more, and `use` then
 * runs again without the limit. A failed statement ends its transaction, so `use` must run its statements outside one.
 */
export async function withLittleMemory<Result>(sql: Sql, use: () => Promise<Result>): Promise<Result> {
  try {
    return await withSettings(sql, LIMITS, use);
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
    return withSettings(sql, { threads: LIMITS.threads }, use);
  }
}
