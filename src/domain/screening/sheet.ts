import { distinct } from "../common/collections.js";
import type { Stage, Status } from "../records/decision.js";
import {
  compareStages,
  type DecisionInput,
  type PlannedDecision,
  restated,
  type ScreeningState,
  toPlannedDecision,
} from "./stages.js";

/** One row of a screening sheet, or one record of a screening tool's export. */
export type SheetRow = {
  /** As a spreadsheet numbers it; in RIS, the line on which the record starts. */
  row: number;
  /** Its identifiers, the most telling first. */
  names: string[];
  doi: string | null;
  title: string | null;
  year: number | null;
  /** `candidate` where the row decides nothing. */
  status: Status;
  stage: Stage | null;
  reason: string | null;
  note: string | null;
  /** The paper's revision when the sheet was written. */
  revision: number | null;
};

type RowRuling = DecisionInput & Pick<SheetRow, "revision">;

/** What the decided rows for one paper say together, or nothing if they disagree. */
export function combineRows(rows: readonly SheetRow[], stageOf: (row: SheetRow) => Stage): RowRuling | undefined {
  const { status } = rows[0];
  const stage = stageOf(rows[0]);
  if (rows.some((row) => row.status !== status || stageOf(row) !== stage)) return undefined;
  const revisions = rows.flatMap((row) => row.revision ?? []);
  return {
    status,
    stage,
    reason: rows.find((row) => row.reason !== null)?.reason ?? null,
    note: distinct(rows.flatMap((row) => row.note ?? [])).join(" | ") || null,
    revision: revisions.length > 0 ? revisions.reduce((a, b) => Math.min(a, b)) : null,
  };
}

/** What comes of a row, or nothing where it would undo a decision that its author had not seen. */
export function planRowDecision(paper: ScreeningState, row: RowRuling): PlannedDecision | undefined {
  const progress = compareStages(paper.stage, row.stage);
  // A revision ahead of the paper's is of decisions that a restore undid, so it vouches for nothing.
  const seen = row.revision !== null && row.revision <= paper.revision ? row.revision : null;
  // Without a revision, a row has seen no decision. A reset makes way for it, or nothing ever would.
  const isStale = seen === null ? paper.status !== "candidate" || progress > 0 : paper.revision > seen;

  if (progress === 0 && paper.status === row.status) {
    const replacesReason = paper.reason !== null && row.reason !== null && row.reason !== paper.reason;
    return isStale && replacesReason ? undefined : restated(paper, row);
  }
  const hasPassed = progress > 0 && row.status === "accepted";
  const isOutAlready = progress < 0 && row.status === "rejected" && paper.status === "rejected";
  if (hasPassed || isOutAlready) return toPlannedDecision(paper, row, false);

  // Passing an earlier stage is no obstacle, unless that decision overruled one at the row's own stage.
  const isOnItsWay = progress < 0 && paper.status === "accepted";
  const undoes = isOnItsWay ? paper.lastRunAt[row.stage] > (seen ?? 0) : isStale;
  return undoes ? undefined : toPlannedDecision(paper, row, true);
}
