import type { Sql } from "./sql.js";

/** A table expression for the Parquet file whose path is bound as this parameter, through `literalPath`. */
export const parquetAt = (parameter: string): string => `read_parquet(${parameter}, hive_partitioning = false)`;

/** DuckDB takes a path for a pattern, and folders are named `review [2026]`. */
export const literalPath = (path: string): string => path.replace(/[*?[]/g, "[$&]");

export async function writeParquet(sql: Sql, query: string, path: string): Promise<void> {
  await sql.run(`COPY (${query}) TO $1 (FORMAT parquet, COMPRESSION snappy)`, path);
}
