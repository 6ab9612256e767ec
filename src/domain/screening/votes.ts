// Votes: which of them count, when they conflict, and who still has to vote.
import { distinctBy } from "../common/collections.js";
import { STAGES, type Stage } from "../records/decision.js";
import { hasSeveralScreeners, type Protocol } from "./protocol.js";
import { isSameReason } from "./reasons.js";
import { compareStages, outcomeAt, type ScreeningState, type StatusAndStage } from "./stages.js";

export const CHOICES = ["accepted", "rejected", "maybe"] as const;
export type Choice = (typeof CHOICES)[number];

export const CONFLICT_KINDS = ["decision", "reason", "maybe"] as const;
export type ConflictKind = (typeof CONFLICT_KINDS)[number];

/** One person's vote on a paper. Only a `maybe` at a stage with one screener may lack a voter. */
export type Vote = {
  voter: string | null;
  choice: Choice;
  reason: string | null;
  note: string | null;
  /** How the vote was cast: as a decision's `source`. */
  source: string;
};

export type StoredVote = Vote & {
  /** Votes and decisions are numbered in one sequence. */
  number: number;
  paper: number;
  stage: Stage;
  voted_at: string;
  run: number;
  /** Whether a reset, or a rejection at an earlier stage, came after it. */
  isVoid: boolean;
};

/** A paper's votes at one stage, and how it was decided there. */
export type Voting = {
  paper: ScreeningState;
  stage: Stage;
  /** Each person's latest vote that is not void, oldest first. */
  votes: (Vote & { run: number })[];
  /** Null while the stage has no decision. A `ruling` is any decision that one person made. */
  decidedBy: "ruling" | "votes" | "automation" | null;
  /** The run that stored the first version of the protocol after that decision. From then on it counts as a ruling. */
  ruledSince: number | null;
};

/** Names are compared without case or outer spaces. */
export const toVoterKey = (name: string | null): string => (name ?? "").trim().normalize().toLowerCase();

export const isSameVoter = (a: string | null, b: string | null): boolean => toVoterKey(a) === toVoterKey(b);

/** Each person's last vote among these, which are on one paper at one stage and oldest first. */
export const keepLatestVotes = <Item extends Vote>(votes: readonly Item[]): Item[] =>
  distinctBy(votes.toReversed(), ({ voter }) => toVoterKey(voter)).reverse();

/** How the votes disagree with each other, if they do. `needed` is the stage's number of screeners. */
function findDisagreement(votes: readonly Vote[], stage: Stage, needed: number): ConflictKind | null {
  const has = (choice: Choice): boolean => votes.some((vote) => vote.choice === choice);
  if (has("accepted") && has("rejected")) return "decision";
  if (has("maybe") && needed > 1 && votes.length >= needed) return "maybe";
  const reasons = votes.flatMap(({ choice, reason }) => (choice === "rejected" && reason) || []);
  return stage === "fulltext" && reasons.some((reason) => !isSameReason(reason, reasons[0])) ? "reason" : null;
}

/** The conflict that someone has to settle on this paper at this stage, if there is one. */
export function findConflict(voting: Voting, { screeners }: Protocol): ConflictKind | null {
  const { paper, stage, decidedBy, ruledSince } = voting;
  const outcome = outcomeAt(paper, stage);
  if (outcome === "candidate") return findDisagreement(voting.votes, stage, screeners[stage]);
  if (decidedBy === "ruling" || decidedBy === null) return null;
  // A new version of the protocol does not settle a conflict that was already open.
  const votes = voting.votes.filter(({ run }) => ruledSince === null || run < ruledSince);
  const differs = votes.some(({ choice }) => choice !== "maybe" && choice !== outcome);
  return differs ? "decision" : findDisagreement(votes, stage, screeners[stage]);
}

/** Whether enough people have voted and all agree. */
export const isAgreed = (votes: readonly Vote[], stage: Stage, needed: number): boolean =>
  votes.length >= needed &&
  votes.every(({ choice }) => choice !== "maybe") &&
  findDisagreement(votes, stage, needed) === null;

/**
 * Whether an undecided paper with these votes still needs one, and lacks this person's. Without a name, whether it
 * needs anyone's. Agreeing votes that a merge or a new protocol made enough need one more, since neither decides.
 */
export function needsVote(votes: readonly Vote[], stage: Stage, needed: number, name?: string): boolean {
  if (name !== undefined && votes.some(({ voter }) => isSameVoter(voter, name))) return false;
  return needed === 1 || votes.length < needed || isAgreed(votes, stage, needed);
}

/** The earlier stage with several screeners that the paper has not passed. Only a ruling may skip it. */
export const findUnpassedStage = (paper: StatusAndStage, stage: Stage, protocol: Protocol): Stage | undefined =>
  STAGES.find(
    (earlier) =>
      compareStages(earlier, stage) < 0 &&
      hasSeveralScreeners(protocol, earlier) &&
      outcomeAt(paper, earlier) !== "accepted",
  );
