// Reads and appends the tables in which the highest entry counts: study links, tags, extracted fields and corrections.
import { COLUMNS } from "../database/schema.js";
import type { Cell, Sql } from "../database/sql.js";

type Table = "study_links" | "tags" | "extracted_fields" | "corrections";

/**
 * Each paper's entry in force, or one for each value of `per`: the highest that meets `isSet` and is the last on its
 * record. So what was removed from one paper does not cancel what its duplicate has, once the two are merged.
 */
function selectCurrent(table: Table, isSet: string, per?: string): string {
  const also = per ? `, ${per}` : "";
  const lastOnRecord = `SELECT DISTINCT ON (record${also}) * FROM ${table} ORDER BY entry DESC`;
  return `SELECT DISTINCT ON (paper${also}) * FROM (${lastOnRecord}) JOIN members USING (record) WHERE ${isSet} ORDER BY entry DESC`;
}

/** The tags that papers have now, as (paper, tag). */
export const CURRENT_TAGS = `SELECT paper, tag FROM (${selectCurrent("tags", "added", "lower(tag)")})`;

/** The values in force, as (paper, field, value). */
export const selectCurrentValues = (table: "extracted_fields" | "corrections"): string =>
  `SELECT paper, field, value FROM (${selectCurrent(table, "value IS NOT NULL", "field")})`;

/** The links in force, as (paper, study, name). A paper that is left alone in a study without a name has no link. */
export const CURRENT_LINKS = `
  SELECT paper, study, name FROM (${selectCurrent("study_links", "study IS NOT NULL")})
  QUALIFY name IS NOT NULL OR count(*) OVER (PARTITION BY study) > 1`;

export const readNextEntry = (sql: Sql, table: Table): Promise<number> =>
  sql.value(`SELECT coalesce(max(entry), 0) + 1 FROM ${table}`);

/**
 * Appends one entry for each row, on every record of its paper. A row is the paper's key and the table's own two cells.
 */
export async function appendEntries(
  sql: Sql,
  table: Table,
  rows: readonly [paper: number, Cell, Cell][],
  run: number,
): Promise<void> {
  if (rows.length === 0) return;
  const first = await readNextEntry(sql, table);
  await sql.stage("entered", COLUMNS[table].replace("record", "paper"), (row) => {
    for (const [at, cells] of rows.entries()) row(first + at, ...cells, run);
  });
  await sql.insert(
    `${table} BY NAME`,
    "SELECT * EXCLUDE (paper) FROM entered JOIN members USING (paper) ORDER BY entry, record",
  );
}
