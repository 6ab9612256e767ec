import type { Sql } from "../database/sql.js";

/** A result is copied three times on its way to JavaScript, so a large table is read this many rows at a time. */
const SLICE_ROWS = 500_000;

/**
 * Yields the result of `sql.integers` in parts. `query` reads one table, and ends in a WHERE clause. The values of `column`
 * are below `end`, and hardly repeat.
 */
export async function* readInSlices(
  sql: Sql,
  query: string,
  column: "work" | "rowid",
  end: number,
): AsyncGenerator<Int32Array[]> {
  for (let from = 0; from < end; from += SLICE_ROWS)
    yield await sql.integers(`${query} AND ${column} >= ${from} AND ${column} < ${from + SLICE_ROWS}`);
}
