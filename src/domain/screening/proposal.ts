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
export const createProposalId = (run: number, decisions: readonly ProposedDecision[]): string =>
  `p${run}-${sha256(decisions.map((decision) => `${decision.id} ${describeDecision(decision)}`).join()).slice(0, 6)}`;

/** Each proposal's decision on one paper, in the order of the proposals. `undefined` where a proposal has none. */
export type ProposedForPaper<Decision> = { id: string; decisions: (Decision | undefined)[] };

/** Collects the decisions on every paper that any of the proposals decides, sorted by paper id. */
export function collectByPaper<Decision extends ProposedDecision>(
  proposals: readonly Decision[][],
): ProposedForPaper<Decision>[] {
  const papers = new Map<string, ProposedForPaper<Decision>>();
  for (const [at, decisions] of proposals.entries()) {
    for (const decision of decisions) {
      const paper = papers.get(decision.id) ?? { id: decision.id, decisions: proposals.map(() => undefined) };
      paper.decisions[at] = decision;
      papers.set(decision.id, paper);
    }
  }
  return [...papers.values()].sort((a, b) => compareText(a.id, b.id));
}

export const isUnanimous = ({ decisions }: ProposedForPaper<ProposedDecision>): boolean =>
  decisions.every(
    (one) => one !== undefined && one.status === decisions[0]?.status && one.stage === decisions[0].stage,
  );

/** Combines decisions that agree into one. PRISMA counts one reason a paper, so other reasons go in the note. */
export function combineProposed<Decision extends ProposedDecision>(decisions: readonly Decision[]): Decision {
  const [reason = null, ...otherReasons] = distinct(decisions.flatMap((one) => one.reason ?? []));
  const note = joinNotes([...decisions.map((one) => one.note), ...otherReasons]);
  return { ...decisions[0], reason, note, changes: decisions.some((one) => one.changes) };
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
        .map((b) => cohensKappa(papers.map((paper) => [describeDecision(paper[a]), describeDecision(paper[b])]))),
    )
    .filter((kappa) => kappa !== null);
  return kappas.length === 0 ? null : sumBy(kappas, (kappa) => kappa) / kappas.length;
}
