import * as z from "zod";
import { type B2gError, dataError } from "../../domain/common/errors.js";
import { formatCount, formatNumber } from "../../domain/common/text.js";
import { STAGES } from "../../domain/records/decision.js";
import { awaits, type ScreeningState } from "../../domain/screening/stages.js";
import { readPaperClusters } from "../networks/current.js";
import { readLastBuild } from "../networks/last-build.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { Context } from "../pipeline/context.js";
import { choice, limit, limitToNumber, text } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";
import type { LibraryReader } from "../ports.js";
import { rankPapers } from "../ranking/rank.js";
import { SHEET_FIELDS, type SheetEntry, sheetColumns, sheetRows } from "./sheet-columns.js";

const input = z.object({
  out: text("PATH", "Where to write it; by default exports/curation.csv in the workspace").optional(),
  scope: choice(
    ["candidates", "seeds", "all", "included"],
    "candidates: those awaiting the stage that are not seeds; seeds and all: decided or not; included: those that PRISMA counts as included. By default, all that await the stage",
  ).optional(),
  stage: choice(STAGES, "The stage to screen at").default("screening"),
  limit: limit("Only this many, most relevant first").default("all"),
});
type Input = z.output<typeof input>;

const output = z.object({
  csv_path: z.string(),
  papers_exported: z.int(),
  columns: z.array(z.string()),
  count: z.int().describe("How many papers are in scope, before --limit"),
  ...truncation,
  backup_path: z
    .string()
    .nullable()
    .describe("Where the file that was there is kept, if it was edited or b2g did not write it"),
});

/** Without a build, the sheet shows clusters only up to this many papers. Clustering more takes too long. */
const MAX_PAPERS_WITHOUT_BUILD = 5000;

const sheetPath = ({ out }: Input, context: Context): string =>
  out === undefined ? context.workspace.path("exports", "curation.csv") : context.ports.host.resolvePath(out);

/** The file that records which sheets b2g wrote, so that an edited sheet is backed up before it is replaced. */
const ledgerPath = (context: Context): string => context.workspace.path("exports", ".b2g-sheets.json");

function nothingToScreen({ scope, stage }: Input, isEmpty: boolean): B2gError {
  if (isEmpty) return dataError("The library has no papers to screen. Seed it first.", { fix: ["seed", "--help"] });
  if (scope === "included") return dataError("No paper is included yet.", { fix: ["read", "prisma"] });
  const cause =
    scope === "seeds"
      ? "The library has no seeds."
      : `No paper ${scope === "candidates" ? "but seeds " : ""}awaits ${stage}.`;
  const hint = stage === "screening" ? "" : " A paper reaches that stage once it is accepted at screening.";
  return dataError(`${cause}${hint} --scope all writes every paper with its decision.`, {
    fix: ["curate", "dump", "--scope", "all", "--stage", stage],
  });
}

async function readPapersInScope(flags: Input, library: LibraryReader): Promise<ScreeningState[]> {
  const { scope, stage } = flags;
  const isSeed = scope === "seeds" || scope === "candidates" ? scope === "seeds" : undefined;
  const getState = await library.screening.states();
  const papers = (await library.papers.list([], scope === "included" ? { scope } : { isSeed }))
    .map(({ key }) => getState(key))
    .filter((paper) => (scope !== undefined && scope !== "candidates") || awaits(paper, stage));
  if (papers.length === 0 && scope !== "all") throw nothingToScreen(flags, (await library.papers.count()) === 0);
  return papers;
}

/** The sheet's entries, most relevant first and cut to `--limit`. The caller fills in their clusters. */
async function readEntries(papers: ScreeningState[], flags: Input, library: LibraryReader): Promise<SheetEntry[]> {
  const relevance = await rankPapers(library);
  const chosen = relevance.ranked(papers).slice(0, limitToNumber(flags.limit));
  const keys = chosen.map(({ key }) => key);
  const positions = new Map(keys.map((key, at) => [key, at]));
  const explanations = await relevance.why(keys);
  const entries: SheetEntry[] = new Array(keys.length);
  for (const paper of await library.papers.list(SHEET_FIELDS, { keys })) {
    const at = positions.get(paper.key) as number;
    const score = relevance.score(paper.key);
    entries[at] = { paper, state: chosen[at], stage: flags.stage, score, why: explanations[at], cluster: null };
  }
  return entries;
}

async function readClusters(context: Context): Promise<Map<string, number>> {
  const isSmall = (await context.read(({ papers }) => papers.count({ scope: "all" }))) <= MAX_PAPERS_WITHOUT_BUILD;
  if (isSmall || (await readLastBuild(context))) return readPaperClusters(context);
  context.warn(
    `The cluster column is blank: over ${formatNumber(MAX_PAPERS_WITHOUT_BUILD)} papers, it needs ${context.commandLine("build")} first.`,
  );
  return new Map();
}

function report(flags: Input, context: Context, count: number, backup: string | null): z.output<typeof output> {
  const exported = Math.min(count, limitToNumber(flags.limit));
  if (exported < count)
    context.warn(
      `The sheet holds ${formatNumber(exported)} of ${formatCount(count, "paper")}. --limit all writes them all.`,
    );
  return {
    csv_path: sheetPath(flags, context),
    papers_exported: exported,
    columns: sheetColumns(flags.stage),
    count,
    ...truncatedIf(exported < count),
    backup_path: backup,
  };
}

export default defineChange({
  name: "curate dump",
  summary: "Write a screening sheet, most relevant first",
  details:
    "Fill in decision, and reason and note if you wish, then run curate apply. " +
    "A sheet that was edited is backed up before it is replaced.",
  examples: ["b2g curate dump --limit 200", "b2g curate dump --stage fulltext --out fulltext.csv"],
  input,
  output,
  effects: WRITES,

  async preview(flags, context) {
    const backup = await context.ports.sheets.chooseBackupPath(sheetPath(flags, context), ledgerPath(context));
    const papers = await context.read((library) => readPapersInScope(flags, library));
    return report(flags, context, papers.length, backup);
  },

  async compute(flags, context) {
    const { count, entries } = await context.read(async (library) => {
      const papers = await readPapersInScope(flags, library);
      return { count: papers.length, entries: await readEntries(papers, flags, library) };
    });
    const clusters = await readClusters(context);
    for (const entry of entries) entry.cluster = clusters.get(entry.paper.id) ?? null;
    const rows = sheetRows(entries, flags.stage);
    const sheet = await context.ports.sheets.stage(sheetPath(flags, context), rows, ledgerPath(context));
    context.defer(() => sheet.discard());
    return { count, sheet };
  },

  async execute(flags, context, _, { count, sheet }) {
    const backup = sheet.publish();
    if (backup)
      context.warn(`The file that was there had been edited, or b2g did not write it. It is kept as ${backup}.`);
    return report(flags, context, count, backup);
  },
});
