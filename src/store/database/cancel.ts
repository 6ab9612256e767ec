import duckdb, { type Connection } from "@duckdb/node-bindings";

/** DuckDB forgets an interrupt that comes before the query has started, so it is repeated. */
const REPEAT_MS = 50;

/** Runs a query on `connection`, and cancels it when `signal` is aborted. */
export async function runUntilAborted<Result>(
  connection: Connection,
  signal: AbortSignal,
  query: () => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  let repeat: NodeJS.Timeout | undefined;
  const cancel = (): void => {
    duckdb.interrupt(connection);
    repeat = setInterval(() => duckdb.interrupt(connection), REPEAT_MS);
  };
  signal.addEventListener("abort", cancel);
  try {
    return await query();
  } finally {
    signal.removeEventListener("abort", cancel);
    clearInterval(repeat);
  }
}
