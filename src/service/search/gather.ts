// Collects the records that `seed` imports, from a search, files or ids, before the library is locked.

import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { usageError } from "../../domain/common/errors.js";
import { can } from "../../domain/records/indexes.js";
import { sumShortfalls } from "../../domain/records/shortfall.js";
import { listIndexes } from "../fetching/abilities.js";
import { CitedWorkUpdates, missingReport, uniteMissing } from "../fetching/cited-work-updates.js";
import { toTitleQuery } from "../fetching/match-titles.js";
import { type Identifiers, isPending, listIdentifiers } from "../fetching/resolve.js";
import { findLocalWorks, openSources, type Source, withoutDefaults } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import { limitToNumber } from "../pipeline/flags.js";
import { fileReport, readExports } from "./files.js";
import { fetchNamed, parseWorkIds } from "./ids.js";
import { DEFAULTS, runsSearch, type SeedInput } from "./input.js";
import type { CitedWorkChanges, SearchResult } from "./ports.js";
import { planSearch } from "./query.js";
import { lacksIdentifier, listTargets, type OpenIndex, resolveLibrary, resolveReport } from "./resolution.js";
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

function openSeedSources(input: SeedInput, context: Context): Promise<Source[]> {
  const absolute = (path: string): string => context.ports.host.resolvePath(path);
  const paths = { spec: input.spec && absolute(input.spec), from_file: input.from_file?.map(absolute) };
  return openSources(
    {
      command: "seed",
      flags: { ...withoutDefaults(input, DEFAULTS), ...paths },
      stores: !input.count,
      adaptFlags: (indexes) => (indexes.some((index) => can(index, "title")) ? {} : { match_titles: undefined }),
    },
    context,
  );
}

async function gatherNamed(named: readonly Identifiers[], indexes: readonly OpenIndex[]): Promise<Gathered> {
  const parts = [];
  for (const index of indexes) parts.push(await fetchNamed(named, index));
  const found = new Set(parts.flatMap((part) => part.found));
  const missing = uniteMissing(
    indexes.map(({ updates }) => updates),
    (value) => found.has(value),
  );
  const notFound = new Set(missing.not_found);
  const inOrderGiven = named.flatMap(
    (work) => listIdentifiers(work).find(({ value }) => notFound.has(value))?.value ?? [],
  );
  return { results: parts.flatMap(({ results }) => results), report: { ...missing, not_found: inOrderGiven } };
}

function checkTitleMatching(input: SeedInput, context: Context): void {
  const others = listIndexes(input).filter((index) => index !== "openalex" && can(index, "title"));
  if (input.match_titles && others.length === 0 && findLocalWorks(input, context))
    throw usageError("Local works cannot be looked up by title. Use --index crossref or --index semantic-scholar.");
}

/**
 * Collects the records for a `seed` call that uses an index or local works. The input is checked before any request is
 * sent.
 */
export async function gather(input: SeedInput, context: Context): Promise<Gathered> {
  const plan = runsSearch(input) ? await planSearch(input, context) : undefined;
  const names = input.ids && (await parseWorkIds(input.ids, input, context));
  checkTitleMatching(input, context);
  let gathered = await gatherFiles(input, context);

  const sources = await openSeedSources(input, context);
  const indexes = sources.map((source) => ({ source, updates: new CitedWorkUpdates(source), context }));
  if (plan && input.count) return { ...gathered, count: await countMatches(plan, sources[0], context) };
  if (plan) gathered = await runSearch(plan, sources[0], context);
  if (names) gathered = await gatherNamed(names, indexes);
  if (input.resolve) {
    const options = { cited: limitToNumber(input.cited), byTitle: input.match_titles === true };
    const { results, report } = await resolveLibrary(gathered.results, options, indexes);
    gathered = { results: [...gathered.results, ...results], report: { ...gathered.report, resolve: report } };
  }
  for (const { updates } of indexes) updates.warnOfMissing(context, { skipsMissing: false });
  const shortfall = sumShortfalls(sources.map((source) => source.shortfall));
  return {
    results: gathered.results,
    report: { ...gathered.report, ...(shortfall && { truncated: true, shortfall }) },
    updates: indexes.find(({ source }) => source.name === "openalex")?.updates.forLibrary,
  };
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
  const named = input.ids ? await parseWorkIds(input.ids, input, context) : [];
  const resolves = input.resolve && context.hasWorkspace;
  const targets = resolves ? await listTargets(results, context) : [];
  const indexes = listIndexes(input);
  const pending = targets.filter((target) => indexes.some((index) => isPending(target, index)));
  const titles = input.match_titles ? targets.filter(lacksIdentifier).filter(toTitleQuery).length : 0;
  const works = distinct([...named, ...pending].map((work) => listIdentifiers(work)[0].value)).length + titles;
  if (!indexes.includes("openalex") || findLocalWorks(input, context)) return { works, credits: 0 };
  const { credits: perTitle } = await context.ports.workIndexes.planSearch(
    "openalex",
    { native: "title.search:title" },
    1,
    false,
  );
  const cited = resolves ? input.cited : 0;
  const labels = cited === "all" ? await context.read(({ papers }) => papers.countCitedOutside()) : cited;
  return {
    works,
    credits:
      (await estimate(named.length)) + (await estimate(pending.length)) + (await estimate(labels)) + titles * perTitle,
  };
}
