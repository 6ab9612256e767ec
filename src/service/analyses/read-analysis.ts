import * as z from "zod";
import { CREDITS, PATH_WEIGHTS, SUBJECTS } from "../../domain/analyses/analysis.js";
import { ANALYSIS_NAMES, getAnalysis } from "../../domain/analyses/index.js";
import { usageError } from "../../domain/common/errors.js";
import { formatList } from "../../domain/common/text.js";
import { SCOPES } from "../../domain/records/paper.js";
import { countingFlags } from "../networks/counting-flags.js";
import { defineListing, READS } from "../pipeline/command.js";
import { flagName } from "../pipeline/command-line.js";
import { choice, integer, limit, limitToNumber } from "../pipeline/flags.js";
import { truncatedIf, truncation } from "../pipeline/truncation.js";
import { whereFlag } from "../selection/where.js";
import { describeChoices, explainNoPapers, readChoices } from "./choices.js";
import { analysisFlags, checkAnalysisFlags } from "./input.js";
import { cacheReads, loadAnalysisData } from "./load.js";
import { DEFAULT_LIMIT, runAnalysis } from "./run-analysis.js";

const ownFlags = {
  of: choice(
    SUBJECTS,
    "For impact: author (the default), source, institution or country. For bursts: keyword (the default) or reference",
  ).optional(),
  credit: choice(
    CREDITS,
    "For countries: credit a paper to its lead country (the default), or to all of them",
  ).optional(),
  weight: choice(PATH_WEIGHTS, "For main-path: how citations are weighted; by default, spc").optional(),
  key_routes: integer("For main-path: list the routes through this many of the heaviest citations", 1, 1000).optional(),
  cut: z.array(z.int().min(0).max(9999)).min(1).optional().meta({
    description: "For evolution: the years that end a period; by default, three periods of about equal size",
    value: "YEAR",
  }),
};

export default defineListing({
  name: "read analysis",
  summary: "Compute a bibliometric table: impact, Bradford, Lotka, bursts, main path, themes and more",
  details:
    "Works offline and needs no build. The default vocabulary is author keywords where half the papers have them, and " +
    "otherwise index terms. The default --min-occurrences is 5 for trends, bursts and themes, and 3 for evolution. " +
    "b2g export --format report writes every analysis with its figure.",
  examples: [
    "b2g read analysis overview",
    "b2g read analysis impact --of source --limit 10",
    "b2g read analysis bursts --of reference --min-duration 2",
    "b2g read analysis evolution --cut 2012 2018 --keywords both",
  ],
  input: z.object({
    name: choice(ANALYSIS_NAMES, "Which analysis").meta({ positional: true, value: "NAME" }),
    ...ownFlags,
    scope: choice(SCOPES, "Which papers, as in build").default("all"),
    where: whereFlag(),
    limit: limit("At most this many rows; by default 20 of a ranking, and all of a series").optional(),
    offset: integer("Skip this many rows first").default(0),
    ...countingFlags,
    ...analysisFlags,
  }),
  output: z.object({
    name: z.enum(ANALYSIS_NAMES),
    parameters: z.record(z.string(), z.unknown()).describe("The choices that the result depends on, defaults included"),
    coverage: z
      .object({ papers: z.int() })
      .catchall(z.int())
      .describe("The papers analysed, and how many have each field used, as with_FIELD"),
    summary: z.record(z.string(), z.unknown()),
    rows: z.array(z.record(z.string(), z.unknown())).describe("docs/analyses.md lists each analysis's keys"),
    count: z.int().describe("Rows without the limit"),
    ...truncation,
    reason: z.string().optional().describe("Why the data cannot support the analysis, and how to get data that can"),
  }),
  effects: READS,
  listing: { lists: ["rows"], offset: "own" },

  check(input) {
    const fix = ["read", "analysis", "--help"];
    const { ownFlags: accepted, subjects } = getAnalysis(input.name);
    for (const flag of Object.keys(ownFlags) as (keyof typeof ownFlags)[]) {
      if (input[flag] === undefined || accepted?.includes(flag)) continue;
      const takers = ANALYSIS_NAMES.filter((name) => getAnalysis(name).ownFlags?.includes(flag));
      throw usageError(`${flagName(flag)} applies to ${formatList(takers)}, not to ${input.name}.`, { fix });
    }
    if (input.of && subjects && !subjects.includes(input.of))
      throw usageError(`For ${input.name}, --of takes one of ${formatList(subjects)}.`, { fix });
    checkAnalysisFlags(input, "read analysis");
  },

  async run(input, context) {
    const analysis = getAnalysis(input.name);
    const most = limitToNumber(input.limit ?? analysis.limit ?? DEFAULT_LIMIT);
    // The limit of a graph chooses its rows, so the offset pages through those.
    const options = { ...input, limit: typeof analysis.limit === "number" ? most : most + input.offset };
    const choices = await readChoices(input, context);
    const loaded = await context.read((library) =>
      loadAnalysisData(library, cacheReads(library.corpus), choices, analysis.describe(options).needs),
    );
    const { notes, ...result } = runAnalysis(input.name, loaded, describeChoices(input, context), options);
    for (const note of notes) context.warn(note);
    const reason = loaded.data.papers.length === 0 ? explainNoPapers(input).reason : result.reason;
    return {
      ...result,
      rows: result.rows.slice(input.offset),
      reason,
      ...truncatedIf(result.rows.length < result.count),
    };
  },
});
