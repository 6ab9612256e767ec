// Computes every derived table afresh. Upgrades and older snapshots rely on it, and `validate --deep` compares with it.
import { COLUMNS, DERIVED_TABLES } from "../database/schema.js";
import type { Sql } from "../database/sql.js";
import { readAffected } from "../duplicates/affected-records.js";
import { regroupUnchanged } from "../duplicates/regroup.js";
import { storeRegrouping } from "../duplicates/store-regrouping.js";
import { linkReferences } from "../references/link.js";

/** The source tables that a rebuild may add to, so that papers keep their records and their old ids still work. */
const ADDED_TO = ["verdicts", "former_ids"];

/**
 * Rebuilds the derived tables from the source tables. Each paper keeps the records that it has now, so a rebuild
 * changes no decision and no PRISMA count. With `temporary`, the results go into temporary tables that hide the real
 * ones until the connection closes, and the library stays as it is.
 */
export async function rebuildDerivedTables(sql: Sql, { temporary = false } = {}): Promise<void> {
  const affected = await readAffected(sql, "(SELECT record, paper, id FROM members JOIN papers USING (paper))", "true");
  for (const record of affected.records) record.isChanged = true;
  const regrouping = regroupUnchanged(affected);

  for (const table of temporary ? ADDED_TO : []) {
    await sql.run(`CREATE OR REPLACE TEMP TABLE stored_rows AS FROM ${table}`);
    await sql.stage(table, COLUMNS[table], () => {});
    await sql.insert(table, "FROM stored_rows");
  }
  for (const table of DERIVED_TABLES) {
    await (temporary
      ? sql.stage(table, COLUMNS[table], () => {})
      : sql.run(`CREATE OR REPLACE TABLE ${table} (${COLUMNS[table]})`));
  }
  const run = await sql.value("SELECT coalesce(max(run), 0) FROM runs");
  await linkReferences(sql, await storeRegrouping(sql, regrouping, { run, round: 0 }));
}
