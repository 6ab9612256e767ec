import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { STATES } from "../../domain/records/cycle.js";
import { missingReport } from "../fetching/cited-work-updates.js";
import { decidedPapers, warnOfTouchedPapers } from "../papers/touched-papers.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { Library } from "../ports.js";
import { rankPapers } from "../ranking/rank.js";
import type { StoredSearchResult } from "../search/ports.js";
import { gather } from "./gather.js";
import { chainDirection, chainInput, checkChain, DIRECTIONS } from "./input.js";
import { chainPreview, previewChain } from "./preview.js";
import { computeSaturation, saturation, wasChained } from "./rounds.js";
import type { ChainCandidate } from "./snowball.js";

const RANKING_LENGTH = 10;

const ranked = z.object({
  id: z.string(),
  scent: z.number(),
  title: z.string().nullable(),
  year: z.int().nullable(),
  is_retracted: z.boolean(),
});

const output = z.object({
  origins: z.int().describe("Papers that it started from"),
  origins_without_references: z.int(),
  links_followed: z.int().describe("A work counts once for each paper that leads to it"),
  already_in_library: z.int(),
  candidates_found: z.int().describe("Distinct works new to the library, before --max-candidates"),
  new_candidates: z.int(),
  truncated: z.boolean().describe("Whether --max-candidates or --max-citing left anything out"),
  ...missingReport.shape,
  total_papers: z.int(),
  decided_papers: decidedPapers,
  direction: z.enum(DIRECTIONS),
  depth: z.int(),
  since: z.string().optional(),
  ranking_preview: z.array(ranked),
  observed_refs_count: z.int().describe("Distinct references to works outside the library"),
  enrichment: z.object({
    refs_resolved: z.int(),
    refs_total_unique: z.int(),
    citing_new: z.int(),
    citing_targets: z.int(),
  }),
  saturation,
  loop_state: z.enum(STATES).nullable(),
  round: z.int(),
  next_command: z.string(),
});

/**
 * Stores which papers led to each candidate. The origins are looked up again, since another command may have merged
 * them meanwhile.
 */
async function storeDiscoveries(
  library: Library,
  candidates: readonly ChainCandidate[],
  { search, records }: StoredSearchResult,
): Promise<void> {
  const names = distinct(candidates.flatMap(({ links }) => links.map(({ origin }) => origin)));
  const matches = await library.papers.locate(names);
  const papers = new Map(names.map((name, at) => [name, matches[at]]));
  await library.chaining.addDiscoveries(
    search,
    candidates.flatMap(({ links, hop }, at) =>
      links.flatMap(({ origin, direction }) =>
        (papers.get(origin) ?? []).map(({ key }) => ({ record: records[at], origin: key, direction, hop })),
      ),
    ),
  );
}

/** The most relevant of the new candidates, for `ranking_preview`. */
async function rankBest(library: Library, candidates: readonly ChainCandidate[]): Promise<z.output<typeof ranked>[]> {
  if (candidates.length === 0) return [];
  const keys = (await library.papers.locate(candidates.map(({ work }) => work.openalex))).flat().map(({ key }) => key);
  const relevance = await rankPapers(library);
  const papers = await library.papers.list(["title", "year", "is_retracted"], { keys, status: "candidate" });
  return relevance
    .ranked(papers)
    .slice(0, RANKING_LENGTH)
    .map(({ key, id, ...paper }) => ({ id, scent: relevance.score(key) ?? 0, ...paper }));
}

/** The command to suggest next. `isSaturated` means that the chain had papers to start from and found nothing new. */
async function suggestNextCommand({ papers }: Library, isSaturated: boolean): Promise<string[]> {
  if (isSaturated) return ["build"];
  if ((await papers.count({ status: "candidate" })) > 0) return ["curate", "dump"];
  return (await papers.count({ status: "accepted" })) > 0 ? ["chain"] : ["seed", "--help"];
}

export default defineChange({
  name: "chain",
  summary: "Find more papers through references and citations",
  details:
    "New works become candidates, ranked by scent: their similarity to the accepted papers. It uses OpenAlex, at about a " +
    "credit for 100 works: 1,000 credits a day, or 10,000 with a free key in OPENALEX_API_KEY. A run that stops " +
    "leaves the library unchanged, and the same command resumes it without paying again.",
  examples: [
    "b2g chain --preview",
    "b2g chain",
    "b2g chain --direction backward --from seeds --max-candidates all",
    "b2g chain --since 30d --max-credits 100",
  ],
  input: chainInput,
  output,
  previewOutput: chainPreview,
  effects: { ...WRITES, network: "sometimes", transition: "FORAGED", idempotent: false },
  check: checkChain,
  transition: ({ since }) => (since ? "MONITORED" : "FORAGED"),
  preview: previewChain,
  fetch: gather,

  async execute(input, context, { library, runInfo, after }, { results, snowball, updates, ...run }) {
    const { references, cited, leftOut } = snowball;
    const candidates = [...snowball.candidates.values()];
    // Do not store a repeat of an earlier chain. It would look like a round with no new papers and wrongly suggest
    // saturation.
    const isRepeat = candidates.length === 0 && (await wasChained(results[0].search, library));
    if (isRepeat) context.warn("This repeats an earlier chain and found nothing more, so it is not counted again.");
    const isCounted = run.origins > 0 && !isRepeat;
    const imported = await library.search.importRecords(
      results
        .slice(isCounted ? 0 : 1)
        .map((result) => ({ ...result, refreshed: input.refresh || input.since !== undefined })),
      runInfo,
      updates.forLibrary,
    );
    warnOfTouchedPapers(imported.decided_papers, context);
    if (candidates.length > 0) await storeDiscoveries(library, candidates, imported.results[0]);
    return {
      origins: run.origins,
      origins_without_references: run.withoutReferences,
      links_followed: snowball.links,
      already_in_library: snowball.inLibrary.size,
      candidates_found: candidates.length + leftOut.size,
      new_candidates: imported.papers_added,
      truncated: leftOut.size > 0 || cited.capped > 0,
      not_found: [...updates.notFound],
      unchecked: updates.unchecked.size,
      total_papers: imported.total_papers,
      decided_papers: imported.decided_papers,
      direction: chainDirection(input),
      depth: input.depth,
      since: run.since,
      ranking_preview: await rankBest(library, candidates),
      observed_refs_count: references.outside.size,
      enrichment: {
        refs_resolved: references.fetched.size,
        refs_total_unique: references.outside.size,
        citing_new: candidates.filter(({ links }) => links.some(({ direction }) => direction === "forward")).length,
        citing_targets: cited.asked,
      },
      saturation: await computeSaturation(library),
      loop_state: after.state,
      round: after.round,
      next_command: context.commandLine(
        ...(await suggestNextCommand(library, run.origins > 0 && imported.papers_added === 0)),
      ),
    };
  },
});
