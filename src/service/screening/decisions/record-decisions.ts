// Stores what a command has planned: votes and decisions, or a proposal of them.
import * as z from "zod";
import { sumBy } from "../../../domain/common/collections.js";
import { dataError } from "../../../domain/common/errors.js";
import { WHERE_SOURCE } from "../../../domain/records/decision.js";
import type { PlannedVotes } from "../../../domain/screening/plan-votes.js";
import { createProposalId, type ProposedDecision } from "../../../domain/screening/proposal.js";
import type { PlannedDecision } from "../../../domain/screening/stages.js";
import type { Commit } from "../../pipeline/command.js";
import { actor, toggle } from "../../pipeline/flags.js";
import type { NewDecision, NewVote } from "../ports.js";

export const actorFlags = {
  by: actor().optional(),
  propose: toggle("Store the decisions as a proposal, for someone to approve, and change no paper"),
};

export const finalFlag = toggle("Decide outright, as a ruling that later votes do not change");

export const voteCounts = z
  .object({
    cast: z.int().describe("Votes that were new; the others repeated the person's standing vote"),
    decided: z.int(),
    waiting: z.int(),
    conflicts: z.int(),
  })
  .optional()
  .describe("If the call voted: how many of its papers are now decided, waiting for more votes, or in conflict");

export const decisionResult = z.object({
  changed_count: z
    .int()
    .describe("Papers that this call changed; the others already had that decision, or were only proposed or voted on"),
  votes: voteCounts,
  proposal: z
    .object({ id: z.string().nullable().describe("Null in a preview"), decisions: z.int().describe("How many") })
    .optional(),
});
export type DecisionResult = z.output<typeof decisionResult>;

/** What a call does to one paper. */
export type PlannedChange = PlannedDecision | PlannedVotes;

export const isVoting = (planned: PlannedChange): planned is PlannedVotes => "votes" in planned;

/** How many papers get this decision, or this choice from all who vote on them in the call. */
export const countPapersGiven = (status: ProposedDecision["status"], planned: readonly PlannedChange[]): number =>
  planned.filter((one) => (isVoting(one) ? one.votes.every(({ choice }) => choice === status) : one.status === status))
    .length;

/** Who made a batch of decisions and how. It is stored with each of them, unless the decision names its own. */
type Attribution = { actor: string | null; source: string; proposer: string | null };

function listEntries(planned: PlannedChange, attribution: Attribution, at: string): (NewVote | NewDecision)[] {
  const toDecision = (decision: PlannedDecision | undefined, own: Partial<Attribution> = {}): NewDecision[] =>
    decision?.changes
      ? [
          {
            ...attribution,
            ...decision,
            ...own,
            source: decision.source ?? attribution.source,
            paper: decision.key,
            decided_at: at,
          },
        ]
      : [];
  if (!isVoting(planned)) return toDecision(planned);
  const { key, stage, reset, newVotes, decision } = planned;
  return [
    ...toDecision(reset, { actor: planned.votes[0].voter }),
    ...newVotes.map((vote) => ({ ...vote, paper: key, stage, voted_at: at })),
    ...toDecision(decision, { proposer: null }),
  ];
}

function countVotes(planned: readonly PlannedVotes[]): DecisionResult["votes"] {
  if (planned.length === 0) return undefined;
  const count = (outcome: PlannedVotes["outcome"]): number => planned.filter((one) => one.outcome === outcome).length;
  return {
    cast: sumBy(planned, ({ newVotes }) => newVotes.length),
    decided: count("decided"),
    waiting: count("waiting"),
    conflicts: count("conflict"),
  };
}

/** Stores the new votes and the decisions that change a paper. Without `commit`, it only counts them. */
export async function recordDecisions(
  planned: readonly PlannedChange[],
  attribution: Attribution,
  commit?: Commit,
): Promise<Omit<DecisionResult, "proposal">> {
  const entries = planned.flatMap((one) => listEntries(one, attribution, commit?.runInfo.at ?? ""));
  await commit?.library.screening.addDecisions(entries, commit.runInfo.run);
  return {
    changed_count: entries.filter((entry) => "status" in entry).length,
    votes: countVotes(planned.filter(isVoting)),
  };
}

function toProposed(planned: PlannedChange): Omit<ProposedDecision, "by_where">[] {
  if (!isVoting(planned)) return [{ ...planned, voter: planned.actor ?? null, is_final: planned.isFinal ?? null }];
  const { id, revision, stage } = planned;
  return planned.votes.map(({ choice, reason, note, voter }) => {
    return { id, revision, stage, status: choice, reason, note, voter, is_final: null, changes: true };
  });
}

/** Stores what a command planned, or with `--propose` stores it as a proposal. Without `commit`, it is a preview. */
export async function recordOrPropose(
  planned: readonly PlannedChange[],
  call: { command: string; source: string; by?: string; propose?: boolean },
  commit?: Commit,
): Promise<DecisionResult> {
  const { command, source, by = null, propose } = call;
  if (!propose) return recordDecisions(planned, { actor: by, source, proposer: null }, commit);
  const decisions = planned.flatMap(toProposed).map((decision) => ({ ...decision, by_where: source === WHERE_SOURCE }));
  if (decisions.length === 0) {
    throw dataError(
      source === WHERE_SOURCE
        ? "There is nothing to propose: --where chose no paper."
        : "There is nothing to propose: every row is undecided, in conflict or names no paper of the library.",
    );
  }
  if (!commit) return { changed_count: 0, proposal: { id: null, decisions: decisions.length } };
  const id = createProposalId(commit.runInfo.run, decisions);
  await commit.library.screening.addProposal({ id, command, proposed_by: by }, decisions, commit.runInfo);
  return { changed_count: 0, proposal: { id, decisions: decisions.length } };
}
