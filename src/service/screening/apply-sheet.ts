import * as z from "zod";
import { groupBy } from "../../domain/common/collections.js";
import { formatList } from "../../domain/common/text.js";
import type { Stage } from "../../domain/records/decision.js";
import { combineRows, planRowDecision, type SheetRow } from "../../domain/screening/sheet.js";
import { describeDecision, type PlannedDecision, type ScreeningState } from "../../domain/screening/stages.js";
import type { LibraryReader } from "../ports.js";
import { matchRows } from "./match-rows.js";

export const rowConflict = z.object({
  id: z.string().nullable().describe("Null where the row fits several papers"),
  rows: z.array(z.int()),
  kind: z.enum(["rows_disagree", "later_decision", "several_papers"]),
  reason: z.string(),
});
type Conflict = z.output<typeof rowConflict>;

/** The decisions to record from a sheet, and the rows that cannot be applied. */
export type SheetOutcome = { decisions: PlannedDecision[]; conflicts: Conflict[]; unmatched: SheetRow[] };

function describeLaterDecision(paper: ScreeningState): string {
  const actor = paper.automatic ? "a filter" : paper.actor;
  return `${describeDecision(paper)}${actor === null ? "" : ` by ${actor}`}${paper.reason === null ? "" : ` (${paper.reason})`}`;
}

/** Works out what a sheet's decided rows would change in the library as it is now. It writes nothing. */
export async function planSheet(
  library: LibraryReader,
  sheet: readonly SheetRow[],
  stage: Stage | undefined,
): Promise<SheetOutcome> {
  const decided = sheet.filter(({ status }) => status !== "candidate");
  const matches = await matchRows(library, decided);
  const outcome: SheetOutcome = { decisions: [], conflicts: [], unmatched: [] };
  const matched: { key: number; row: SheetRow }[] = [];
  for (const [at, row] of decided.entries()) {
    const papers = matches[at];
    if (papers.length === 1) matched.push({ key: papers[0].key, row });
    else if (papers.length === 0) outcome.unmatched.push(row);
    else {
      const reason = `it fits ${formatList(papers.map(({ id }) => id))}`;
      outcome.conflicts.push({ id: null, rows: [row.row], kind: "several_papers", reason });
    }
  }

  const byPaper = groupBy(matched, ({ key }) => key);
  const getState = await library.screening.states([...byPaper.keys()]);
  const getStage = (row: SheetRow): Stage => stage ?? row.stage ?? "screening";
  for (const [key, group] of byPaper) {
    const paper = getState(key);
    const rows = group.map(({ row }) => row);
    const conflict = (kind: Conflict["kind"], reason: string): void => {
      outcome.conflicts.push({ id: paper.id, rows: rows.map(({ row }) => row), kind, reason });
    };
    const combined = combineRows(rows, getStage);
    const decision = combined && planRowDecision(paper, combined);
    if (decision) outcome.decisions.push(decision);
    else if (combined)
      conflict("later_decision", `the sheet says ${combined.status}, but it was ${describeLaterDecision(paper)}`);
    else
      conflict(
        "rows_disagree",
        formatList(rows.map((row) => `row ${row.row} says ${describeDecision({ ...row, stage: getStage(row) })}`)),
      );
  }
  outcome.conflicts.sort((a, b) => a.rows[0] - b.rows[0]);
  return outcome;
}
