// Which votes and rulings the rows of a sheet give, and which of them are out of date.
import { groupBy } from "../common/collections.js";
import type { Stage } from "../records/decision.js";
import { joinNotes } from "./reasons.js";
import type { RowDecision, SheetRow } from "./sheet.js";
import { outcomeAt, type ScreeningState } from "./stages.js";
import { isSameVoter, toVoterKey, type Vote } from "./votes.js";

/** A row's votes. `by` is the voter where the row names none. Rayyan does not say whose each reason is. */
function listRowVotes(row: SheetRow, by: string | null): Vote[] {
  const source = "sheet";
  if (row.reviewers.length === 0) {
    const choice = row.status === "candidate" ? "maybe" : row.status;
    return [{ voter: row.screener ?? by, choice, reason: row.reason, note: row.note, source }];
  }
  return row.reviewers.map(({ name, choice, note }) => {
    return { voter: name ?? by, choice, reason: choice === "rejected" ? row.reason : null, note, source };
  });
}

/** One vote for each person, from the rows for one paper. Returns `undefined` if one person's rows differ. */
export function combineRowVotes(rows: readonly SheetRow[], by: string | null): Vote[] | undefined {
  const votes = rows.flatMap((row) => listRowVotes(row, by));
  const byPerson = [...groupBy(votes, ({ voter }) => toVoterKey(voter)).values()];
  if (byPerson.some((own) => own.some(({ choice }) => choice !== own[0].choice))) return undefined;
  return byPerson.map((own) => ({
    ...own[0],
    reason: own.find(({ reason }) => reason !== null)?.reason ?? null,
    note: joinNotes(own.map(({ note }) => note)),
  }));
}

/** Whether the row only repeats the decision that `curate dump` wrote into it, which is nobody's vote. */
export function isCarriedOver(row: SheetRow, paper: ScreeningState, stage: Stage): boolean {
  if (row.revision === null || row.screener !== null || row.status === "candidate") return false;
  const decidedAt = paper.lastRunAt[stage] || paper.revision;
  const hasNewReason = paper.stage === stage && row.reason !== null && row.reason !== paper.reason;
  return decidedAt <= row.revision && outcomeAt(paper, stage) === row.status && !hasNewReason;
}

/**
 * Whether a row's vote would undo what happened after its sheet was written: a reset or, with one screener, any
 * decision.
 */
export const isVoteOutdated = ({ revision }: SheetRow, paper: ScreeningState, needed: number): boolean =>
  revision !== null && (needed > 1 ? paper.lastResetAt : paper.revision) > revision;

/** Whether a row's ruling would undo a decision that someone else made after its sheet was written. */
export function isRulingOutdated(row: RowDecision, paper: ScreeningState, actor: string | null): boolean {
  const outcome = outcomeAt(paper, row.stage);
  const isNewer = row.revision !== null && paper.revision > row.revision;
  return isNewer && outcome !== "candidate" && outcome !== row.status && !isSameVoter(paper.actor, actor);
}
