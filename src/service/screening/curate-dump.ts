import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import { formatCount, formatNumber } from "../../domain/common/text.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { limitToNumber } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";
import { prepareWhere } from "../selection/where.js";
import {
  checkDumpInput,
  type DumpInput,
  dumpInput,
  getSheetFormat,
  getSheetPath,
  type PlannedSheet,
} from "./dump-input.js";
import { planPairSheet } from "./dump-pairs.js";
import { planPaperSheet } from "./dump-papers.js";
import { SHEET_FORMATS } from "./ports.js";

const output = z.object({
  csv_path: z.string().describe("The sheet, in whatever format"),
  format: z.enum(SHEET_FORMATS),
  kind: z.enum(["screening", "conflicts", "duplicates"]),
  screener: z.string().nullable().describe("The name that the sheet carries"),
  needs_by: z.boolean().describe("Whether curate apply will require --by"),
  papers_exported: z.int().describe("The rows: papers, conflicts or pairs"),
  columns: z.array(z.string()),
  count: z.int().describe("How many are in scope, before --limit"),
  ...truncation,
  backup_path: z
    .string()
    .nullable()
    .describe("Where the file that was there is kept, if it was edited or b2g did not write it"),
});

/** A workbook is built whole in memory, and read back the same way. */
const MAX_WORKBOOK_ROWS = 20_000;

/** The file that records which sheets b2g wrote, so that an edited sheet is backed up before it is replaced. */
const ledgerPath = (context: Context): string => context.workspace.path("exports", ".b2g-sheets.json");

const countRows = (flags: DumpInput, inScope: number): number => Math.min(inScope, limitToNumber(flags.limit));

async function planSheet(flags: DumpInput, context: Context, isPreview: boolean): Promise<PlannedSheet> {
  const checkSize = (count: number): void => {
    if (getSheetFormat(flags) !== "xlsx" || countRows(flags, count) <= MAX_WORKBOOK_ROWS) return;
    throw usageError(
      `An xlsx sheet holds at most ${formatNumber(MAX_WORKBOOK_ROWS)} rows, and this one would have ` +
        `${formatNumber(countRows(flags, count))}. Give a --limit, or write it as CSV.`,
      { fix: ["curate", "dump", "--help"] },
    );
  };
  const where = await prepareWhere(flags.where, context);
  if (!flags.duplicates) return planPaperSheet(flags, where, context, { isPreview, checkSize });
  const sheet = await planPairSheet(flags, where, context);
  checkSize(sheet.count);
  return sheet;
}

function report(
  flags: DumpInput,
  context: Context,
  { count, columns, needsName }: Omit<PlannedSheet, "build">,
  backup: string | null,
): z.output<typeof output> {
  const exported = countRows(flags, count);
  if (exported < count) {
    const all = formatCount(count, flags.duplicates ? "pair" : "paper");
    context.warn(`The sheet holds ${formatNumber(exported)} of ${all}. --limit all writes them all.`);
  }
  return {
    csv_path: getSheetPath(flags, context),
    format: getSheetFormat(flags),
    kind: flags.conflicts ? "conflicts" : flags.duplicates ? "duplicates" : "screening",
    screener: flags.for?.trim() ?? null,
    needs_by: needsName,
    papers_exported: exported,
    columns,
    count,
    ...truncatedIf(exported < count),
    backup_path: backup,
  };
}

export default defineChange({
  name: "curate dump",
  summary: "Write a screening sheet, most relevant first",
  details:
    "Fill in decision, and reason and note if you wish, then run curate apply. A sheet from --for shows nobody else's " +
    "vote. A sheet that was edited is backed up before it is replaced.",
  examples: [
    "b2g curate dump --limit 200",
    "b2g curate dump --stage fulltext --out fulltext.csv",
    "b2g curate dump --for ana --format xlsx",
    "b2g curate dump --for ben --format html",
    "b2g curate dump --conflicts --format xlsx",
    "b2g curate dump --duplicates",
  ],
  input: dumpInput,
  output,
  effects: WRITES,
  check: checkDumpInput,

  async preview(flags, context) {
    const backup = await context.ports.sheets.chooseBackupPath(getSheetPath(flags, context), ledgerPath(context));
    return report(flags, context, await planSheet(flags, context, true), backup);
  },

  async compute(flags, context) {
    const { build, ...planned } = await planSheet(flags, context, false);
    const [path, format] = [getSheetPath(flags, context), getSheetFormat(flags)];
    const sheet = await context.ports.sheets.stage(path, await build(), format, ledgerPath(context));
    context.defer(() => sheet.discard());
    return { planned, sheet };
  },

  async execute(flags, context, _, { planned, sheet }) {
    const backup = sheet.publish();
    if (backup)
      context.warn(`The file that was there had been edited, or b2g did not write it. It is kept as ${backup}.`);
    return report(flags, context, planned, backup);
  },
});
