import { SEED_KINDS } from "../../domain/records/search.js";
import type { Sql } from "../database/sql.js";

/** Each decided paper's latest decision. */
export const LATEST_DECISIONS = `
  SELECT paper, arg_max(status, decision) AS status, arg_max(stage, decision) AS stage, arg_max(run, decision) AS run
  FROM decisions JOIN members USING (record) GROUP BY paper`;

/** How each paper arrived. */
export const ARRIVALS = `
  SELECT paper, bool_or(kind IN (${SEED_KINDS.map((kind) => `'${kind}'`).join()})) AS is_seed, min(round) AS round
  FROM sightings JOIN searches USING (search) JOIN members USING (record) GROUP BY paper`;

/** Brings each paper's status, stage and revision in line with the decisions on its records. */
export async function refreshStatus(sql: Sql): Promise<void> {
  await sql.run(`
    UPDATE papers SET curation_status = latest.status, stage = latest.stage, revision = latest.run
    FROM (${LATEST_DECISIONS}) latest
    WHERE papers.paper = latest.paper
      AND (papers.revision <> latest.run OR papers.curation_status <> latest.status OR papers.stage IS DISTINCT FROM latest.stage)`);
}

/** Brings each paper's `is_seed` and round in line with the searches that found its records. */
export async function refreshArrivals(sql: Sql): Promise<void> {
  await sql.run(`
    UPDATE papers SET is_seed = arrival.is_seed, round = arrival.round
    FROM (${ARRIVALS}) arrival
    WHERE papers.paper = arrival.paper AND (papers.is_seed <> arrival.is_seed OR papers.round <> arrival.round)`);
}
