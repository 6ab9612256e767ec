// Updates the columns of `papers` that follow from decisions and searches rather than from the records.
import { SEED_KINDS } from "../../domain/records/search.js";
import type { Sql } from "../database/sql.js";
import { selectCurrentDecisions } from "../screening/current-decisions.js";

/** For each paper, whether `seed` found it, and the first round in which any search did. */
export const ARRIVALS = `
  SELECT paper, bool_or(kind IN (${SEED_KINDS.map((kind) => `'${kind}'`).join()})) AS is_seed, min(round) AS round
  FROM sightings JOIN searches USING (search) JOIN members USING (record) GROUP BY paper`;

/** Gives the papers that were just written their status, stage and revision. */
export async function refreshStatus(sql: Sql): Promise<void> {
  await sql.run(`
    UPDATE papers SET curation_status = now.status, stage = now.stage, revision = now.revision, decision = now.decision
    FROM (${selectCurrentDecisions("(FROM members WHERE paper IN (SELECT paper FROM papers WHERE decision IS NULL))")}) now
    WHERE papers.paper = now.paper`);
}

export async function refreshArrivals(sql: Sql): Promise<void> {
  await sql.run(`
    UPDATE papers SET is_seed = arrival.is_seed, round = arrival.round
    FROM (${ARRIVALS}) arrival
    WHERE papers.paper = arrival.paper AND (papers.is_seed <> arrival.is_seed OR papers.round <> arrival.round)`);
}
