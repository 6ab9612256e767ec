import * as z from "zod";
import { distinctBy } from "../../../domain/common/collections.js";
import { usageError } from "../../../domain/common/errors.js";
import { formatCount, formatList, shorten } from "../../../domain/common/text.js";
import { STAGES } from "../../../domain/records/decision.js";
import type { SheetRow } from "../../../domain/screening/sheet.js";
import { isSameVoter, toVoterKey } from "../../../domain/screening/votes.js";
import { type Commit, defineChange, WRITES } from "../../pipeline/command.js";
import type { Context } from "../../pipeline/context.js";
import { choice, text } from "../../pipeline/flags.js";
import type { LibraryReader } from "../../ports.js";
import { warnOfOverruling } from "../decisions/overruling.js";
import {
  actorFlags,
  countPapersGiven,
  decisionResult,
  finalFlag,
  recordOrPropose,
} from "../decisions/record-decisions.js";
import { planRequests } from "../decisions/requests.js";
import type { PairRow, SheetFile } from "../ports.js";
import { nextCommand, suggestNextCommand } from "../progress/next-step.js";
import { readProtocolOrDefault } from "../protocol/protocol.js";
import { checkWorkspaceIds } from "../workspace-id.js";
import { applyAnnotations } from "./apply-annotations.js";
import { applyPairs } from "./apply-pairs.js";
import { isAnswered, planSheet, rowConflict, type SheetOutcome, type SheetRules } from "./apply-sheet.js";

const input = z.object({
  csv: text("CSV", "A screening sheet as CSV, xlsx or ods, or an export of ASReview or Rayyan").meta({
    positional: true,
  }),
  stage: choice(STAGES, "The stage of these decisions; by default the sheet's own, else screening").optional(),
  ...actorFlags,
  final: finalFlag,
});
type Input = z.output<typeof input>;

const output = z.object({
  accepted_count: z.int().describe("Papers that the sheet accepts, whether or not they were accepted before"),
  rejected_count: z.int(),
  maybe_count: z.int(),
  skipped_count: z.int().describe("Rows that are undecided, in conflict, or repeat another"),
  not_found_count: z.int(),
  total_rows: z.int(),
  conflicts: z.array(rowConflict).describe("Rows that were skipped. Conflicts between screeners are counted in votes"),
  ...decisionResult.shape,
  annotated_count: z.int().describe("Papers that gained a tag, or a value in one of the protocol's fields"),
  unkept_columns: z.array(z.string()).describe("Filled columns that were not kept"),
  pairs: z.object({ same: z.int(), different: z.int() }).optional().describe("For a sheet of suspected duplicates"),
  next_command: nextCommand,
});
type Output = z.output<typeof output>;
type Result = Omit<Output, "total_rows" | "unkept_columns" | "next_command"> & { next: string[] };

const fix = ["curate", "apply", "--help"];

async function readSheet({ csv }: Input, context: Context): Promise<SheetFile> {
  const { fields } = await context.read(readProtocolOrDefault);
  return context.ports.sheets.read(context.ports.host.resolvePath(csv), fields);
}

/** The person whom `curate dump --for` wrote the sheet for. Throws if `--by` would give their votes another name. */
function findSheetOwner(rows: readonly SheetRow[], { by, final }: Input): string | undefined {
  const names = distinctBy(
    rows.flatMap(({ screener, revision }) => (revision !== null && screener) || []),
    toVoterKey,
  );
  if (names.length !== 1) return undefined;
  if (by === undefined || final || isSameVoter(by, names[0])) return names[0];
  throw usageError(
    `This sheet is for ${names[0]}, but --by says ${by}. Leave --by out or, if ${by} filled it in, correct its column screener.`,
    { fix },
  );
}

function warnOfSkippedRows(
  rows: readonly SheetRow[],
  outcome: SheetOutcome,
  rules: SheetRules,
  context: Context,
): void {
  const { unmatched, conflicts } = outcome;
  if (unmatched.length > 0) {
    const named = unmatched.map(
      ({ row, names, title }) => `row ${row} (${shorten(names[0] ?? title ?? "no id or title", 60)})`,
    );
    context.warn(`No paper in the library fits ${formatCount(named.length, "decided row")}: ${formatList(named, 10)}.`);
  }
  if (conflicts.length > 0) {
    context.warn(
      `Skipped the rows of ${formatCount(conflicts.length, "conflict")}. ` +
        "Settle each with curate accept or curate reject, or on a sheet from curate dump --scope all.",
    );
  }
  const remarks = rows.filter((row) => row.revision !== null && (row.note ?? row.reason) && !isAnswered(row, rules));
  if (remarks.length > 0) {
    const named = formatList(remarks.map(({ row }) => `row ${row}`));
    context.warn(`A note or reason is kept only with a decision or vote, so not from ${named}.`);
  }
  const overridden = rows.filter((row) => isAnswered(row, rules) && row.stage !== null && row.stage !== rules.stage);
  if (rules.stage && overridden.length > 0)
    context.warn(
      `--stage ${rules.stage} overrides the stage that the sheet gives in ${formatCount(overridden.length, "row")}.`,
    );
}

