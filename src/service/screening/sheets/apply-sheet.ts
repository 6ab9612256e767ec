// Works out what the rows of a screening sheet would change. It writes nothing.

import * as z from "zod";
import { groupBy } from "../../../domain/common/collections.js";
import { formatList } from "../../../domain/common/text.js";
import type { Stage } from "../../../domain/records/decision.js";
import { hasSeveralScreeners, type Protocol } from "../../../domain/screening/protocol.js";
import { combineRows, planRowDecision, type SheetRow } from "../../../domain/screening/sheet.js";
import {
  combineRowVotes,
  isCarriedOver,
  isRulingOutdated,
  isVoteOutdated,
} from "../../../domain/screening/sheet-votes.js";
import { describeDecision, type ScreeningState, toPlannedDecision } from "../../../domain/screening/stages.js";
import type { LibraryReader } from "../../ports.js";
import { missingNameError, type PaperRequest } from "../decisions/requests.js";
import { matchRows } from "./match-rows.js";
import { applyReasonsToRows, type MatchedRow } from "./row-reasons.js";

export const rowConflict = z.object({
  id: z.string().nullable().describe("Null where the row fits several papers"),
  rows: z.array(z.int()),
  kind: z.enum(["rows_disagree", "later_decision", "several_papers"]),
  reason: z.string(),
});
export type RowConflict = z.output<typeof rowConflict>;
type Refusal = Pick<RowConflict, "kind" | "reason">;

/** The protocol, and the flags of `curate apply` that bear on each row. */
export type SheetRules = { protocol: Protocol; path: string; stage?: Stage; by?: string; final?: boolean };

export type SheetOutcome = {
  /** In the order of the sheet's rows. */
  requests: PaperRequest[];
  conflicts: RowConflict[];
  /** The decided rows that fit no paper. */
  unmatched: SheetRow[];
  /** The rows that have tags or fields, with their paper if they fit exactly one. */
  annotated: { paper: ScreeningState | undefined; row: SheetRow }[];
};

const getRowStage = (row: SheetRow, rules: SheetRules): Stage => rules.stage ?? row.stage ?? "screening";

const isVotingStage = (stage: Stage, { protocol, final }: SheetRules): boolean =>
  hasSeveralScreeners(protocol, stage) && !final;

/** The name that `curate dump --for` put on the row. Another table's column of that name counts only for votes. */
const getOwnScreener = (row: SheetRow): string | null => (row.revision === null ? null : row.screener);

/** Whether the row decides or votes. With one screener, a `maybe` counts only on a sheet from `--for`. */
export function isAnswered(row: SheetRow, rules: SheetRules): boolean {
  if (row.status !== "candidate") return true;
  if (isVotingStage(getRowStage(row, rules), rules)) return row.isMaybe || row.reviewers.length > 0;
  return row.isMaybe && !rules.final && getOwnScreener(row) !== null;
}

const hasAnnotations = ({ tags, values }: SheetRow): boolean => tags !== null || values.length > 0;

function refuseOutdated(said: string, paper: ScreeningState): Refusal {
  const actor = paper.automatic && paper.actor === null ? "a filter" : paper.actor;
  const since = `${describeDecision(paper)}${actor === null ? "" : ` by ${actor}`}${paper.reason === null ? "" : ` (${paper.reason})`}`;
  return { kind: "later_decision", reason: `the sheet says ${said}, but it was ${since}` };
}

function refuseDisagreement(rows: readonly SheetRow[], rules: SheetRules): Refusal {
  const describeRow = (row: SheetRow): string =>
    describeDecision({ status: row.status === "candidate" ? "maybe" : row.status, stage: getRowStage(row, rules) });
  return { kind: "rows_disagree", reason: formatList(rows.map((row) => `row ${row.row} says ${describeRow(row)}`)) };
}

