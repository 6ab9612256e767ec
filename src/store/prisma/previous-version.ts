// Compares the library with the snapshot of a review's previous version, for the diagram of an update.
import type { PreviousReview } from "../../service/prisma/ports.js";
import { parquetAt } from "../database/parquet.js";
import type { Sql } from "../database/sql.js";
import { pairPapers } from "../snapshots/differences.js";
import { readManifest, tableFile } from "../snapshots/manifest.js";
import { runOnTable } from "../snapshots/restore.js";

/** A snapshot of format 1 has no links and no protocol. */
async function loadTables(sql: Sql, folder: string): Promise<void> {
  const { files } = readManifest(folder);
  for (const table of ["searches", "sightings", "study_links", "protocols"]) {
    const create = `CREATE OR REPLACE TEMP TABLE a_${table} AS FROM`;
    await (tableFile(table) in files
      ? runOnTable(sql, folder, table, `${create} ${parquetAt("$1")}`)
      : sql.run(`${create} ${table} LIMIT 0`));
  }
}

/**
 * `previous_papers` are those that the previous version finished with: it included them, or it rejected them and they
 * are still rejected. `previous_hits` are the hits of its searches. A snapshot of another workspace shares no search.
 */
const COMPARE = `
  CREATE OR REPLACE TEMP TABLE a_included AS
  SELECT paper FROM a_papers WHERE status = 'accepted' AND (stage = 'fulltext' OR NOT EXISTS (FROM a_papers WHERE stage = 'fulltext'));
  CREATE OR REPLACE TEMP TABLE previous_papers AS
  SELECT DISTINCT b AS paper FROM paired WHERE a IN (FROM a_included) OR earlier.status = 'rejected' AND later.status = 'rejected';
  CREATE OR REPLACE TEMP TABLE previous_searches AS SELECT search FROM searches SEMI JOIN a_searches USING (search, stored_at);
  CREATE OR REPLACE TEMP TABLE previous_hits AS FROM a_sightings SEMI JOIN previous_searches USING (search)`;

const COUNT_INCLUDED = `
  WITH latest AS (SELECT DISTINCT ON (paper) paper, study FROM a_study_links JOIN a_members USING (record) ORDER BY entry DESC)
  SELECT count(*) AS reports,
    if(EXISTS (FROM a_protocols) OR EXISTS (FROM latest WHERE study IS NOT NULL), count(DISTINCT coalesce(-study, paper)), NULL) AS studies
  FROM a_included LEFT JOIN latest USING (paper)`;

const NEW_SEARCHES = `
  SELECT search, count(record) AS records
  FROM searches LEFT JOIN (FROM sightings ANTI JOIN previous_hits USING (search, position, record)) USING (search)
  GROUP BY search HAVING count(record) > 0 OR search NOT IN (FROM previous_searches)`;

/** Leaves the temporary tables `previous_papers` and `previous_hits` for the counts. */
export async function compareWithPrevious(sql: Sql, folder: string): Promise<PreviousReview> {
  await pairPapers(sql, folder, undefined);
  await loadTables(sql, folder);
  await sql.run(COMPARE);
  const [counts] = await sql.rows<{ reports: number; studies: number | null }>(COUNT_INCLUDED);
  return {
    ...counts,
    papers: await sql.column("SELECT DISTINCT b FROM paired WHERE a IN (FROM a_included)"),
    reopened: await sql.value("SELECT count(DISTINCT b) FROM paired WHERE b NOT IN (FROM previous_papers)"),
    searches: await sql.rows(NEW_SEARCHES),
  };
}
