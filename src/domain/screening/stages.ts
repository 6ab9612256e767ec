// The rules for how a decision moves a paper through the stages of screening.
import { STAGES, type Stage, type Status } from "../records/decision.js";
import type { PaperRef } from "../records/paper.js";

/** What a decision says, apart from who made it and when. */
export type DecisionInput = { status: Status; stage: Stage; reason: string | null; note: string | null };

/** A paper with its latest decision. A paper that was never decided is a candidate at screening, with revision 0. */
export type ScreeningState = PaperRef &
  DecisionInput & {
    revision: number;
    actor: string | null;
    /** Whether a filter or `curate stop` made the latest decision. */
    automatic: boolean;
    /** The run number of the last decision at each stage, or 0 if there is none. */
    lastRunAt: Record<Stage, number>;
    /** The run number of the last reset, or 0 if there is none. */
    lastResetAt: number;
  };

/** A decision planned for a paper at its `revision`. If `changes` is false, the decision is not recorded. */
export type PlannedDecision = PaperRef & DecisionInput & DecisionMarks & { revision: number; changes: boolean };

export type DecisionMarks = {
  /** Who decides, where that is not the person who runs the command. */
  actor?: string | null;
  /** Where it is not the source of the call's other decisions. */
  source?: string;
  isFinal?: boolean;
  byVotes?: boolean;
  /** The decision confirms a stage that the paper has passed, and the paper keeps the decision of its later stage. */
  keepsStatus?: boolean;
};

/** Positive if stage `a` comes after `b`, negative if before, and 0 if they are the same. */
export const compareStages = (a: Stage, b: Stage): number => STAGES.indexOf(a) - STAGES.indexOf(b);

export type StatusAndStage = Pick<DecisionInput, "status" | "stage">;

/**
 * A paper's status at `stage`. A paper at a later stage has passed this one, and a paper rejected at an earlier stage
 * counts as rejected here too.
 */
export function outcomeAt(paper: StatusAndStage, stage: Stage): Status {
  const progress = compareStages(paper.stage, stage);
  if (progress > 0) return "accepted";
  return progress === 0 || paper.status === "rejected" ? paper.status : "candidate";
}

/**
 * Whether a paper needs a decision at `stage`. Retrieval may be skipped, so a paper that has passed screening awaits
 * both later stages.
 */
export const awaits = (paper: StatusAndStage, stage: Stage): boolean =>
  outcomeAt(paper, stage) === "candidate" && (stage === "screening" || outcomeAt(paper, "screening") === "accepted");

/** Describes a decision, as in `accepted at screening` or `reset at fulltext`. Proposal ids hash this text. */
export const describeDecision = ({ status, stage }: { status: Status | "maybe"; stage: Stage }): string =>
  `${status === "candidate" ? "reset" : status} at ${stage}`;

export const toPlannedDecision = (
  { key, id, revision }: ScreeningState,
  input: DecisionInput,
  changes: boolean,
): PlannedDecision => ({
  key,
  id,
  revision,
  status: input.status,
  stage: input.stage,
  reason: input.reason,
  note: input.note,
  changes,
});

/** Plans a repeat of the paper's current decision. It counts as a change only if it has a new reason or note. */
export function planRepeat(paper: ScreeningState, input: DecisionInput): PlannedDecision {
  const reason = input.reason ?? paper.reason;
  const note = input.note ?? paper.note;
  return toPlannedDecision(paper, { ...input, reason, note }, reason !== paper.reason || note !== paper.note);
}

/** Plans the effect of `curate accept`, `reject` or `reset`. Unlike a sheet's row, these overrule earlier decisions. */
export function planDecision(paper: ScreeningState, input: DecisionInput, actor: string | null): PlannedDecision {
  const progress = compareStages(paper.stage, input.stage);
  if (input.status === "candidate") {
    // A reset must not move a paper beyond a stage that it never passed.
    const stage = progress < 0 && paper.status !== "accepted" ? paper.stage : input.stage;
    return toPlannedDecision(paper, { ...input, stage }, paper.status !== "candidate" || paper.stage !== stage);
  }
  if (input.status !== paper.status) return toPlannedDecision(paper, input, true);
  if (progress !== 0) return toPlannedDecision(paper, input, progress < 0 || input.status === "rejected");
  const repeat = planRepeat(paper, input);
  // Record the same decision again if a person confirms a filter's decision or another person's.
  const isNewDecider = paper.automatic || (actor !== null && actor !== paper.actor);
  return { ...repeat, changes: repeat.changes || isNewDecider };
}