async function applyDecisions(
  library: LibraryReader,
  rows: readonly SheetRow[],
  flags: Input,
  context: Context,
  commit?: Commit,
): Promise<Result> {
  const owner = findSheetOwner(rows, flags);
  const by = flags.by ?? owner;
  const protocol = await readProtocolOrDefault(library);
  const rules = { protocol, path: flags.csv, stage: flags.stage, by, final: flags.final };
  const outcome = await planSheet(library, rows, rules);
  const { requests, conflicts, unmatched } = outcome;
  const planned = await planRequests(library, protocol, requests);
  warnOfSkippedRows(rows, outcome, rules, context);
  warnOfOverruling(requests, planned, by, context);
  const call = { command: "curate apply", source: "sheet", by, propose: flags.propose };
  const result = await recordOrPropose(planned, call, commit);
  const proposed = result.proposal?.id;
  return {
    accepted_count: countPapersGiven("accepted", planned),
    rejected_count: countPapersGiven("rejected", planned),
    maybe_count: countPapersGiven("maybe", planned),
    skipped_count: rows.length - planned.length - unmatched.length,
    not_found_count: unmatched.length,
    conflicts,
    ...result,
    annotated_count: await applyAnnotations(library, outcome, flags.propose === true, context, commit),
    next: proposed ? ["read", "proposals", "--proposal", proposed] : await suggestNextCommand(library, planned),
  };
}

async function applyDuplicates(
  library: LibraryReader,
  rows: readonly PairRow[],
  flags: Input,
  context: Context,
  commit?: Commit,
): Promise<Result> {
  if (flags.propose)
    throw usageError("A sheet of suspected duplicates cannot be proposed. Leave --propose out.", { fix });
  const { pairs, newPairs, conflicts, unmatched } = await applyPairs(library, rows, flags.csv, context, commit);
  if (unmatched.length > 0)
    context.warn(`No pair of papers in the library fits ${formatList(unmatched.map(({ row }) => `row ${row}`))}.`);
  const same = pairs.filter((pair) => pair.same).length;
  return {
    accepted_count: 0,
    rejected_count: 0,
    maybe_count: 0,
    skipped_count: rows.length - pairs.length - unmatched.length,
    not_found_count: unmatched.length,
    conflicts,
    changed_count: newPairs.length,
    annotated_count: 0,
    pairs: { same, different: pairs.length - same },
    next: ["read", "duplicates"],
  };
}

/** Applies a sheet's rows. Without `commit`, it is a preview. */
function apply(flags: Input, context: Context, sheet: SheetFile, commit?: Commit): Promise<Output> {
  return context.read(async (library) => {
    await checkWorkspaceIds(library, sheet.workspaces, flags.csv);
    // As votes, a referee's decisions would settle nothing, and would count in the agreement for good.
    if (sheet.kind === "conflicts" && !flags.final)
      throw usageError("This is a sheet of conflicts. Apply it with --final, and --by for who rules.", { fix });
    const { next, ...result } = await (sheet.kind === "duplicates"
      ? applyDuplicates(library, sheet.rows, flags, context, commit)
      : applyDecisions(library, sheet.rows, flags, context, commit));
    const { rows, unkeptColumns } = sheet;
    if (unkeptColumns.length > 0) {
      context.warn(
        `${formatCount(unkeptColumns.length, "filled column was", "filled columns were")} not kept: ` +
          `${formatList(unkeptColumns, 30)}. To keep one, add it to the protocol's fields and apply the sheet again.`,
      );
    }
    const next_command = commit && context.commandLine(...next);
    return { ...result, total_rows: rows.length, unkept_columns: unkeptColumns, next_command };
  });
}

export default defineChange({
  name: "curate apply",
  summary: "Record the decisions of a screening sheet",
  details:
    "Rows match by any id, else by title. Write accepted, include, yes or 1, or rejected, exclude, no or 0; blank and " +
    "undecided are skipped. Where the protocol has several screeners the rows are votes, maybe too, and need --by unless " +
    "the sheet names its voters. Tags and the protocol's fields are kept. A sheet applies whole or not at all, and never " +
    "undoes a decision made since it was written.",
  examples: [
    "b2g curate apply exports/curation.csv --by ana",
    "b2g curate apply rayyan.csv --stage fulltext --preview",
    "b2g curate apply exports/curation.csv --by agent --propose",
    "b2g curate apply exports/conflicts.xlsx --final --by cy",
  ],
  input,
  output,
  effects: WRITES,
  preview: async (flags, context) => apply(flags, context, await readSheet(flags, context)),
  compute: readSheet,
  execute: (flags, context, commit, sheet) => apply(flags, context, sheet, commit),
});
