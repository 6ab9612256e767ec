import * as z from "zod";
import { groupBy } from "../../domain/common/collections.js";
import { listed } from "../../domain/common/text.js";
import type { Stage } from "../../domain/records/decision.js";
import { combineRows, planRowDecision, type SheetRow } from "../../domain/screening/sheet.js";
import { inWords, type PlannedDecision, type ScreeningState } from "../../domain/screening/stages.js";
import type { LibraryReader } from "../ports.js";
import { matchRows } from "./match-rows.js";

export const rowConflict = z.object({
  id: z.string().nullable().describe("Null where the row fits several papers"),
  rows: z.array(z.int()),
  kind: z.enum(["rows_disagree", "later_decision", "several_papers"]),
  reason: z.string(),
});
type Conflict = z.output<typeof rowConflict>;

export type SheetOutcome = { rulings: PlannedDecision[]; conflicts: Conflict[]; unmatched: SheetRow[] };

function laterDecision(paper: ScreeningState): string {
  const actor = paper.automatic ? "a filter" : paper.actor;
  return `${inWords(paper)}${actor === null ? "" : ` by ${actor}`}${paper.reason === null ? "" : ` (${paper.reason})`}`;
}

/** What the decided rows of a sheet would do to the library as it is now. */
export async function planSheet(
  library: LibraryReader,
  sheet: readonly SheetRow[],
  stage: Stage | undefined,
): Promise<SheetOutcome> {
  const decided = sheet.filter(({ status }) => status !== "candidate");
  const matches = await matchRows(library, decided);
  const outcome: SheetOutcome = { rulings: [], conflicts: [], unmatched: [] };
  const matched: { key: number; row: SheetRow }[] = [];
  for (const [at, row] of decided.entries()) {
    const papers = matches[at];
    if (papers.length === 1) matched.push({ key: papers[0].key, row });
    else if (papers.length === 0) outcome.unmatched.push(row);
    else {
      const reason = `it fits ${listed(papers.map(({ id }) => id))}`;
      outcome.conflicts.push({ id: null, rows: [row.row], kind: "several_papers", reason });
    }
  }

  const byPaper = groupBy(matched, ({ key }) => key);
  const standingOf = await library.screening.states([...byPaper.keys()]);
  const stageOf = (row: SheetRow): Stage => stage ?? row.stage ?? "screening";
  for (const [key, group] of byPaper) {
    const paper = standingOf(key);
    const rows = group.map(({ row }) => row);
    const conflict = (kind: Conflict["kind"], reason: string): void => {
      outcome.conflicts.push({ id: paper.id, rows: rows.map(({ row }) => row), kind, reason });
    };
    const joint = combineRows(rows, stageOf);
    const ruling = joint && planRowDecision(paper, joint);
    if (ruling) outcome.rulings.push(ruling);
    else if (joint) conflict("later_decision", `the sheet says ${joint.status}, but it was ${laterDecision(paper)}`);
    else
      conflict(
        "rows_disagree",
        listed(rows.map((row) => `row ${row.row} says ${inWords({ ...row, stage: stageOf(row) })}`)),
      );
  }
  outcome.conflicts.sort((a, b) => a.rows[0] - b.rows[0]);
  return outcome;
}
