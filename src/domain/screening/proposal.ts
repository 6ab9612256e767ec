// Proposals are decisions that wait for approval. This file compares several of them and measures their agreement.

import { distinct, sumBy } from "../common/collections.js";
import { sha256 } from "../common/hash.js";
import { compareText } from "../common/text.js";
import type { Stage, Status } from "../records/decision.js";
import { cohensKappa } from "./agreement.js";
import { hasSeveralScreeners, type Protocol } from "./protocol.js";
import { joinNotes } from "./reasons.js";
import { describeDecision } from "./stages.js";

export const PROPOSAL_STATUSES = ["pending", "approved", "denied"] as const;
export type ProposalStatus = (typeof PROPOSAL_STATUSES)[number];

export type ProposedDecision = {
  id: string;
  /** The paper's revision when the proposal was made. */
  revision: number;
  status: Status | "maybe";
  stage: Stage;
  reason: string | null;
  note: string | null;
  changes: boolean;
  /** Whose vote or decision it is, where that is known. A sheet may name others than the proposer. */
  voter: string | null;
  is_final: boolean | null;
  /** Whether `--where` chose the paper, which was then not read. */
  by_where: boolean | null;
};

/** Whether approval casts this as a vote. Otherwise it is a decision, a ruling or a reset. */
export const isProposedVote = ({ status, stage, is_final }: ProposedDecision, protocol: Protocol): boolean =>
  status === "maybe" || (status !== "candidate" && !is_final && hasSeveralScreeners(protocol, stage));

/**
 * Builds an id from the run number, which is unique in a workspace, and a hash of the decisions, which keeps ids
 * distinct when a restore brings in another workspace's proposals.
 */
export const proposalId = (run: number, decisions: readonly ProposedDecision[]): string =>
  `p${run}-${sha256(decisions.map((decision) => `${decision.id} ${describeDecision(decision)}`).join()).slice(0, 6)}`;

/** Each proposal's decision on one paper, in the order of the proposals. `undefined` where a proposal has none. */
export type Votes<Decision> = { id: string; votes: (Decision | undefined)[] };

/** Collects the votes for every paper that any of the proposals decides, sorted by paper id. */
export function collectVotes<Decision extends ProposedDecision>(proposals: readonly Decision[][]): Votes<Decision>[] {
  const papers = new Map<string, Votes<Decision>>();
  for (const [at, decisions] of proposals.entries()) {
    for (const decision of decisions) {
      const paper = papers.get(decision.id) ?? { id: decision.id, votes: proposals.map(() => undefined) };
      paper.votes[at] = decision;
      papers.set(decision.id, paper);
    }
  }
  return [...papers.values()].sort((a, b) => compareText(a.id, b.id));
}

export const isUnanimous = ({ votes }: Votes<ProposedDecision>): boolean =>
  votes.every((vote) => vote !== undefined && vote.status === votes[0]?.status && vote.stage === votes[0].stage);

/** Combines votes that agree into one decision. PRISMA counts one reason a paper, so other reasons go in the note. */
export function combineVotes<Decision extends ProposedDecision>(votes: readonly Decision[]): Decision {
  const [reason = null, ...otherReasons] = distinct(votes.flatMap((vote) => vote.reason ?? []));
  const note = joinNotes([...votes.map((vote) => vote.note), ...otherReasons]);
  return { ...votes[0], reason, note, changes: votes.some((vote) => vote.changes) };
}

/**
 * Computes kappa over papers that every proposal decides. For more than two proposals it is the mean over all pairs
 * (Light 1971, doi:10.1037/h0031643).
 */
export function computeKappa(papers: readonly ProposedDecision[][]): number | null {
  const raters = [...(papers[0] ?? []).keys()];
  const kappas = raters
    .flatMap((a) =>
      raters
        .slice(a + 1)
        .map((b) => cohensKappa(papers.map((votes) => [describeDecision(votes[a]), describeDecision(votes[b])]))),
    )
    .filter((kappa) => kappa !== null);
  return kappas.length === 0 ? null : sumBy(kappas, (kappa) => kappa) / kappas.length;
}
