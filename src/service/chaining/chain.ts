import * as z from "zod";
import { distinct, sumBy } from "../../domain/common/collections.js";
import { STATES } from "../../domain/records/cycle.js";
import { shortfall, sumShortfalls } from "../../domain/records/shortfall.js";
import { missingReport, uniteMissing } from "../fetching/cited-work-updates.js";
import { decidedPapers, warnOfTouchedPapers } from "../papers/touched-papers.js";
import { defineChange, WRITES } from "../pipeline/command.js";
import type { Library } from "../ports.js";
import { rankPapers } from "../ranking/rank.js";
import type { SearchResult, StoredSearchResult } from "../search/ports.js";
import { gather, type IndexResult } from "./gather.js";
import type { ChainCandidate } from "./index-chain.js";
import { chainInput, checkChain, DIRECTIONS, getChainDirection } from "./input.js";
import { chainPreview, previewChain } from "./preview.js";
import { computeSaturation, saturation, wasChained } from "./rounds.js";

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
  truncated: z.boolean().describe("Whether --max-candidates or --max-citing left anything out, or an index fell short"),
  shortfall: shortfall.optional(),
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
  results: readonly IndexResult[],
  stored: readonly StoredSearchResult[],
): Promise<void> {
  const candidates = results.map(({ chain }) => [...chain.candidates.values()]);
  const names = distinct(candidates.flat().flatMap(({ links }) => links.map(({ origin }) => origin)));
  const matches = await library.papers.locate(names);
  const origins = new Map(names.map((name, at) => [name, matches[at].map(({ key }) => key)]));
  // An origin of a later hop is itself a candidate, and may have no identifier to locate it by.
  for (const [index, { records }] of stored.entries())
    for (const [at, { name }] of candidates[index].entries())
      if (origins.get(name)?.length === 0) origins.set(name, [records[at]]);
  for (const [index, { search, records }] of stored.entries()) {
    const discoveries = candidates[index].flatMap(({ links, hop }, at) =>
      links.flatMap(({ origin, direction }) =>
        (origins.get(origin) ?? []).map((key) => ({ record: records[at], origin: key, direction, hop })),
      ),
    );
    if (discoveries.length > 0) await library.chaining.addDiscoveries(search, discoveries);
  }
}

/**
 * A repeat of an earlier chain is not stored. It would look like a round with no new papers, and so like saturation.
 */
async function dropRepeats(results: readonly IndexResult[], library: Library): Promise<IndexResult[]> {
  const kept: IndexResult[] = [];
  for (const result of results)
    if (result.chain.candidates.size > 0 || !(await wasChained(result.found.search, library))) kept.push(result);
  return kept;
}

/** One search for each index. All but the first get `same_call`, so that together they count as one run of `chain`. */
const listSearches = (results: readonly IndexResult[]): SearchResult[] =>
  results.map(({ found }, at) =>
    at === 0 ? found : { ...found, search: { ...found.search, details: { ...found.search.details, same_call: true } } },
  );

/** The most relevant of the new candidates, for `ranking_preview`. */
async function rankBest(library: Library, candidates: readonly ChainCandidate[]): Promise<z.output<typeof ranked>[]> {
  if (candidates.length === 0) return [];
  const keys = distinct((await library.papers.locate(candidates.map(({ name }) => name))).flat().map(({ key }) => key));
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
    "New works become candidates, ranked by scent: their similarity to the accepted papers. By default it uses OpenAlex, at about a " +
    "credit for 100 works: 1,000 credits a day, or 10,000 with a free key in OPENALEX_API_KEY. A run that stops " +
    "leaves the library unchanged, and the same command resumes it without paying again.",
  examples: [
    "b2g chain --preview",
    "b2g chain",
    "b2g chain --direction backward --from seeds --max-candidates all",
    "b2g chain --index openalex pubmed semantic-scholar",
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

  async execute(input, context, { library, runInfo, after }, { results, snowball, ...run }) {
    const { chains, kept } = snowball;
    const counted = run.origins > 0 ? await dropRepeats(results, library) : [];
    if (run.origins > 0 && counted.length === 0)
      context.warn("This repeats an earlier chain and found nothing more, so it is not counted again.");
    const imported = await library.search.importRecords(
      [...listSearches(counted), ...results.flatMap(({ completing }) => completing)].map((result) => ({
        ...result,
        refreshed: input.refresh || input.since !== undefined,
      })),
      runInfo,
      chains.find(({ source }) => source.name === "openalex")?.updates.forLibrary,
    );
    warnOfTouchedPapers(imported.decided_papers, context);
    await storeDiscoveries(library, counted, imported.results.slice(0, counted.length));

    const candidates = chains.flatMap((chain) => [...chain.candidates.values()]);
    const count = (select: Parameters<typeof snowball.listDistinct>[0]): number => snowball.listDistinct(select).length;
    const [leftOut, outside] = [
      count((chain) => chain.leftOut.values()),
      count(({ references }) => references.outside),
    ];
    const short = sumShortfalls(chains.map(({ source }) => source.shortfall));
    const fetched = new Set<string | undefined>(
      chains
        .flatMap((chain) => [
          ...chain.originRecords.values(),
          ...[...chain.candidates.values()].map(({ work }) => work),
        ])
        .flatMap(({ doi, pmid }) => [doi, pmid]),
    );
    return {
      origins: run.origins,
      origins_without_references: run.withoutReferences,
      links_followed: sumBy(chains, ({ links }) => links),
      already_in_library: count(({ inLibrary }) => inLibrary),
      candidates_found: kept.length + leftOut,
      new_candidates: imported.papers_added,
      truncated: leftOut > 0 || count(({ cited }) => cited.capped) > 0 || short !== undefined,
      shortfall: short,
      ...uniteMissing(
        chains.map(({ updates }) => updates),
        (value) => chains.length > 1 && fetched.has(value),
      ),
      total_papers: imported.total_papers,
      decided_papers: imported.decided_papers,
      direction: getChainDirection(input),
      depth: input.depth,
      since: run.since,
      ranking_preview: await rankBest(library, candidates),
      observed_refs_count: outside,
      enrichment: {
        refs_resolved: count(({ references }) => references.fetched),
        refs_total_unique: outside,
        citing_new: kept.filter((copies) =>
          copies.some(({ links }) => links.some(({ direction }) => direction === "forward")),
        ).length,
        citing_targets: count(({ cited }) => cited.asked),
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
