import { type Decision, STAGES, type Stage } from "../../domain/records/decision.js";
import { FILTER_SOURCE } from "../../domain/screening/filters.js";
import type { ScreeningState } from "../../domain/screening/stages.js";
import type { DecisionWriter } from "../../service/screening/ports.js";
import { among, type Sql } from "../database/sql.js";

const FIELDS = ["status", "stage", "reason", "note", "actor", "source", "proposer", "decided_at"] as const;

/** The `ScreeningState` of the papers that meet `condition`, with a column for each stage in place of `lastRunAt`. */
export const screeningStateQuery = (condition = "true"): string => `
  SELECT paper AS key, id, curation_status AS status, coalesce(stage, 'screening') AS stage, revision, reason, note, actor,
    coalesce(starts_with(source, '${FILTER_SOURCE}'), false) AS automatic,
    ${STAGES.map((stage) => `coalesce(${stage}, 0) AS ${stage}`).join()}
  FROM papers
  LEFT JOIN (SELECT DISTINCT decision, reason, note, actor, source FROM decisions) USING (decision)
  LEFT JOIN (
    SELECT paper, ${STAGES.map((stage) => `max(run) FILTER (stage = '${stage}') AS ${stage}`).join()}
    FROM decisions JOIN members USING (record) WHERE ${condition} GROUP BY paper) USING (paper)
  WHERE ${condition}`;

export const createDecisionStore = (sql: Sql): DecisionWriter => ({
  history: (paper) =>
    sql.rows<Decision>(
      `SELECT DISTINCT ON (decision) ${FIELDS.join()} FROM decisions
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
        lastRunAt: { screening, retrieval, fulltext },
      };
    };
  },

  async addDecisions(decisions, run) {
    if (decisions.length === 0) return;
    const first = await sql.value("SELECT coalesce(max(decision), 0) + 1 FROM decisions");
    await sql.stage(
      "decided",
      `decision INTEGER, paper INTEGER, ${FIELDS.map((field) => `${field} VARCHAR`).join()}`,
      (row) => {
        for (const [at, decision] of decisions.entries())
          row(first + at, decision.paper, ...FIELDS.map((field) => decision[field]));
      },
    );
    await sql.run(
      `INSERT INTO decisions BY NAME
       SELECT decision, record, ${FIELDS.join()}, $1 AS run FROM decided JOIN members USING (paper) ORDER BY decision, record`,
      run,
    );
    await sql.run(
      `UPDATE papers SET curation_status = latest.status, stage = latest.stage, revision = $1, decision = latest.decision
       FROM (SELECT DISTINCT ON (paper) * FROM decided ORDER BY decision DESC) latest WHERE papers.paper = latest.paper`,
      run,
    );
  },
});
