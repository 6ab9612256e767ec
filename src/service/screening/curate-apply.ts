import * as z from "zod";
import { counted, listed, shorten } from "../../domain/common/text.js";
import { STAGES } from "../../domain/records/decision.js";
import type { SheetRow } from "../../domain/screening/sheet.js";
import { type Commit, defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { choice, text } from "../pipeline/flags.js";
import { planSheet, rowConflict, type SheetOutcome } from "./apply-sheet.js";
import { nextCommand, nextStep } from "./next-step.js";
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

function warnOf({ unmatched, conflicts }: SheetOutcome, context: Context): void {
  if (unmatched.length > 0) {
    const rows = unmatched.map(
      ({ row, names, title }) => `row ${row} (${shorten(names[0] ?? title ?? "no id or title", 60)})`,
    );
    context.warn(`No paper in the library fits ${counted(rows.length, "decided row")}: ${listed(rows, 10)}.`);
  }
  if (conflicts.length > 0) {
    context.warn(
      `Skipped the rows of ${counted(conflicts.length, "conflict")}. ` +
        "Settle each with curate accept or curate reject, or on a sheet from curate dump --scope all.",
    );
  }
}

function apply(flags: Input, context: Context, sheet: SheetRow[], commit?: Commit): Promise<z.output<typeof output>> {
  return context.read(async (library) => {
    const outcome = await planSheet(library, sheet, flags.stage);
    const { rulings, conflicts, unmatched } = outcome;
    warnOf(outcome, context);
    const moved = sheet.filter(
      ({ status, stage }) => status !== "candidate" && stage !== null && stage !== flags.stage,
    );
    if (flags.stage && moved.length > 0)
      context.warn(
        `--stage ${flags.stage} overrides the stage that the sheet gives in ${counted(moved.length, "row")}.`,
      );
    const accepted = rulings.filter(({ status }) => status === "accepted").length;
    const settled = await recordOrPropose(rulings, { ...flags, command: "curate apply", source: "sheet" }, commit);
    const proposed = settled.proposal?.id;
    const next = proposed ? ["read", "proposals", "--proposal", proposed] : await nextStep(library, rulings);
    return {
      accepted_count: accepted,
      rejected_count: rulings.length - accepted,
      skipped_count: sheet.length - rulings.length - unmatched.length,
      not_found_count: unmatched.length,
      total_rows: sheet.length,
      conflicts,
      ...settled,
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
