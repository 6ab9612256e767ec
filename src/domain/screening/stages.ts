import { STAGES, type Stage, type Status } from "../records/decision.js";
import type { PaperRef } from "../records/paper.js";

/** What a decision says, apart from who made it and when. */
export type DecisionInput = { status: Status; stage: Stage; reason: string | null; note: string | null };

/** A paper with its latest decision. One that was never decided is a candidate at screening, of revision 0. */
export type ScreeningState = PaperRef &
  DecisionInput & {
    revision: number;
    actor: string | null;
    /** Whether a filter made that decision. */
    automatic: boolean;
    /** The log's number for the last decision at each stage, or 0. */
    lastRunAt: Record<Stage, number>;
  };

/** A ruling on a paper as it stood at `revision`. Where it `changes` nothing, no decision is recorded. */
export type PlannedDecision = PaperRef & DecisionInput & { revision: number; changes: boolean };

/** Positive where `a` comes after `b`. */
export const compareStages = (a: Stage, b: Stage): number => STAGES.indexOf(a) - STAGES.indexOf(b);

type Position = Pick<DecisionInput, "status" | "stage">;

/** A paper's outcome at `stage`: reaching a later stage is passing this one, and a rejection holds for all that follow. */
export function outcomeAt(paper: Position, stage: Stage): Status {
  const progress = compareStages(paper.stage, stage);
  if (progress > 0) return "accepted";
  return progress === 0 || paper.status === "rejected" ? paper.status : "candidate";
}

/** Retrieval may be skipped, so a paper that has passed screening awaits both of the later stages. */
export const awaits = (paper: Position, stage: Stage): boolean =>
  outcomeAt(paper, stage) === "candidate" && (stage === "screening" || outcomeAt(paper, "screening") === "accepted");

/** `accepted at screening`, `reset at fulltext`. */
export const inWords = ({ status, stage }: Position): string =>
  `${status === "candidate" ? "reset" : status} at ${stage}`;

export const toPlannedDecision = (
  { key, id, revision }: ScreeningState,
  ruling: DecisionInput,
  changes: boolean,
): PlannedDecision => ({
  key,
  id,
  revision,
  status: ruling.status,
  stage: ruling.stage,
  reason: ruling.reason,
  note: ruling.note,
  changes,
});

/** The decision that the paper already has, with any new reason or note. */
export function restated(paper: ScreeningState, ruling: DecisionInput): PlannedDecision {
  const reason = ruling.reason ?? paper.reason;
  const note = ruling.note ?? paper.note;
  return toPlannedDecision(paper, { ...ruling, reason, note }, reason !== paper.reason || note !== paper.note);
}

/** What comes of an order to accept, reject or reset a paper. Unlike a sheet's row, it overrules any earlier decision. */
export function planDecision(paper: ScreeningState, order: DecisionInput, actor: string | null): PlannedDecision {
  const progress = compareStages(paper.stage, order.stage);
  if (order.status === "candidate") {
    // A reset must not carry a paper past a stage that it never passed.
    const stage = progress < 0 && paper.status !== "accepted" ? paper.stage : order.stage;
    return toPlannedDecision(paper, { ...order, stage }, paper.status !== "candidate" || paper.stage !== stage);
  }
  if (order.status !== paper.status) return toPlannedDecision(paper, order, true);
  if (progress !== 0) return toPlannedDecision(paper, order, progress < 0 || order.status === "rejected");
  const again = restated(paper, order);
  const isSecondVoice = paper.automatic || (actor !== null && actor !== paper.actor);
  return { ...again, changes: again.changes || isSecondVoice };
}
