import * as z from "zod";
import { formatCount, formatList, shorten } from "../../domain/common/text.js";
import { STAGES } from "../../domain/records/decision.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import { type Commit, defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { choice, text } from "../pipeline/flags.js";
import { planSheet, rowConflict, type SheetOutcome } from "./apply-sheet.js";
import { nextCommand, suggestNextCommand } from "./next-step.js";
import { actorFlags, decisionResult, recordOrPropose } from "./record-decisions.js";

const input = z.object({
  csv: text("CSV", "A screening sheet, or an export of ASReview or Rayyan").meta({ positional: true }),
  stage: choice(STAGES, "The stage of these decisions; by default the sheet's own, else screening").optional(),
  ...actorFlags,
});
type Input = z.output<typeof input>;

const output = z.object({
  accepted_count: z.int().describe("Papers that the sheet accepts, whether or not they were accepted before"),
  rejected_count: z.int(),
  skipped_count: z.int().describe("Rows that are undecided, in conflict, or repeat another"),
  not_found_count: z.int(),
  total_rows: z.int(),
  conflicts: z.array(rowConflict),
  ...decisionResult.shape,
  next_command: nextCommand,
});

const readSheet = ({ csv }: Input, { ports }: Context): Promise<SheetRow[]> =>
  ports.sheets.read(ports.host.resolvePath(csv));

function warnOfSkippedRows({ unmatched, conflicts }: SheetOutcome, context: Context): void {
  if (unmatched.length > 0) {
    const rows = unmatched.map(
      ({ row, names, title }) => `row ${row} (${shorten(names[0] ?? title ?? "no id or title", 60)})`,
    );
    context.warn(`No paper in the library fits ${formatCount(rows.length, "decided row")}: ${formatList(rows, 10)}.`);
  }
  if (conflicts.length > 0) {
    context.warn(
      `Skipped the rows of ${formatCount(conflicts.length, "conflict")}. ` +
        "Settle each with curate accept or curate reject, or on a sheet from curate dump --scope all.",
    );
  }
}

/** Applies a sheet's rows. Without `commit`, it is a preview. */
function apply(flags: Input, context: Context, sheet: SheetRow[], commit?: Commit): Promise<z.output<typeof output>> {
  return context.read(async (library) => {
    const outcome = await planSheet(library, sheet, flags.stage);
    const { decisions, conflicts, unmatched } = outcome;
    warnOfSkippedRows(outcome, context);
    const overridden = sheet.filter(
      ({ status, stage }) => status !== "candidate" && stage !== null && stage !== flags.stage,
    );
    if (flags.stage && overridden.length > 0)
      context.warn(
        `--stage ${flags.stage} overrides the stage that the sheet gives in ${formatCount(overridden.length, "row")}.`,
      );
    const accepted = decisions.filter(({ status }) => status === "accepted").length;
    const result = await recordOrPropose(decisions, { ...flags, command: "curate apply", source: "sheet" }, commit);
    const proposed = result.proposal?.id;
    const next = proposed
      ? ["read", "proposals", "--proposal", proposed]
      : await suggestNextCommand(library, decisions);
    return {
      accepted_count: accepted,
      rejected_count: decisions.length - accepted,
      skipped_count: sheet.length - decisions.length - unmatched.length,
      not_found_count: unmatched.length,
      total_rows: sheet.length,
      conflicts,
      ...result,
      next_command: commit && context.commandLine(...next),
    };
  });
}

export default defineChange({
  name: "curate apply",
  summary: "Record the decisions of a screening sheet",
  details:
    "Rows match by any id, else by title. Write accepted, include, yes or 1, or rejected, exclude, no or 0; blank, " +
    "undecided and maybe are skipped. A sheet applies whole or not at all, and never undoes a decision made since it was written.",
  examples: [
    "b2g curate apply exports/curation.csv --by ana",
    "b2g curate apply rayyan.csv --stage fulltext --preview",
    "b2g curate apply exports/curation.csv --by agent --propose",
  ],
  input,
  output,
  effects: WRITES,
  preview: async (flags, context) => apply(flags, context, await readSheet(flags, context)),
  compute: readSheet,
  execute: (flags, context, commit, sheet) => apply(flags, context, sheet, commit),
});
