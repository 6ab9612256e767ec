// Checks the reasons in a sheet's rows against the protocol.

import { dataError } from "../../../domain/common/errors.js";
import type { Stage } from "../../../domain/records/decision.js";
import type { Protocol } from "../../../domain/screening/protocol.js";
import { joinNotes } from "../../../domain/screening/reasons.js";
import type { SheetRow } from "../../../domain/screening/sheet.js";
import { describeInvalidRows } from "../../../domain/screening/sheet.js";
import type { ScreeningState } from "../../../domain/screening/stages.js";
import { applyReasonList, describeUnlistedReason, listReasons } from "../decisions/reasons.js";

export type MatchedRow = { paper: ScreeningState; row: SheetRow };

/** The row with the protocol's spelling of its reason, or `undefined` if the reason is not listed. */
function applyReasonsToRow({ paper, row }: MatchedRow, stage: Stage, protocol: Protocol): SheetRow | undefined {
  const isRayyan = row.reviewers.length > 0;
  // A sheet may show a reason that was stored before the list was.
  if ((row.status !== "rejected" && !isRayyan) || row.reason === paper.reason) return row;
  // Rayyan has its own reasons, and PRISMA counts none at screening, so there an unlisted one becomes a note.
  const checked =
    applyReasonList({ reason: row.reason, note: null }, stage, protocol) ??
    (isRayyan && stage === "screening" ? { reason: null, note: row.reason } : undefined);
  if (!checked) return undefined;
  const reviewers = row.reviewers.map((reviewer) =>
    reviewer.choice === "rejected" ? { ...reviewer, note: joinNotes([reviewer.note, checked.note]) } : reviewer,
  );
  return { ...row, reason: checked.reason, note: joinNotes([row.note, checked.note]), reviewers };
}

/** Checks the reasons of a sheet's rejections, and throws an error that names the rows whose reason is not listed. */
export function applyReasonsToRows(
  matched: readonly MatchedRow[],
  getStage: (row: SheetRow) => Stage,
  { protocol, path }: { protocol: Protocol; path: string },
): MatchedRow[] {
  const checked: MatchedRow[] = [];
  const unlisted: SheetRow[] = [];
  for (const one of matched) {
    const row = applyReasonsToRow(one, getStage(one.row), protocol);
    if (row) checked.push({ paper: one.paper, row });
    else unlisted.push(one.row);
  }
  if (unlisted.length === 0) return checked;
  const problem = describeInvalidRows(path, unlisted, ({ reason }) => describeUnlistedReason(reason ?? "", protocol));
  throw dataError(`${problem} ${listReasons(protocol)}`, { fix: ["read", "protocol"] });
}
