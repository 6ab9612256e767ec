import type { ProposedDecision } from "../../domain/screening/proposal.js";
import type { Proposal, ProposalWriter } from "../../service/screening/ports.js";
import type { Sql } from "../database/sql.js";

const FIELDS = [
  "id",
  "revision",
  "status",
  "stage",
  "reason",
  "note",
  "changes",
  "voter",
  "is_final",
  "by_where",
] as const;

/** Proposed decisions, and their approval or denial. */
export const createProposalStore = (sql: Sql): ProposalWriter => ({
  proposals: () =>
    sql.rows<Proposal>(`
      SELECT proposal AS id, coalesce(outcome, 'pending') AS status, command, proposer AS proposed_by, proposed_at,
        sizes.* EXCLUDE (proposal), actor AS settled_by, claimed_at AS settled_at
      FROM proposals LEFT JOIN claims USING (proposal) JOIN (
        SELECT proposal, count(*) AS decisions, count_if(status = 'accepted') AS accept,
          count_if(status = 'rejected') AS reject, count_if(status = 'candidate') AS "reset"
        FROM proposed_decisions GROUP BY proposal) sizes USING (proposal)
      ORDER BY proposals.run, id`),

  countPendingProposals: () => sql.value("SELECT (SELECT count(*) FROM proposals) - (SELECT count(*) FROM claims)"),

  proposedDecisions: (proposal) =>
    sql.rows<ProposedDecision>(
      `SELECT ${FIELDS.join()} FROM proposed_decisions WHERE proposal = $1 ORDER BY rowid`,
      proposal,
    ),

  async addProposal({ id, command, proposed_by }, decisions, { at, run }) {
    await sql.append("proposals", (row) => row(id, command, proposed_by, at, run));
    await sql.append("proposed_decisions", (row) => {
      for (const decision of decisions) row(id, ...FIELDS.map((field) => decision[field]));
    });
  },

  closeProposals: (proposals, outcome, actor, { at, run }) =>
    sql.append("claims", (row) => {
      for (const id of proposals) row(id, outcome, actor, at, run);
    }),
});
