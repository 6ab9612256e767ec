// Brings a library of an older format to the present one.
import { COLUMNS, DERIVED_TABLES, FORMAT, TABLES } from "../database/schema.js";
import type { Sql } from "../database/sql.js";
import { rebuildDerivedTables } from "./rebuild.js";

/** Adds the tables and columns that the library lacks. No stored row is changed or deleted. */
async function addMissingColumns(sql: Sql): Promise<void> {
  const present = new Set(await sql.column<string>("SELECT table_name || '.' || column_name FROM duckdb_columns()"));
  const tables = new Set([...present].map((name) => name.split(".")[0]));
  for (const table of TABLES.filter((name) => !DERIVED_TABLES.includes(name))) {
    const columns = COLUMNS[table].split(",").map((column) => column.trim());
    const missing = columns.filter((column) => !present.has(`${table}.${column.split(" ")[0]}`));
    if (!tables.has(table)) await sql.run(`CREATE TABLE ${table} (${COLUMNS[table]})`);
    else for (const column of missing) await sql.run(`ALTER TABLE ${table} ADD COLUMN ${column}`);
  }
}

/** One transaction, so that after a failure or a kill the library is wholly in its old format or wholly in the new. */
export async function upgradeLibrary(sql: Sql): Promise<void> {
  await sql.run("BEGIN");
  await addMissingColumns(sql);
  await rebuildDerivedTables(sql);
  await sql.run(`UPDATE b2g_format SET format = ${FORMAT}; COMMIT`);
}
