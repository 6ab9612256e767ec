import { STAGES, type Stage } from "../../domain/records/decision.js";
import type { ScreeningState } from "../../domain/screening/stages.js";
import type { DecisionWriter, NewDecision, NewVote, StoredDecision } from "../../service/screening/ports.js";
import { among, type Sql } from "../database/sql.js";
import { IS_AUTOMATIC } from "./conditions.js";

const FIELDS = ["status", "stage", "reason", "note", "actor", "source", "proposer", "decided_at"] as const;

/** The `ScreeningState` of the papers that meet `condition`, with a column for each stage in place of `lastRunAt`. */
export const screeningStateQuery = (condition = "true"): string => `
  SELECT paper AS key, id, curation_status AS status, coalesce(stage, 'screening') AS stage, revision, reason, note, actor,
    coalesce(${IS_AUTOMATIC}, false) AS automatic, coalesce(reset_run, 0) AS lastResetAt,
    ${STAGES.map((stage) => `coalesce(${stage}, 0) AS ${stage}`).join()}
  FROM papers
  LEFT JOIN (SELECT DISTINCT decision, reason, note, actor, source FROM decisions) USING (decision)
  LEFT JOIN (
    SELECT paper, max(run) FILTER (status = 'candidate') AS reset_run,
      ${STAGES.map((stage) => `max(run) FILTER (stage = '${stage}') AS ${stage}`).join()}
    FROM decisions JOIN members USING (record) WHERE ${condition} GROUP BY paper) USING (paper)
  WHERE ${condition}`;

const VOTE_FIELDS = ["choice", "stage", "reason", "note", "voter", "source", "voted_at"] as const;

const listTextColumns = (fields: readonly string[]): string => fields.map((field) => `${field} VARCHAR`).join();

type Numbered<Entry> = { number: number; entry: Entry };

async function insertVotes(sql: Sql, votes: readonly Numbered<NewVote>[], run: number): Promise<void> {
  await sql.stage("voted", `vote INTEGER, paper INTEGER, ${listTextColumns(VOTE_FIELDS)}`, (row) => {
    for (const { number, entry } of votes) row(number, entry.paper, ...VOTE_FIELDS.map((field) => entry[field]));
  });
  await sql.insert(
    "votes BY NAME",
    `SELECT vote, record, ${VOTE_FIELDS.join()}, $1 AS run FROM voted JOIN members USING (paper) ORDER BY vote, record`,
    run,
  );
}

/** Makes the papers of the staged decisions that have `keeps_status` keep the decision that they have. */
async function keepCurrentDecisions(sql: Sql, run: number): Promise<void> {
  await sql.insert(
    "kept_decisions",
    `SELECT (SELECT coalesce(max(kept), 0) FROM kept_decisions) + row_number() OVER (ORDER BY decided.decision),
       papers.decision, record, decided.decision, $1
     FROM decided JOIN papers USING (paper) JOIN members USING (paper) WHERE keeps_status`,
    run,
  );
  await sql.run("UPDATE papers SET revision = $1 WHERE paper IN (SELECT paper FROM decided WHERE keeps_status)", run);
}

async function insertDecisions(sql: Sql, decisions: readonly Numbered<NewDecision>[], run: number): Promise<void> {
  const marks = "is_final BOOLEAN, by_votes BOOLEAN, keeps_status BOOLEAN";
  await sql.stage("decided", `decision INTEGER, paper INTEGER, ${marks}, ${listTextColumns(FIELDS)}`, (row) => {
    for (const { number, entry } of decisions) {
      const { paper, isFinal, byVotes, keepsStatus = false } = entry;
      row(number, paper, isFinal, byVotes, keepsStatus, ...FIELDS.map((field) => entry[field]));
    }
  });
  await sql.insert(
    "decisions BY NAME",
    `SELECT decision, record, is_final, by_votes, ${FIELDS.join()}, $1 AS run
     FROM decided JOIN members USING (paper) ORDER BY decision, record`,
    run,
  );
  if (decisions.some(({ entry }) => entry.keepsStatus)) await keepCurrentDecisions(sql, run);
  await sql.run(
    `UPDATE papers SET curation_status = latest.status, stage = latest.stage, revision = $1, decision = latest.decision
     FROM (SELECT DISTINCT ON (paper) * FROM decided WHERE NOT keeps_status ORDER BY decision DESC) latest
     WHERE papers.paper = latest.paper`,
    run,
  );
}

async function addDecisions(sql: Sql, entries: readonly (NewDecision | NewVote)[], run: number): Promise<void> {
  if (entries.length === 0) return;
  const last = await sql.value(
    "SELECT greatest((SELECT max(decision) FROM decisions), (SELECT max(vote) FROM votes), 0)",
  );
  const [votes, decisions]: [Numbered<NewVote>[], Numbered<NewDecision>[]] = [[], []];
  for (const [at, entry] of entries.entries()) {
    if ("choice" in entry) votes.push({ number: last + 1 + at, entry });
    else decisions.push({ number: last + 1 + at, entry });
  }
  if (votes.length > 0) await insertVotes(sql, votes, run);
  if (decisions.length > 0) await insertDecisions(sql, decisions, run);
}

export const createDecisionStore = (sql: Sql): DecisionWriter => ({
  history: (paper) =>
    sql.rows<StoredDecision>(
      `SELECT DISTINCT ON (decision) decision AS number, ${FIELDS.join()}, is_final FROM decisions
       WHERE record IN (SELECT record FROM members WHERE paper = $1) ORDER BY decision`,
      paper,
    ),

  async states(papers) {
    const rows = await sql.rows<Omit<ScreeningState, "lastRunAt"> & Record<Stage, number>>(
      screeningStateQuery(papers && among("paper", papers)),
    );
    const byKey = new Map(rows.map((row) => [row.key, row]));
    return (paper) => {
      const row = byKey.get(paper);
      if (!row) throw new Error(`The screening state of paper ${paper} was not read`);
      const { key, id, status, stage, reason, note, revision, actor, automatic, screening, retrieval, fulltext } = row;
      return {
        key,
        id,
        status,
        stage,
        reason,
        note,
        revision,
        actor,
        automatic,
        lastResetAt: row.lastResetAt,
        lastRunAt: { screening, retrieval, fulltext },
      };
    };
  },

  addDecisions: (entries, run) => addDecisions(sql, entries, run),
});
