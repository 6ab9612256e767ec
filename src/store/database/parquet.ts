import { sep } from "node:path";
import type { Sql } from "./sql.js";

/** A table expression for the Parquet file whose path is bound as this parameter, through `literalPath`. */
export const parquetAt = (parameter: string): string => `read_parquet(${parameter}, hive_partitioning = false)`;

/** In a pattern DuckDB splits folders at every backslash, so one in a name is written as "no other ASCII character". */
const BACKSLASH = "[!]-\x7f\x01-[]";

/** Escapes a path for DuckDB, which would read a folder name such as `review [2026]` as a glob pattern. */
export function literalPath(path: string): string {
  const escaped = path.replace(/[*?[]/g, "[$&]");
  return escaped === path || sep === "\\" ? escaped : escaped.replaceAll("\\", BACKSLASH);
}

/** A row group is built in memory, so a table with long rows, such as abstracts, gets small ones. */
const SMALL_ROW_GROUP = 8192;

export async function writeParquet(sql: Sql, query: string, path: string, { hasLongRows = false } = {}): Promise<void> {
  const rowGroups = hasLongRows ? `, ROW_GROUP_SIZE ${SMALL_ROW_GROUP}` : "";
  await sql.run(`COPY (${query}) TO $1 (FORMAT parquet, COMPRESSION snappy${rowGroups})`, path);
}
