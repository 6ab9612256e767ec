// Collects the records that `seed` imports, from a search, files or ids, before the library is locked.

import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { CitedWorkUpdates, missingReport } from "../fetching/cited-work-updates.js";
import { isPending, listIdentifiers } from "../fetching/resolve.js";
import { findLocalWorks, openSource, type Source, withoutDefaults } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import { limitToNumber } from "../pipeline/flags.js";
import { fileReport, readExports } from "./files.js";
import { fetchNamed, parseWorkIds } from "./ids.js";
import { DEFAULTS, runsSearch, type SeedInput } from "./input.js";
import type { CitedWorkChanges, SearchResult } from "./ports.js";
import { planSearch } from "./query.js";
import { listTargets, resolveLibrary, resolveReport } from "./resolution.js";
import { countMatches, type countReport, runSearch, searchReport } from "./search.js";

/** The keys of `data` that depend on where the papers came from. */
export const modeReport = z
  .object({ ...searchReport.shape, ...missingReport.shape, files: z.array(fileReport), resolve: resolveReport })
  .partial();

type Gathered = {
  results: SearchResult[];
  report: z.output<typeof modeReport>;
  updates?: CitedWorkChanges;
  count?: z.output<typeof countReport>;
};

export async function gatherFiles({ from_file, ...flags }: SeedInput, context: Context): Promise<Gathered> {
  if (!from_file) return { results: [], report: {} };
  const { results, files } = await readExports({ ...flags, from_file }, context);
  return { results, report: { files } };
}

function openSeedSource(input: SeedInput, context: Context): Promise<Source> {
  const absolute = (path: string): string => context.ports.host.resolvePath(path);
  const paths = { spec: input.spec && absolute(input.spec), from_file: input.from_file?.map(absolute) };
  return openSource(
    { command: "seed", flags: { ...withoutDefaults(input, DEFAULTS), ...paths }, stores: !input.count },
    context,
  );
}

/**
 * Collects the records for a `seed` call that uses OpenAlex or local works. The input is checked before any request is
 * sent.
 */
export async function gather(input: SeedInput, context: Context): Promise<Gathered> {
  const plan = runsSearch(input) ? await planSearch(input, context) : undefined;
  const names = input.ids && (await parseWorkIds(input.ids, context));
  let gathered = await gatherFiles(input, context);

  const source = await openSeedSource(input, context);
  const updates = new CitedWorkUpdates(source);
  if (plan && input.count) return { ...gathered, count: await countMatches(plan, source, context) };
  if (plan) gathered = await runSearch(plan, source, context);
  if (names) gathered = await fetchNamed(names, source, updates);
  if (input.resolve) {
    const { results, report } = await resolveLibrary(gathered.results, limitToNumber(input.cited), {
      source,
      updates,
      context,
    });
    gathered = { results: [...gathered.results, ...results], report: { ...gathered.report, resolve: report } };
  }
  updates.warnOfMissing(context, { skipsMissing: false });
  return { ...gathered, updates: updates.forLibrary };
}

/**
 * For a preview: how many works `--ids` and `--resolve` would look up once `results` are imported, and the credits for
 * those and for labelling cited works.
 */
export async function planLookUps(
  input: SeedInput,
  results: readonly SearchResult[],
  context: Context,
): Promise<{ works: number; credits: number }> {
  const { estimate } = context.ports.workIndexes;
  const named = input.ids ? await parseWorkIds(input.ids, context) : [];
  const resolves = input.resolve && context.hasWorkspace;
  const pending = resolves ? (await listTargets(results, context)).filter(isPending) : [];
  const works = distinct(
    [...named, ...pending.map((target) => listIdentifiers(target)[0])].map(({ value }) => value),
  ).length;
  if (findLocalWorks(input, context)) return { works, credits: 0 };
  const cited = resolves ? input.cited : 0;
  const labels = cited === "all" ? await context.read(({ papers }) => papers.countCitedOutside()) : cited;
  return {
    works,
    credits: (await estimate(named.length)) + (await estimate(pending.length)) + (await estimate(labels)),
  };
}
