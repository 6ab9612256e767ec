import { join } from "node:path";
import { B2gError, messageOf } from "../../domain/common/errors.js";
import { shorten } from "../../domain/common/text.js";
import type { SnapshotSummary } from "../../service/snapshots/ports.js";
import { literalPath, parquetAt } from "../database/parquet.js";
import { PROPOSAL_TABLES, TABLES } from "../database/schema.js";
import type { Sql } from "../database/sql.js";
import { createPaperReader } from "../papers/papers.js";
import { damagedSnapshot, tableFile } from "./manifest.js";

/** Runs a statement on a snapshot's table, which is `$1`. A fault in reading it is the snapshot's, not the library's. */
export async function runOnTable(sql: Sql, folder: string, table: string, statement: string): Promise<void> {
  try {
    await sql.run(statement, literalPath(join(folder, tableFile(table))));
  } catch (cause) {
    if (cause instanceof B2gError && cause.subcode !== "STORE_CORRUPT") throw cause;
    const detail = shorten(messageOf(cause instanceof B2gError ? cause.cause : cause).split("\n")[0], 200);
    throw damagedSnapshot(folder, `${tableFile(table)} cannot be read (${detail})`, cause);
  }
}

const SAME_RUN = "command, arguments, ran_at, corpus_hash";

/** Appends the snapshot's runs that the log lacks, and fills `renumbered` with the number that each has here. */
async function continueLog(sql: Sql, folder: string): Promise<void> {
  await runOnTable(sql, folder, "runs", `CREATE OR REPLACE TEMP TABLE saved_runs AS FROM ${parquetAt("$1")}`);
  // Nothing refers yet to the one run of a new workspace, so it gives way and the snapshot keeps all its numbers.
  const isNew = (await sql.value("SELECT (SELECT count(*) FROM runs) + (SELECT count(*) FROM records)")) === 1;
  if (isNew && (await sql.value(`SELECT count(*) FROM saved_runs JOIN runs USING (${SAME_RUN})`)) === 0) {
    await sql.run("UPDATE runs SET run = (SELECT max(run) + 1 FROM saved_runs); INSERT INTO runs FROM saved_runs");
  }
  await sql.run(`
    CREATE OR REPLACE TEMP TABLE renumbered AS
    SELECT saved, coalesce(here, (SELECT max(run) FROM runs) + count(*) FILTER (here IS NULL) OVER (ORDER BY saved)) AS here
    FROM (
      SELECT saved_runs.run AS saved, min(runs.run) AS here
      FROM saved_runs LEFT JOIN runs USING (${SAME_RUN}) GROUP BY 1
    );
    INSERT INTO runs
    SELECT saved_runs.* REPLACE (here AS run) FROM saved_runs JOIN renumbered ON saved = run
    WHERE here NOT IN (SELECT run FROM runs) ORDER BY here`);
}

/** The snapshot's rows for a table, with this log's numbers in the columns that hold a run. */
async function savedRows(sql: Sql, table: string): Promise<string> {
  const columns = await sql.column<string>(
    "SELECT column_name FROM duckdb_columns() WHERE table_name = $1 AND column_name IN ('run', 'revision')",
    table,
  );
  const replaced = columns.map(
    (name) => `coalesce((SELECT here FROM renumbered WHERE saved = ${name}), ${name}) AS ${name}`,
  );
  return `SELECT * ${replaced.length > 0 ? `REPLACE (${replaced.join()})` : ""} FROM ${parquetAt("$1")}`;
}

async function restoreTable(sql: Sql, folder: string, table: string): Promise<void> {
  const insert = `INSERT INTO ${table} BY NAME ${await savedRows(sql, table)}`;
  if (PROPOSAL_TABLES.includes(table)) {
    // Like the log, proposals and their claims go on, so that none can be approved twice.
    await runOnTable(sql, folder, table, `${insert} ANTI JOIN ${table} USING (proposal)`);
  } else {
    await sql.run(`DELETE FROM ${table}`);
    await runOnTable(sql, folder, table, insert);
  }
}

/**
 * The log goes on, so no run's number is ever used twice. A revision, which is such a number, therefore names one
 * decision for good, whatever is restored in between.
 */
export async function restoreSnapshot(sql: Sql, { snapshot_dir: folder, corpus_hash }: SnapshotSummary): Promise<void> {
  await continueLog(sql, folder);
  for (const table of TABLES) if (table !== "runs") await restoreTable(sql, folder, table);
  if ((await createPaperReader(sql).corpusHash()) !== corpus_hash) {
    throw damagedSnapshot(folder, "its papers do not give the corpus_hash in its manifest");
  }
}
