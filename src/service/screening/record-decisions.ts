import * as z from "zod";
import { dataError } from "../../domain/common/errors.js";
import { proposalId } from "../../domain/screening/proposal.js";
import type { PlannedDecision } from "../../domain/screening/stages.js";
import type { Commit } from "../pipeline/command.js";
import { actor, toggle } from "../pipeline/flags.js";

export const actorFlags = {
  by: actor().optional(),
  propose: toggle("Store the decisions as a proposal, for someone to approve, and change no paper"),
};

export const decisionResult = z.object({
  changed_count: z.int().describe("Papers that this call changed; the others already stood so, or were only proposed"),
  proposal: z
    .object({ id: z.string().nullable().describe("Null in a preview"), decisions: z.int().describe("How many") })
    .optional(),
});
export type DecisionResult = z.output<typeof decisionResult>;

type Signature = { actor: string | null; source: string; proposer: string | null };

/** Records the rulings that change something, and counts them. Without `commit`, it only counts. */
export async function recordDecisions(
  rulings: readonly PlannedDecision[],
  signature: Signature,
  commit?: Commit,
): Promise<number> {
  const changes = rulings.filter((ruling) => ruling.changes);
  await commit?.library.screening.addDecisions(
    changes.map(({ key, status, stage, reason, note }) => ({
      paper: key,
      status,
      stage,
      reason,
      note,
      decided_at: commit.runInfo.at,
      ...signature,
    })),
    commit.runInfo.run,
  );
  return changes.length;
}

/** Records a command's rulings, or with `--propose` stores them for approval. Without `commit`, it is a preview. */
export async function recordOrPropose(
  rulings: readonly PlannedDecision[],
  call: { command: string; source: string; by?: string; propose?: boolean },
  commit?: Commit,
): Promise<DecisionResult> {
  const { command, source, by = null, propose } = call;
  if (!propose) return { changed_count: await recordDecisions(rulings, { actor: by, source, proposer: null }, commit) };
  if (rulings.length === 0) {
    throw dataError(
      "There is nothing to propose: every row is undecided, in conflict or names no paper of the library.",
    );
  }
  if (!commit) return { changed_count: 0, proposal: { id: null, decisions: rulings.length } };
  const id = proposalId(commit.runInfo.run, rulings);
  await commit.library.screening.addProposal({ id, command, proposed_by: by }, rulings, commit.runInfo);
  return { changed_count: 0, proposal: { id, decisions: rulings.length } };
}
