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
  changed_count: z
    .int()
    .describe("Papers that this call changed; the others already had that decision, or were only proposed"),
  proposal: z
    .object({ id: z.string().nullable().describe("Null in a preview"), decisions: z.int().describe("How many") })
    .optional(),
});
export type DecisionResult = z.output<typeof decisionResult>;

/** Who made a batch of decisions and how. It is stored with each of them. */
type Attribution = { actor: string | null; source: string; proposer: string | null };

/** Stores the decisions that change a paper, and returns how many there are. Without `commit`, it only counts. */
export async function recordDecisions(
  decisions: readonly PlannedDecision[],
  attribution: Attribution,
  commit?: Commit,
): Promise<number> {
  const changes = decisions.filter((decision) => decision.changes);
  await commit?.library.screening.addDecisions(
    changes.map(({ key, status, stage, reason, note }) => ({
      paper: key,
      status,
      stage,
      reason,
      note,
      decided_at: commit.runInfo.at,
      ...attribution,
    })),
    commit.runInfo.run,
  );
  return changes.length;
}

/** Stores a command's decisions, or with `--propose` stores them as a proposal. Without `commit`, it is a preview. */
export async function recordOrPropose(
  decisions: readonly PlannedDecision[],
  call: { command: string; source: string; by?: string; propose?: boolean },
  commit?: Commit,
): Promise<DecisionResult> {
  const { command, source, by = null, propose } = call;
  if (!propose)
    return { changed_count: await recordDecisions(decisions, { actor: by, source, proposer: null }, commit) };
  if (decisions.length === 0) {
    throw dataError(
      "There is nothing to propose: every row is undecided, in conflict or names no paper of the library.",
    );
  }
  if (!commit) return { changed_count: 0, proposal: { id: null, decisions: decisions.length } };
  const id = proposalId(commit.runInfo.run, decisions);
  await commit.library.screening.addProposal({ id, command, proposed_by: by }, decisions, commit.runInfo);
  return { changed_count: 0, proposal: { id, decisions: decisions.length } };
}
