import type { Decision } from "../domain/decision.js";
import type { DecisionWriter } from "../service/ports/decisions.js";
import type { Sql } from "./sql.js";
import { refreshStatus } from "./standing.js";

const FIELDS = ["status", "stage", "reason", "note", "actor", "source", "proposer", "decided_at"] as const;

export const decisionsOn = (sql: Sql): DecisionWriter => ({
  history: (paper) =>
    sql.rows<Decision>(
      `SELECT DISTINCT ON (decision) ${FIELDS.join()} FROM decisions
       WHERE record IN (SELECT record FROM members WHERE paper = $1) ORDER BY decision`,
      paper,
    ),

  async add(decisions, run) {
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
      `INSERT INTO decisions SELECT decision, record, ${FIELDS.join()}, $1 FROM decided JOIN members USING (paper) ORDER BY decision, record`,
      run,
    );
    await refreshStatus(sql);
  },
});
