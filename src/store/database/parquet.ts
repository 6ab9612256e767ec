import type { Sql } from "./sql.js";

/** A table expression for the Parquet file whose path is bound as this parameter, through `literalPath`. */
export const parquetAt = (parameter: string): string => `read_parquet(${parameter}, hive_partitioning = false)`;

/** Escapes a path for DuckDB, which would read a folder name such as `review [2026]` as a glob pattern. */
export const literalPath = (path: string): string => path.replace(/[*?[]/g, "[$&]");

export async function writeParquet(sql: Sql, query: string, path: string): Promise<void> {
  await sql.run(`COPY (${query}) TO $1 (FORMAT parquet, COMPRESSION snappy)`, path);
}
