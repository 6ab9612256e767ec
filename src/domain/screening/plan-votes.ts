// Works out what new votes, a ruling or a reset do to a paper.

import { distinct } from "../common/collections.js";
import { compareText } from "../common/text.js";
import { VOTES_SOURCE, WHERE_SOURCE } from "../records/decision.js";
import type { PaperRef } from "../records/paper.js";
import type { Protocol } from "./protocol.js";
import { hasSeveralScreeners } from "./protocol.js";
import { joinNotes, sortByPrecedence } from "./reasons.js";
import {
  compareStages,
  type DecisionInput,
  outcomeAt,
  type PlannedDecision,
  planDecision,
  type ScreeningState,
  toPlannedDecision,
} from "./stages.js";
import {
  findConflict,
  findUnpassedStage,
  isAgreed,
  isSameVoter,
  keepLatestVotes,
  type StoredVote,
  toVoterKey,
  type Vote,
  type Voting,
} from "./votes.js";

/** The votes that one call casts on a paper at one stage, and their effect. */
export type PlannedVotes = PaperRef &
  Pick<Voting, "stage"> & {
    revision: number;
    /** All that the call gives. */
    votes: Vote[];
    /** Those that are recorded: the others repeat a standing vote. */
    newVotes: Vote[];
    /** The people whose vote changes to another choice. */
    changedVoters: string[];
    /** Recorded before the votes: with one screener, a `maybe` takes back the decision. */
    reset?: PlannedDecision;
    /** Recorded after the votes, if they decide the paper. */
    decision?: PlannedDecision;
    outcome: "decided" | "waiting" | "conflict";
  };

/** Whether agreeing votes may give the paper a decision. They undo no ruling, and nothing at a later stage. */
const isOpenToVotes = ({ paper, stage, decidedBy, ruledSince }: Voting): boolean =>
  compareStages(paper.stage, stage) <= 0 && decidedBy !== "ruling" && ruledSince === null;

/** The decision that the votes make, if they make a new one. */
function planAgreedDecision(voting: Voting, protocol: Protocol): PlannedVotes["decision"] {
  const { paper, stage, decidedBy } = voting;
  if (!isOpenToVotes(voting) || !isAgreed(voting.votes, stage, protocol.screeners[stage])) return undefined;
  const votes = voting.votes.toSorted((a, b) => compareText(toVoterKey(a.voter), toVoterKey(b.voter)));
  const status = votes[0].choice === "accepted" ? "accepted" : "rejected";
  // PRISMA counts one reason a paper. The others stay with their votes.
  const [reason = null] = sortByPrecedence(distinct(votes.flatMap((vote) => vote.reason ?? [])), protocol.reasons);
  if (decidedBy === "votes" && paper.status === status && paper.reason === reason) return undefined;
  const note = joinNotes(votes.map((vote) => vote.note));
  return {
    ...toPlannedDecision(paper, { status, stage, reason, note }, true),
    actor: votes.map(({ voter }) => voter).join(", "),
    source: votes.every(({ source }) => source.startsWith(WHERE_SOURCE)) ? votes[0].source : VOTES_SOURCE,
    byVotes: true,
  };
}

/** A vote that repeats the person's choice keeps their reason and note, unless it gives new ones. */
function listNewVotes(standing: readonly Vote[], given: readonly Vote[]): Vote[] {
  return given.flatMap((vote) => {
    const earlier = standing.find(({ voter }) => isSameVoter(voter, vote.voter));
    if (earlier?.choice !== vote.choice) return vote;
    const [reason, note] = [vote.reason ?? earlier.reason, vote.note ?? earlier.note];
    return reason === earlier.reason && note === earlier.note ? [] : { ...vote, reason, note };
  });
}

/** Plans the votes that one call casts on a paper. They count together, so their order does not matter. */
export function planVotes(before: Voting, given: readonly Vote[], protocol: Protocol): PlannedVotes {
  const { paper, stage } = before;
  const votes = keepLatestVotes(given);
  const planned = { key: paper.key, id: paper.id, revision: paper.revision, stage, votes };
  if (!hasSeveralScreeners(protocol, stage)) {
    const isDecided = outcomeAt(paper, stage) !== "candidate";
    const reset = isDecided
      ? planDecision(paper, { status: "candidate", stage, reason: null, note: null }, null)
      : undefined;
    const newVotes = listNewVotes(isDecided ? [] : before.votes, votes);
    return { ...planned, newVotes, changedVoters: [], reset, outcome: "waiting" };
  }

  const newVotes = listNewVotes(before.votes, votes);
  const changedVoters = newVotes
    .filter((vote) =>
      before.votes.some(({ voter, choice }) => isSameVoter(voter, vote.voter) && choice !== vote.choice),
    )
    .flatMap(({ voter }) => voter ?? []);
  const standing = keepLatestVotes([...before.votes, ...newVotes.map((vote) => ({ ...vote, run: Infinity }))]);
  const after = { ...before, votes: standing };
  const decision = planAgreedDecision(after, protocol);
  const isWaiting = outcomeAt(paper, stage) === "candidate";
  const withoutDecision = findConflict(after, protocol) ? "conflict" : isWaiting ? "waiting" : "decided";
  return { ...planned, newVotes, changedVoters, decision, outcome: decision ? "decided" : withoutDecision };
}

/** Plans a decision made with `--final`. Confirming a stage that the paper has passed leaves its later decisions. */
export function planRuling({ paper, decidedBy }: Voting, input: DecisionInput, actor: string | null): PlannedDecision {
  const hasPassed = input.status === "accepted" && compareStages(paper.stage, input.stage) > 0;
  if (hasPassed)
    return { ...toPlannedDecision(paper, input, decidedBy !== "ruling"), isFinal: true, keepsStatus: true };
  const decision = planDecision(paper, input, actor);
  return { ...decision, changes: decision.changes || decidedBy !== "ruling", isFinal: true };
}

/** Plans a reset, which also voids the paper's votes at that stage and later ones. */
export function planReset(
  paper: ScreeningState,
  input: DecisionInput,
  votes: readonly StoredVote[],
  protocol: Protocol,
): PlannedDecision {
  // The paper has nothing to take back at this stage, and the votes at the earlier one must stay.
  if (findUnpassedStage(paper, input.stage, protocol)) return toPlannedDecision(paper, input, false);
  const reset = planDecision(paper, input, null);
  const voidsVotes = votes.some(({ stage, isVoid }) => !isVoid && compareStages(stage, input.stage) >= 0);
  return { ...reset, changes: reset.changes || voidsVotes };
}
