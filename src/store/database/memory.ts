// By default DuckDB keeps all that it reads, up to most of the machine's memory. Work that passes once over the whole
// library gains nothing by that, so it runs under a limit, and DuckDB sorts and joins on disk what does not fit.
import { B2gError, getErrorMessage } from "../../domain/common/errors.js";
import type { Sql } from "./sql.js";

/** With more threads, those that write a file in order wait for each other in a busy loop, and hold many rows meanwhile. */
const LIMITS = "SET memory_limit = '500MB'; SET threads = 1";

const isOutOfMemory = (error: unknown): boolean =>
  error instanceof B2gError && /^Out of Memory/.test(getErrorMessage(error.cause));

/**
 * Runs `use` with little memory for DuckDB, and one thread a query. Very large records may need more, and `use` then runs again without the
 * limit. A failed statement ends its transaction, so `use` must run its statements outside one.
 */
export async function withLittleMemory<Result>(sql: Sql, use: () => Promise<Result>): Promise<Result> {
  const [{ usual, threads }] = await sql.rows<{ usual: string; threads: number }>(
    "SELECT current_setting('memory_limit') AS usual, current_setting('threads') AS threads",
  );
  try {
    await sql.run(LIMITS);
    return await use();
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
  } finally {
    await sql.run(`SET memory_limit = '${usual}'; SET threads = ${threads}`);
  }
  return use();
}
