import { join } from "node:path";
import { B2gError, getErrorMessage } from "../../domain/common/errors.js";
import { shorten } from "../../domain/common/text.js";
import type { SnapshotSummary } from "../../service/snapshots/ports.js";
import { literalPath, parquetAt } from "../database/parquet.js";
import { COLUMNS, DERIVED_TABLES, FORMAT, PROPOSAL_TABLES, TABLES } from "../database/schema.js";
import type { Sql } from "../database/sql.js";
import { createPaperReader } from "../papers/papers.js";
import { damagedSnapshot, readManifest, tableFile } from "./manifest.js";

/** Calls `use` with the path of a snapshot's table. An error in reading it means that the snapshot is damaged. */
async function useTable(folder: string, table: string, use: (path: string) => Promise<unknown>): Promise<void> {
  try {
    await use(literalPath(join(folder, tableFile(table))));
  } catch (cause) {
    if (cause instanceof B2gError && cause.subcode !== "STORE_CORRUPT") throw cause;
    const detail = shorten(getErrorMessage(cause instanceof B2gError ? cause.cause : cause).split("\n")[0], 200);
    throw damagedSnapshot(folder, `${tableFile(table)} cannot be read (${detail})`, cause);
  }
}

/** Runs a statement on a snapshot's table, which is `$1`. */
export const runOnTable = (sql: Sql, folder: string, table: string, statement: string): Promise<void> =>
  useTable(folder, table, (path) => sql.run(statement, path));

const SAME_RUN = "command, arguments, ran_at, corpus_hash";

/** Appends the snapshot's runs that the log lacks, and fills `renumbered` with the number that each has here. */
async function mergeLog(sql: Sql, folder: string): Promise<void> {
  await runOnTable(sql, folder, "runs", `CREATE OR REPLACE TEMP TABLE saved_runs AS FROM ${parquetAt("$1")}`);
  // In a new workspace the log holds only `init`. Move that entry to the end, so that the snapshot's entries keep their
  // run numbers.
  const isNew = (await sql.value("SELECT (SELECT count(*) FROM runs) + (SELECT count(*) FROM records)")) === 1;
  if (isNew && (await sql.value(`SELECT count(*) FROM saved_runs JOIN runs USING (${SAME_RUN})`)) === 0) {
    await sql.run("UPDATE runs SET run = (SELECT max(run) + 1 FROM saved_runs)");
    await sql.insert("runs", "FROM saved_runs");
  }
  await sql.run(`
    CREATE OR REPLACE TEMP TABLE renumbered AS
    SELECT saved, coalesce(here, (SELECT max(run) FROM runs) + count(*) FILTER (here IS NULL) OVER (ORDER BY saved)) AS here
    FROM (
      SELECT saved_runs.run AS saved, min(runs.run) AS here
      FROM saved_runs LEFT JOIN runs USING (${SAME_RUN}) GROUP BY 1
    )`);
  await sql.insert(
    "runs",
    `SELECT saved_runs.* REPLACE (here AS run) FROM saved_runs JOIN renumbered ON saved = run
     WHERE here NOT IN (SELECT run FROM runs) ORDER BY here`,
  );
}

/** The columns of a table that hold a run. */
const listRunColumns = (table: string): string[] => COLUMNS[table].match(/\b(run|revision)(?= INTEGER)/g) ?? [];

/** The snapshot's rows for a table, with this log's numbers in the columns that hold a run. */
function selectSavedRows(table: string): string {
  const replaced = listRunColumns(table).map(
    (name) => `coalesce((SELECT here FROM renumbered WHERE saved = ${name}), ${name}) AS ${name}`,
  );
  return `SELECT * ${replaced.length > 0 ? `REPLACE (${replaced.join()})` : ""} FROM ${parquetAt("$1")}`;
}

async function restoreTable(sql: Sql, folder: string, table: string): Promise<void> {
  let rows = selectSavedRows(table);
  // Like the log, proposals and their approvals are never taken back, so that none can be approved twice.
  if (PROPOSAL_TABLES.includes(table)) rows += ` ANTI JOIN ${table} USING (proposal)`;
  else await sql.run(`DELETE FROM ${table}`);
  await useTable(folder, table, (path) => sql.insert(`${table} BY NAME`, rows, path));
}

/**
 * The tables that must be replaced. One whose file is the same in both snapshots already holds the right rows, unless
 * its runs get other numbers. That spares most of the work where a restore undoes only decisions.
 */
async function listChangedTables(sql: Sql, folder: string, present: string): Promise<string[]> {
  const [saved, current] = [folder, present].map((each) => readManifest(each).files);
  const isRenumbered = (await sql.value("SELECT count(*) FROM renumbered WHERE saved <> here")) > 0;
  const isChanged = (table: string): boolean =>
    saved[tableFile(table)].sha256 !== current[tableFile(table)].sha256 ||
    (isRenumbered && listRunColumns(table).length > 0);
  return TABLES.filter((table) => table !== "runs" && isChanged(table));
}

/** Restores what a rebuild needs: the source tables that an older snapshot has, and which records made which paper. */
async function restoreOlderFormat(sql: Sql, folder: string): Promise<void> {
  const { files } = readManifest(folder);
  for (const table of TABLES.filter((name) => name !== "runs")) {
    const isNeeded = !DERIVED_TABLES.includes(table) || table === "members" || table === "papers";
    if (isNeeded && tableFile(table) in files) await restoreTable(sql, folder, table);
    else if (!PROPOSAL_TABLES.includes(table)) await sql.run(`DELETE FROM ${table}`);
  }
}

/**
 * The log is added to and never replaced, so no run number is used twice. A revision is a run number, and so it
 * names the same decision whatever is restored later. `present` is the folder of a snapshot of the library as it is.
 */
export async function restoreSnapshot(sql: Sql, snapshot: SnapshotSummary, present: string): Promise<void> {
  const { snapshot_dir: folder, corpus_hash, schema_version } = snapshot;
  const isOlder = Number(schema_version) < FORMAT;
  await mergeLog(sql, folder);
  if (isOlder) await restoreOlderFormat(sql, folder);
  else for (const table of await listChangedTables(sql, folder, present)) await restoreTable(sql, folder, table);
  if ((await createPaperReader(sql).corpusHash()) !== corpus_hash) {
    throw damagedSnapshot(folder, "its papers do not give the corpus_hash in its manifest");
  }
  if (isOlder) await (await import("../workspace/rebuild.js")).rebuildDerivedTables(sql);
}
