import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { B2gError, dataError, getErrorMessage } from "../../domain/common/errors.js";
import { formatList, shorten } from "../../domain/common/text.js";
import { convertPythonCorpus, type PythonCorpus, type PythonTransition } from "../../domain/python/corpus.js";
import { LIST_COLUMNS, type PythonRow, TEXT_COLUMNS } from "../../domain/python/row.js";
import { type LockOptions, openDatabase } from "../database/connection.js";
import { literalPath, parquetAt } from "../database/parquet.js";
import type { Sql } from "../database/sql.js";
import { tableFile } from "../snapshots/manifest.js";

const COLUMN_TYPES = [
  ...TEXT_COLUMNS.map((name) => [name, "VARCHAR"]),
  ...LIST_COLUMNS.map((name) => [name, "VARCHAR[]"]),
  ["year", "INTEGER"],
  ["is_seed", "BOOLEAN"],
];
const REQUIRED = ["id", "title", "curation_status"];

const listColumns = (sql: Sql, table: string): Promise<string[]> =>
  sql.column("SELECT column_name FROM duckdb_columns() WHERE table_name = $1", table);

/** The rows of the table `corpus`. Old files lack some columns, and call `source_id` `openalex_id`. */
async function readRows(sql: Sql, origin: string): Promise<PythonRow[]> {
  const present = await listColumns(sql, "corpus");
  const missing = REQUIRED.filter((name) => !present.includes(name));
  if (missing.length > 0)
    throw dataError(`${origin} is not a corpus of the Python bib2graph: it has no ${formatList(missing)}.`);
  const findColumn = (name: string): string =>
    [name, ...(name === "source_id" ? ["openalex_id"] : [])].find((column) => present.includes(column)) ?? "NULL";
  const columns = COLUMN_TYPES.map(([name, type]) => `${findColumn(name)}::${type} AS "${name}"`);
  return sql.rows<PythonRow>(
    `SELECT ${columns.join()} FROM corpus ORDER BY ${present.includes("_seq") ? "_seq, " : ""}rowid`,
  );
}

async function readTransitions(sql: Sql): Promise<PythonTransition[]> {
  const present = await listColumns(sql, "loop_state_log");
  if (present.length === 0) return [];
  const rows = await sql.rows<{ state: string; round: number | null; time: number }>(`
    SELECT state, ${present.includes("round") ? "round" : "NULL"} AS round, epoch_ms(recorded_at) AS time
    FROM loop_state_log ORDER BY recorded_at, rowid`);
  return rows.map(({ state, round, time }) => ({ state, round, at: new Date(time).toISOString() }));
}

/** Opened read-only, so a leftover write-ahead log is replayed in memory and both files stay as they are. */
export async function readPythonLibrary(path: string, lockOptions: LockOptions): Promise<PythonCorpus> {
  const { sql, close } = await openDatabase(path, "read", lockOptions);
  try {
    return convertPythonCorpus(await readRows(sql, path), await readTransitions(sql), path);
  } finally {
    close();
  }
}

export async function readPythonParquet(path: string, lockOptions: LockOptions): Promise<PythonCorpus> {
  const advice = "Name the corpus.parquet that its snapshot create wrote.";
  const kind = statSync(path, { throwIfNoEntry: false });
  if (!kind?.isFile()) throw dataError(`${path} ${kind ? "is not a file" : "does not exist"}. ${advice}`);
  const { sql, close } = await openDatabase(":memory:", "write", lockOptions);
  try {
    await sql.run(`CREATE TABLE corpus AS FROM ${parquetAt("$1")}`, literalPath(path));
    const corpus = convertPythonCorpus(await readRows(sql, path), [], path);
    if (existsSync(join(dirname(path), tableFile("runs")))) {
      const lacks = "lacks its log, reasons, stages and references without an identifier";
      corpus.warnings.push(`${path} is part of a snapshot, and ${lacks}. --snapshot with its folder restores all.`);
    }
    return corpus;
  } catch (cause) {
    if (cause instanceof B2gError && cause.code === "DATA_ERROR") throw cause;
    const detail = shorten(getErrorMessage(cause instanceof B2gError ? cause.cause : cause).split("\n")[0], 200);
    throw dataError(`${path} cannot be read as a corpus of the Python bib2graph (${detail}). ${advice}`, { cause });
  } finally {
    close();
  }
}
