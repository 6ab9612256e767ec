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