function requestVotes(
  paper: ScreeningState,
  rows: SheetRow[],
  stage: Stage,
  rules: SheetRules,
): PaperRequest | Refusal {
  const votes = combineRowVotes(rows, rules.by?.trim() ?? null);
  if (!votes) return refuseDisagreement(rows, rules);
  if (votes.some(({ voter }) => voter === null)) throw missingNameError(rules.protocol, stage, "curate apply");
  if (rows.every((row) => isCarriedOver(row, paper, stage)))
    return { paper, stage, decision: toPlannedDecision(paper, { ...rows[0], stage }, false) };
  if (rows.some((row) => isVoteOutdated(row, paper, rules.protocol.screeners[stage]))) {
    const wasReset = paper.status !== "candidate" && hasSeveralScreeners(rules.protocol, stage);
    const since = wasReset ? { ...paper, status: "candidate" as const, stage, actor: null, reason: null } : paper;
    return refuseOutdated(votes[0].choice, since);
  }
  return { paper, stage, votes };
}

/** What the answered rows for one paper ask for, or why they are skipped. */
function requestFromRows(paper: ScreeningState, rows: SheetRow[], rules: SheetRules): PaperRequest | Refusal {
  const stage = getRowStage(rows[0], rules);
  if (rows.some((row) => getRowStage(row, rules) !== stage)) return refuseDisagreement(rows, rules);
  if (isVotingStage(stage, rules) || rows.every(({ status }) => status === "candidate"))
    return requestVotes(paper, rows, stage, rules);
  const combined = combineRows(rows, () => stage);
  if (!combined) return refuseDisagreement(rows, rules);
  const actor = rules.by ?? getOwnScreener(rows[0]);
  if (rules.final) {
    if (actor === null && hasSeveralScreeners(rules.protocol, stage))
      throw missingNameError(rules.protocol, stage, "curate apply");
    if (isRulingOutdated(combined, paper, actor)) return refuseOutdated(combined.status, paper);
    return { paper, stage, ruling: combined, actor };
  }
  const decision = planRowDecision(paper, combined);
  return decision ? { paper, stage, decision: { ...decision, actor } } : refuseOutdated(combined.status, paper);
}

/** Matches the rows to the library as it is now. Throws if a reason is not the protocol's, or a vote has no name. */
export async function planSheet(
  library: LibraryReader,
  sheet: readonly SheetRow[],
  rules: SheetRules,
): Promise<SheetOutcome> {
  const filled = sheet.filter((row) => isAnswered(row, rules) || hasAnnotations(row));
  const matches = await matchRows(library, filled);
  const getState = await library.screening.states(matches.flat().map(({ key }) => key));
  const outcome: SheetOutcome = { requests: [], conflicts: [], unmatched: [], annotated: [] };
  const answered: MatchedRow[] = [];
  for (const [at, row] of filled.entries()) {
    const papers = matches[at];
    const paper = papers.length === 1 ? getState(papers[0].key) : undefined;
    if (hasAnnotations(row)) outcome.annotated.push({ paper, row });
    if (!isAnswered(row, rules)) continue;
    if (paper) answered.push({ paper, row });
    else if (papers.length === 0) outcome.unmatched.push(row);
    else {
      const reason = `it fits ${formatList(papers.map(({ id }) => id))}`;
      outcome.conflicts.push({ id: null, rows: [row.row], kind: "several_papers", reason });
    }
  }

  const checked = applyReasonsToRows(answered, (row) => getRowStage(row, rules), rules);
  for (const group of groupBy(checked, ({ paper }) => paper.key).values()) {
    const [{ paper }] = group;
    const rows = group.map(({ row }) => row);
    const result = requestFromRows(paper, rows, rules);
    if ("kind" in result) outcome.conflicts.push({ id: paper.id, rows: rows.map(({ row }) => row), ...result });
    else outcome.requests.push(result);
  }
  outcome.conflicts.sort((a, b) => a.rows[0] - b.rows[0]);
  return outcome;
}
