import { createHash } from "node:crypto";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { put, scratch } from "./folders.js";
import { Review } from "./review.js";

const TEXTS = "id source_id doi title abstract source language publisher curation_status provenance".split(" ");
const LISTS = `research_areas authors_raw authors_id authors_affiliations keywords_raw keywords_id institutions_raw
  institutions_id references_id references_doi cited_by_id`.split(/\s+/);
const COLUMNS = Object.fromEntries([
  ...TEXTS.map((name) => [name, "VARCHAR"]),
  ...LISTS.map((name) => [name, "VARCHAR[]"]),
  ["year", "INTEGER"],
  ["is_seed", "BOOLEAN"],
]);

export const pythonId = (prefix, key) => `${prefix}:${createHash("sha256").update(key).digest("hex").slice(0, 16)}`;

export const FETCHED = {
  action: "fetched",
  equation_id: "eq-20250301T090000",
  source: "openalex",
  fetched_at: "2025-03-01T09:00:00.123456+00:00",
};

/** An invented row of the Python tool's corpus, for the same work as `work(number)`. */
export const pythonRow = (number, { events = [FETCHED], ...columns } = {}) => ({
  id: pythonId("doi", `10.5555/w${number}`),
  source_id: `W${number}`,
  doi: `10.5555/w${number}`,
  title: `Fen study ${number}`,
  year: 2020,
  is_seed: true,
  curation_status: "candidate",
  provenance: JSON.stringify(events),
  ...columns,
});

export async function inDuckDb(path, use) {
  const instance = await DuckDBInstance.create(path);
  const connection = await instance.connect();
  try {
    return await use(connection);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

const createCorpus = (connection, rows) =>
  connection.run(
    `CREATE TABLE corpus AS SELECT unnest(from_json($1, '[${JSON.stringify(COLUMNS)}]'), max_depth := 2)`,
    [JSON.stringify(rows)],
  );

export async function pythonParquet(rows) {
  const path = join(scratch(), "corpus.parquet");
  await inDuckDb(":memory:", async (connection) => {
    await createCorpus(connection, rows);
    await connection.run("COPY corpus TO $1", [path]);
  });
  return path;
}

/**
 * Creates a workspace like the Python tool's. `log` holds [state, round, time], `sql` alters the database,
 * and `unsaved` is SQL whose effect is only in the write-ahead log, as after a killed run.
 */
export async function pythonWorkspace(rows, { log = [], sql = "SELECT 1", unsaved = "SELECT 1" } = {}) {
  const manifest = {
    name: "Fens",
    created_at: "2025-03-01T08:00:00+00:00",
    bib2graph_version: "0.13.0",
    schema_version: "1",
  };
  const root = scratch({ "workspace.json": JSON.stringify(manifest) });
  put(root, "networks/author_collab/network.graphml", "built by Python");
  put(root, "exports/author_collab/network.graphml", "exported by Python");
  const draft = join(scratch(), "library.duckdb");
  await inDuckDb(draft, async (connection) => {
    await createCorpus(connection, rows);
    await connection.run("CREATE TABLE loop_state_log (state VARCHAR, round INTEGER, recorded_at TIMESTAMPTZ)");
    for (const entry of log) await connection.run("INSERT INTO loop_state_log VALUES ($1, $2, $3)", entry);
    await connection.run(`${sql}; CHECKPOINT; ${unsaved}`);
    copyFileSync(draft, join(root, "library.duckdb"));
    if (unsaved !== "SELECT 1") copyFileSync(`${draft}.wal`, join(root, "library.duckdb.wal"));
  });
  return new Review(root);
}
