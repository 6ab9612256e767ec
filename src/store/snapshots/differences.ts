import type { DecisionChange, Differences, PaperStanding } from "../../service/ports/snapshots.js";
import { parquetAt } from "../parquet.js";
import type { Sql } from "../sql.js";
import { runOnTable } from "./restore.js";

const COMPARED = {
  papers: "paper, id, digest, title, year, curation_status AS status, stage",
  members: "record, paper",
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

const PAIRED = "pairs JOIN a_papers earlier ON earlier.paper = a JOIN b_papers later ON later.paper = b";

/** A paper whose id changed, as when it gained a DOI or was merged, is still the same paper. */
export async function differences(sql: Sql, from: string | undefined, to: string | undefined): Promise<Differences> {
  await loadSide(sql, "a", from);
  await loadSide(sql, "b", to);
  await sql.run(`
    CREATE OR REPLACE TEMP TABLE pairs AS
    SELECT a_papers.paper AS a, b_papers.paper AS b FROM a_papers JOIN b_papers USING (id)
    UNION BY NAME ${renamed("a", "b")} UNION BY NAME ${renamed("b", "a")}`);
  return {
    added: await sql.rows<PaperStanding>(unpaired("b")),
    removed: await sql.rows<PaperStanding>(unpaired("a")),
    decisions_changed: await sql.rows<DecisionChange>(`
      SELECT DISTINCT later.id, later.title, earlier.status AS "from", later.status AS "to",
        earlier.stage AS from_stage, later.stage AS to_stage
      FROM ${PAIRED}
      WHERE earlier.status <> later.status OR (later.status <> 'candidate' AND earlier.stage <> later.stage) ORDER BY ALL`),
    updated: await sql.value(`SELECT count(DISTINCT b) FROM ${PAIRED} WHERE earlier.digest <> later.digest`),
  };
}
