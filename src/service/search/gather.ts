import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { CitedWorkUpdates, missingReport } from "../fetching/cited-work-updates.js";
import { isPending, namesOf } from "../fetching/resolve.js";
import { localWorks, openSource, type Source, withoutDefaults } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import { most } from "../pipeline/flags.js";
import { fileReport, readExports } from "./files.js";
import { fetchNamed, namedWorks } from "./ids.js";
import { DEFAULTS, type SeedInput, searches } from "./input.js";
import type { CitedWorkChanges, SearchResult } from "./ports.js";
import { planSearch } from "./query.js";
import { resolveLibrary, resolveReport, targetsAfter } from "./resolution.js";
import { countMatches, type countReport, runSearch, searchReport } from "./search.js";

/** The keys of `data` that depend on where the papers came from. */
export const modeReport = z
  .object({ ...searchReport.shape, ...missingReport.shape, files: z.array(fileReport), resolve: resolveReport })
  .partial();

type Gathered = {
  results: SearchResult[];
  report: z.output<typeof modeReport>;
  news?: CitedWorkChanges;
  count?: z.output<typeof countReport>;
};

export async function gatherFiles({ from_file, ...flags }: SeedInput, context: Context): Promise<Gathered> {
  if (!from_file) return { results: [], report: {} };
  const { results, files } = await readExports({ ...flags, from_file }, context);
  return { results, report: { files } };
}

function sourceFor(input: SeedInput, context: Context): Promise<Source> {
  const absolute = (path: string): string => context.ports.host.resolvePath(path);
  const paths = { spec: input.spec && absolute(input.spec), from_file: input.from_file?.map(absolute) };
  return openSource(
    { command: "seed", flags: { ...withoutDefaults(input, DEFAULTS), ...paths }, stores: !input.count },
    context,
  );
}

/** Everything that a seed brings in which needs OpenAlex. Faults of the input come before any request. */
export async function gather(input: SeedInput, context: Context): Promise<Gathered> {
  const plan = searches(input) ? await planSearch(input, context) : undefined;
  const names = input.ids && (await namedWorks(input.ids, context));
  let gathered = await gatherFiles(input, context);

  const source = await sourceFor(input, context);
  const news = new CitedWorkUpdates(source);
  if (plan && input.count) return { ...gathered, count: await countMatches(plan, source, context) };
  if (plan) gathered = await runSearch(plan, source, context);
  if (names) gathered = await fetchNamed(names, source, news);
  if (input.resolve) {
    const { results, report } = await resolveLibrary(gathered.results, most(input.cited), { source, news, context });
    gathered = { results: [...gathered.results, ...results], report: { ...gathered.report, resolve: report } };
  }
  news.warnOfMissing(context, { skipsDenied: false });
  return { ...gathered, news: news.forLibrary };
}

/** The works that `--ids` and `--resolve` would look up once `results` are read, and the credits with the labels. */
export async function planLookUps(
  input: SeedInput,
  results: readonly SearchResult[],
  context: Context,
): Promise<{ works: number; credits: number }> {
  const { estimate } = context.ports.workIndexes;
  const named = input.ids ? await namedWorks(input.ids, context) : [];
  const resolves = input.resolve && context.hasWorkspace;
  const pending = resolves ? (await targetsAfter(results, context)).filter(isPending) : [];
  const works = distinct([...named, ...pending.map((target) => namesOf(target)[0])].map(({ value }) => value)).length;
  if (localWorks(input, context)) return { works, credits: 0 };
  const cited = resolves ? input.cited : 0;
  const labels = cited === "all" ? await context.read(({ papers: tallies }) => tallies.countCitedOutside()) : cited;
  return {
    works,
    credits: (await estimate(named.length)) + (await estimate(pending.length)) + (await estimate(labels)),
  };
}
