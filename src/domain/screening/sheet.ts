// Works out which decisions an imported screening sheet makes, without overwriting newer ones.
import { formatCount } from "../common/text.js";
import type { Stage, Status } from "../records/decision.js";
import { joinNotes } from "./reasons.js";
import {
  compareStages,
  type DecisionInput,
  type PlannedDecision,
  planRepeat,
  type ScreeningState,
  toPlannedDecision,
} from "./stages.js";
import type { Choice } from "./votes.js";

/** One reviewer's answer in an export of Rayyan. */
export type Reviewer = { name: string | null; choice: Choice; note: string | null };

/** One row of a screening sheet, or one record of a screening tool's export. */
export type SheetRow = {
  /** The row number as a spreadsheet shows it. In RIS, the line on which the record starts. */
  row: number;
  /** The identifiers that the row gives for its paper, most reliable first. */
  names: string[];
  doi: string | null;
  title: string | null;
  year: number | null;
  /** `candidate` if the row has no decision. */
  status: Status;
  stage: Stage | null;
  reason: string | null;
  note: string | null;
  /** The paper's revision when the sheet was written. */
  revision: number | null;
  /** The row is undecided, and says so with `maybe` or the like. */
  isMaybe: boolean;
  /** Whose row it is. */
  screener: string | null;
  reviewers: Reviewer[];
  /** The cell of tags, as it is written. */
  tags: string | null;
  /** The row's values in the protocol's fields, already checked against their types. */
  values: { field: string; value: string }[];
};

/** The values of a row that gives no more than a paper and a decision. */
export const BLANK_ROW = {
  stage: null,
  revision: null,
  isMaybe: false,
  screener: null,
  reviewers: [],
  tags: null,
  values: [],
} satisfies Partial<SheetRow>;

export type RowDecision = DecisionInput & Pick<SheetRow, "revision">;

/** Combines the decided rows for one paper. Returns `undefined` if they differ in status or stage. */
export function combineRows(rows: readonly SheetRow[], getStage: (row: SheetRow) => Stage): RowDecision | undefined {
  const { status } = rows[0];
  const stage = getStage(rows[0]);
  if (rows.some((row) => row.status !== status || getStage(row) !== stage)) return undefined;
  const revisions = rows.flatMap((row) => row.revision ?? []);
  return {
    status,
    stage,
    reason: rows.find((row) => row.reason !== null)?.reason ?? null,
    note: joinNotes(rows.map((row) => row.note)),
    revision: revisions.length > 0 ? revisions.reduce((a, b) => Math.min(a, b)) : null,
  };
}

/** Plans a row's effect on a paper. Returns `undefined` if it would undo a decision that its author had not seen. */
export function planRowDecision(paper: ScreeningState, row: RowDecision): PlannedDecision | undefined {
  const progress = compareStages(paper.stage, row.stage);
  // A revision higher than the paper's refers to decisions that a restore undid, so it is treated as missing.
  const seenRevision = row.revision !== null && row.revision <= paper.revision ? row.revision : null;
  // A row without a revision is assumed to have seen no decision. It still applies to a paper that was reset, because
  // otherwise such a row could never be applied.
  const isStale = seenRevision === null ? paper.status !== "candidate" || progress > 0 : paper.revision > seenRevision;

  if (progress === 0 && paper.status === row.status) {
    const replacesReason = paper.reason !== null && row.reason !== null && row.reason !== paper.reason;
    return isStale && replacesReason ? undefined : planRepeat(paper, row);
  }
  const hasPassed = progress > 0 && row.status === "accepted";
  const isAlreadyRejected = progress < 0 && row.status === "rejected" && paper.status === "rejected";
  if (hasPassed || isAlreadyRejected) return toPlannedDecision(paper, row, false);

  // An acceptance at an earlier stage does not block the row, unless the row's own stage has a decision that the row's
  // author had not seen.
  const passedEarlierStage = progress < 0 && paper.status === "accepted";
  const undoes = passedEarlierStage ? paper.lastRunAt[row.stage] > (seenRevision ?? 0) : isStale;
  return undoes ? undefined : toPlannedDecision(paper, row, true);
}

const MAX_ROWS_NAMED = 10;

/** The start of the error for a sheet that is refused whole. It describes the fault of only the first few rows. */
export function describeInvalidRows<Row extends { row: number }>(
  path: string,
  rows: readonly Row[],
  describeFault: (row: Row) => string,
): string {
  const faults = rows.slice(0, MAX_ROWS_NAMED).map((one) => `row ${one.row}: ${describeFault(one)}`);
  if (rows.length > MAX_ROWS_NAMED) faults.push(`and ${formatCount(rows.length - MAX_ROWS_NAMED, "more row")}`);
  return `Nothing was applied. In ${path}, ${faults.join("; ")}.`;
}
