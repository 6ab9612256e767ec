// The flags of `curate dump`, and the file that they name.
import * as z from "zod";
import { usageError } from "../../domain/common/errors.js";
import type { StreamedTable } from "../../domain/common/table.js";
import { fold } from "../../domain/common/text.js";
import { STAGES } from "../../domain/records/decision.js";
import type { Context } from "../pipeline/context.js";
import { choice, limit, text, toggle } from "../pipeline/flags.js";
import { whereFlag } from "../selection/where.js";
import { SHEET_FORMATS, type SheetFormat } from "./ports.js";

export const dumpInput = z.object({
  out: text("PATH", "Where to write it; by default in the workspace's exports, as curation.csv").optional(),
  scope: choice(
    ["candidates", "seeds", "all", "included"],
    "candidates: those awaiting the stage that are not seeds; seeds and all: decided or not; included: those that PRISMA counts as included. By default, all that await the stage",
  ).optional(),
  // The default is applied later, since --conflicts without a stage covers every stage.
  stage: z.enum(STAGES).optional().meta({ description: "The stage to screen at", default: "screening" }),
  limit: limit("Only this many, most relevant first").default("all"),
  where: whereFlag(),
  for: text(
    "NAME",
    "Only the papers that still need a vote and lack this person's, on a sheet in their name",
  ).optional(),
  conflicts: toggle("Each conflict with its votes, to apply with --final; of every stage, unless --stage is given"),
  duplicates: toggle("Each pair of suspected duplicates, to mark same or different"),
  format: choice(
    SHEET_FORMATS,
    "html is an offline screening page. By default that of --out's extension, else csv",
  ).optional(),
});
export type DumpInput = z.output<typeof dumpInput>;

const findFormatOfName = (path = ""): SheetFormat | undefined =>
  SHEET_FORMATS.find((format) => path.toLowerCase().endsWith(`.${format}`));

export const getSheetFormat = ({ format, out }: DumpInput): SheetFormat => format ?? findFormatOfName(out) ?? "csv";

export function checkDumpInput(flags: DumpInput): void {
  const refuse = (message: string): never => {
    throw usageError(message, { fix: ["curate", "dump", "--help"] });
  };
  const kinds = (["for", "conflicts", "duplicates"] as const).filter((flag) => flags[flag]);
  if (kinds.length > 1) refuse(`--${kinds[0]} and --${kinds[1]} write different sheets. Give one.`);
  if (flags.scope && (flags.conflicts || flags.duplicates))
    refuse(`--scope does not apply to --${kinds[0]}. --where does.`);
  if (flags.for && (flags.scope === "all" || flags.scope === "included"))
    refuse(`--for writes only papers that need a vote, so it does not take --scope ${flags.scope}.`);
  const [format, named] = [getSheetFormat(flags), findFormatOfName(flags.out)];
  const isForScreening = !flags.conflicts && !flags.duplicates && (flags.scope ?? "candidates") === "candidates";
  if (format === "html" && !isForScreening)
    refuse("An html page holds only papers that await the stage. For any others, use --format xlsx or curate serve.");
  if (named && named !== format) refuse(`--format is ${format}, but --out ends in .${named}. Make them agree.`);
}

export function getSheetPath(flags: DumpInput, context: Context): string {
  if (flags.out !== undefined) return context.ports.host.resolvePath(flags.out);
  const kind = flags.conflicts ? "conflicts" : flags.duplicates ? "duplicates" : "curation";
  const words = [
    kind,
    ...(flags.for ? [fold(flags.for).slice(0, 60), flags.stage === "screening" ? "" : flags.stage] : []),
  ];
  const name = words.filter(Boolean).join(" ").replaceAll(" ", "-");
  return context.workspace.path("exports", `${name}.${getSheetFormat(flags)}`);
}

/** A sheet whose rows are counted but not yet read. `build` must not be called inside `context.read`. */
export type PlannedSheet = {
  count: number;
  columns: string[];
  needsName: boolean;
  build(): Promise<StreamedTable | string>;
};
