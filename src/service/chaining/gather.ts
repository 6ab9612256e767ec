import { sha256 } from "../../domain/common/hash.js";
import { compareText, counted, grouped } from "../../domain/common/text.js";
import { CitedWorkUpdates, LABELLED_WORKS } from "../fetching/cited-work-updates.js";
import { numbered, resolve, resolveResults } from "../fetching/resolve.js";
import { openSource, withoutDefaults } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import { most } from "../pipeline/flags.js";
import type { SearchResult } from "../search/ports.js";
import { type ChainInput, DEFAULTS, directionOf, goes, sinceDay } from "./input.js";
import { Snowball } from "./snowball.js";
import { completed, deniedIds, findDeadEnds, findStart, warnOfDeadEnds } from "./start.js";

/** `results[0]` holds the finds, in the order of `snowball.finds`. */
export type Chained = {
  results: SearchResult[];
  snowball: Snowball;
  news: CitedWorkUpdates;
  origins: number;
  withoutReferences: number;
  since: string | undefined;
};

function warnOfCaps(input: ChainInput, { finds, leftOut, cited }: Snowball, context: Context): void {
  if (leftOut.size > 0) {
    context.warn(
      `Kept the best ${grouped(finds.size)} of ${grouped(finds.size + leftOut.size)} new works. ` +
        "--max-candidates all takes every one; the same command again takes the next best.",
    );
  }
  if (cited.capped > 0) {
    context.warn(
      `Only the ${input.max_citing} most cited citers were followed for ${grouped(cited.capped)} of ` +
        `${counted(cited.asked, "origin")}. --max-citing all follows every one.`,
    );
  }
}

export async function gather(input: ChainInput, context: Context): Promise<Chained> {
  const start = await findStart(input, context);
  for (const warning of start.warnings) context.warn(warning);
  const flags = withoutDefaults(input, DEFAULTS);
  // Only denied OpenAlex ids are remembered: the same missing DOIs would use up every run's single look-ups.
  const source = await openSource(
    { command: "chain", flags, refresh: input.since !== undefined, favoursIds: true },
    context,
  );
  const news = new CitedWorkUpdates(source);
  const since = input.since && sinceDay(input.since, source.startedAt);
  const [backward, forward] = [goes(input, "backward"), goes(input, "forward")];

  const { works: resolved } = await resolve(start.unresolved, [], { source, news, context });
  if (resolved.size > 0) {
    context.warn(
      `First fetched the OpenAlex record of ${counted(resolved.size, "origin")} from files, as seed --resolve does.`,
    );
  }
  const origins = start.origins.map((origin) => completed(origin, resolved.get(origin.name)));
  warnOfDeadEnds(origins, { backward, forward }, context);

  const gone = await deniedIds(input, context);
  const limits = forward ? { most: most(input.max_citing), since } : undefined;
  const snowball = new Snowball(
    { backward, forward: limits, cap: most(input.max_candidates), gone },
    source,
    news,
    context,
  );
  for (const work of resolved.values()) snowball.completions.set(work.openalex, work);
  await snowball.roll(origins, input.depth);

  const { finds, held, leftOut, cited } = snowball;
  const works = await source.index.withAllAuthors([
    ...[...finds.values()].map(({ work }) => work),
    ...snowball.completions.values(),
  ]);
  if (origins.length > 0) await news.labelMostCited(LABELLED_WORKS, works, context);
  warnOfCaps(input, snowball, context);
  news.warnOfMissing(context, { skipsDenied: !input.refresh });

  const settings = {
    direction: directionOf(input),
    depth: input.depth,
    from: start.from,
    since,
    origins: origins.map(({ name }) => name),
  };
  const search: SearchResult["search"] = {
    kind: "chain",
    identity: sha256(JSON.stringify([source.provenance, settings, [...finds.keys()].sort(compareText)])),
    name: `chain from ${counted(origins.length, "paper")}`,
    ...source.provenance,
    hits: finds.size + leftOut.size + held.size,
    cap: leftOut.size > 0 ? most(input.max_candidates) : undefined,
    details: {
      ...settings,
      already_in_library: held.size,
      left_out: leftOut.size,
      max_citing: forward ? input.max_citing : undefined,
      citers_capped: cited.capped,
      not_found: news.notFound.size,
      unchecked: news.unchecked.size,
    },
  };
  const results = [
    { search, records: numbered(works.slice(0, finds.size)) },
    ...resolveResults(works.slice(finds.size), source),
  ];
  return { results, snowball, news, since, origins: origins.length, withoutReferences: findDeadEnds(origins).backward };
}
