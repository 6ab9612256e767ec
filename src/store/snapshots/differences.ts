import type {
  DecisionChange,
  DifferenceCounts,
  Differences,
  PaperParts,
  PaperStatus,
} from "../../service/snapshots/ports.js";
import { parquetAt } from "../database/parquet.js";
import type { Sql } from "../database/sql.js";
import { runOnTable } from "./restore.js";

const COMPARED = {
  papers: "paper, id, digest, title, year, curation_status AS status, stage",
  members: "record, paper",
  records: "record, digest",
  former_ids: "id, record",
};

async function loadSide(sql: Sql, side: "a" | "b", folder: string | undefined): Promise<void> {
  for (const [table, columns] of Object.entries(COMPARED)) {
    const select = `CREATE OR REPLACE TEMP TABLE ${side}_${table} AS SELECT ${columns} FROM`;
    await (folder === undefined
      ? sql.run(`${select} ${table}`)
      : runOnTable(sql, folder, table, `${select} ${parquetAt("$1")}`));
  }
}

/** The papers of one side whose id the other side has only as a former id, with the paper that it names there. */
const renamed = (side: string, other: string): string => `
  SELECT ${side}_papers.paper AS ${side}, ${other}_members.paper AS ${other}
  FROM ${side}_papers ANTI JOIN ${other}_papers USING (id) JOIN ${other}_former_ids USING (id) JOIN ${other}_members USING (record)`;

const unpaired = (side: string): string =>
  `SELECT id, title, year, status FROM ${side}_papers WHERE paper NOT IN (SELECT ${side} FROM pairs) ORDER BY id`;

const SHARING_A_RECORD = `
  SELECT a_members.paper AS a, b_members.paper AS b FROM a_records JOIN b_records USING (digest)
  JOIN a_members ON a_members.record = a_records.record JOIN b_members ON b_members.record = b_records.record`;

/** Stored before any comparison, or the planner may join the two sides on their status alone. */
const PAIRED = `
  CREATE OR REPLACE TEMP TABLE paired AS
  SELECT a, b, earlier, later FROM pairs JOIN a_papers earlier ON earlier.paper = a JOIN b_papers later ON later.paper = b`;

/** The papers of one side that are several papers on the other. */
const severalIn = (whole: "earlier" | "later", parts: "earlier" | "later"): string => `
  SELECT ${whole}.id, ${whole}.title, to_json(list_sort(list(${parts}.id)))::VARCHAR AS ids
  FROM paired GROUP BY 1, 2 HAVING count(*) > 1 ORDER BY 1`;

const SAME_DECISION =
  "earlier.status = later.status AND coalesce(earlier.stage, 'screening') = coalesce(later.stage, 'screening')";

/** An undecided paper that was merged into a decided one has had no decision of its own. */
const CHANGED_DECISIONS = `
  SELECT DISTINCT ON (later.id) later.id, later.title, earlier.status AS "from", later.status AS "to",
    earlier.stage AS from_stage, later.stage AS to_stage
  FROM paired
  WHERE NOT (${SAME_DECISION}) AND (earlier.status <> 'candidate' OR b NOT IN (SELECT b FROM paired WHERE ${SAME_DECISION}))
  ORDER BY later.id, earlier.status = 'candidate', earlier.id`;

const UPDATED = `
  SELECT count(*) FROM (
    SELECT b FROM paired
    QUALIFY count(*) OVER (PARTITION BY a) + count(*) OVER (PARTITION BY b) = 2 AND earlier.digest <> later.digest)`;

/**
 * Loads both sides, as `a_papers`, `b_papers` and so on, and fills `paired`. Two papers are the same where they share an
 * id, present or former, or a record. A side without a folder is the library.
 */
export async function pairPapers(sql: Sql, from: string | undefined, to: string | undefined): Promise<void> {
  await loadSide(sql, "a", from);
  await loadSide(sql, "b", to);
  await sql.run(`
    CREATE OR REPLACE TEMP TABLE pairs AS
    SELECT a_papers.paper AS a, b_papers.paper AS b FROM a_papers JOIN b_papers USING (id)
    UNION BY NAME ${renamed("a", "b")} UNION BY NAME ${renamed("b", "a")} UNION BY NAME ${SHARING_A_RECORD};
    ${PAIRED}`);
}

export async function differences(sql: Sql, from: string | undefined, to: string | undefined): Promise<Differences> {
  await pairPapers(sql, from, to);
  const withParts = async (query: string): Promise<PaperParts[]> =>
    (await sql.rows<Omit<PaperParts, "ids"> & { ids: string }>(query)).map((row) => ({
      ...row,
      ids: JSON.parse(row.ids),
    }));
  return {
    added: await sql.rows<PaperStatus>(unpaired("b")),
    removed: await sql.rows<PaperStatus>(unpaired("a")),
    merged: await withParts(severalIn("later", "earlier")),
    split: await withParts(severalIn("earlier", "later")),
    decisions_changed: await sql.rows<DecisionChange>(CHANGED_DECISIONS),
    updated: await sql.value(UPDATED),
  };
}

/** The lengths of the lists of `differences` from the library to a snapshot, without reading the lists. */
export async function countDifferences(sql: Sql, to: string): Promise<DifferenceCounts> {
  await pairPapers(sql, undefined, to);
  const count = (query: string): Promise<number> => sql.value(`SELECT count(*) FROM (${query})`);
  return {
    added: await count(unpaired("b")),
    removed: await count(unpaired("a")),
    merged: await count(severalIn("later", "earlier")),
    split: await count(severalIn("earlier", "later")),
    decisions_changed: await count(CHANGED_DECISIONS),
  };
}
