import * as z from "zod";
import { enterState } from "../../domain/records/cycle.js";
import { decidedPapers, warnOfTouchedPapers } from "../papers/touched-papers.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { LibraryReader } from "../ports.js";
import { warnOfRepeatedFiles } from "./files.js";
import { gather, gatherFiles, modeReport, planLookUps } from "./gather.js";
import { checkSeed, onlyResolves, runsSearch, seedInput } from "./input.js";
import { planSearch } from "./query.js";
import { checkHitsOfFiles, checkHitsOfGroups } from "./reported-hits.js";
import { countReport } from "./search.js";

export const referenceMatching = z
  .object({
    total: z.int(),
    matched: z.int().describe("Cite a paper of the library, or a work that another paper cites or OpenAlex describes"),
    in_library: z.int().describe("Of those matched, cite a paper of the library"),
    unmatched: z.int().describe("Cite a work that no other paper's text cites"),
    unidentified: z.int().describe("Have too little detail to identify a work, and make no link"),
  })
  .describe("How the references that files give as text were matched, over the whole library");

const stored = modeReport.extend({
  records_read: z.int(),
  papers_added: z.int(),
  duplicates: z.int(),
  total_papers: z.int(),
  decided_papers: decidedPapers,
  round: z.int(),
  reseeded: z.boolean(),
  references: referenceMatching.optional(),
  next_command: z.string(),
});

/**
 * The command to suggest next. Papers without references allow neither coupling nor backward chaining, so
 * `seed --resolve` comes first.
 */
async function suggestNextCommand({ papers }: LibraryReader, didResolve: boolean): Promise<string[]> {
  const statusCounts = await papers.countByStatus();
  if (statusCounts.length === 0) return ["seed", "--help"];
  const lacksReferences =
    statusCounts.every((row) => row.with_references === 0) && statusCounts.some((row) => row.with_doi > 0);
  if (lacksReferences && !didResolve) return ["seed", "--resolve"];
  return statusCounts.some((row) => row.with_source_id > 0) ? ["chain"] : ["build"];
}

export default defineChange({
  name: "seed",
  summary: "Add papers from a search, export files or ids",
  details:
    "Searches and look-ups use OpenAlex unless --index names another: 1,000 credits a day, or 10,000 with a free key in OPENALEX_API_KEY. " +
    "A run that stops leaves the library unchanged, and the same command resumes it without paying again.",
  examples: [
    `b2g seed --equation "'stem cells' AND (knee OR osteoarthritis)" --count`,
    `b2g seed --equation "TS=(moss* AND peat)" --min-year 2015 --max-results all`,
    "b2g seed --from-file scopus.csv --label Scopus --searched-on 2026-11-30",
    "b2g seed --from-file part1.ris part2.ris --label Embase --platform Ovid --strategy embase.txt --reported-hits 1432",
    `b2g seed --index pubmed --equation '"Osteoarthritis, Knee"[mh] AND stem cell*[tiab]' --max-results all`,
    "b2g seed --from-file exports/ --resolve",
    "b2g seed --resolve --match-titles --index crossref",
    "b2g seed --ids 10.5555/fen.7 W2741809807",
  ],
  input: seedInput,
  output: z.union([stored, countReport]),
  previewOutput: stored.partial().extend({
    look_ups: z.int().optional().describe("Works that --ids and --resolve would look up, labels of cited works aside"),
    estimated_credits: z.int().nullable().optional().describe("At most; null where --max-results sets no bound"),
  }),
  effects: { ...WRITES, network: "sometimes", transition: "SEEDED" },
  check: checkSeed,
  needsWorkspace: (input) => !(runsSearch(input) && (input.preview || input.count)),
  fetches: (input) => input.from_file === undefined || input.resolve === true,
  commits: (input) => !input.count,
  transition: (input) => (onlyResolves(input) ? null : "SEEDED"),

  async preview(input, context) {
    const { results, report } = await gatherFiles(input, context);
    const lookUps = await planLookUps(input, results, context);
    const lookUpReport = (input.ids || input.resolve) && {
      look_ups: lookUps.works,
      estimated_credits: lookUps.credits,
    };
    if (runsSearch(input)) {
      const { executed_query, translation_report, credits } = await planSearch(input, context);
      const estimated_credits = credits < Infinity ? credits + lookUps.credits : null;
      return { executed_query, translation_report, ...lookUpReport, estimated_credits };
    }
    if (!input.from_file) return { ...lookUpReport };
    checkHitsOfFiles(
      results.map(({ search }) => search),
      context,
    );
    return context.read(async ({ search, log }) => {
      const cycle = await log.cycle();
      return {
        ...(await search.preview(results)),
        round: enterState(cycle, "SEEDED").round,
        reseeded: cycle.state !== null,
        ...report,
        ...lookUpReport,
      };
    });
  },

  fetch: gather,
  compute: async (input, context, fetched) => fetched ?? gatherFiles(input, context),
  run: async (_, _context, { count }) => count as z.output<typeof countReport>,

  async execute(input, context, { library, runInfo, before, after }, { results, report, updates }) {
    const refreshed = results.map((result) => ({
      ...result,
      refreshed: input.refresh && result.search.kind !== "file",
    }));
    const { results: searches, ...imported } = await library.search.importRecords(refreshed, runInfo, updates);
    warnOfRepeatedFiles(results, searches, context);
    if (input.from_file)
      checkHitsOfGroups(
        await library.papers.searches(),
        searches.map(({ search }) => search),
        context,
      );
    warnOfTouchedPapers(imported.decided_papers, context);
    return {
      ...imported,
      round: after.round,
      reseeded: before.state !== null && after.round > before.round,
      ...report,
      references: await library.papers.referenceMatching(),
      next_command: context.commandLine(...(await suggestNextCommand(library, input.resolve === true))),
    };
  },
});
