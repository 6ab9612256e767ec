// The fetching step of `chain`: resolves the starting papers, follows their citations and returns the records to
// import.

import { sha256 } from "../../domain/common/hash.js";
import { compareText, formatCount, formatNumber } from "../../domain/common/text.js";
import { CitedWorkUpdates, LABELLED_WORKS } from "../fetching/cited-work-updates.js";
import { numberRecords, resolve, toResolveResults } from "../fetching/resolve.js";
import { openSource, withoutDefaults } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import { limitToNumber } from "../pipeline/flags.js";
import type { SearchResult } from "../search/ports.js";
import { type ChainInput, chainDirection, DEFAULTS, followsDirection, sinceDay } from "./input.js";
import { Snowball } from "./snowball.js";
import { completeOrigin, findDeadEnds, findStart, readMissingIds, warnOfDeadEnds } from "./start.js";

/**
 * `results[0]` holds the new candidates, in the order of `snowball.candidates`. A second result holds any records that
 * complete existing papers.
 */
export type ChainResult = {
  results: SearchResult[];
  snowball: Snowball;
  updates: CitedWorkUpdates;
  origins: number;
  withoutReferences: number;
  since: string | undefined;
};

function warnOfCaps(input: ChainInput, { candidates, leftOut, cited }: Snowball, context: Context): void {
  if (leftOut.size > 0) {
    context.warn(
      `Kept the best ${formatNumber(candidates.size)} of ${formatNumber(candidates.size + leftOut.size)} new works. ` +
        "--max-candidates all takes every one; the same command again takes the next best.",
    );
  }
  if (cited.capped > 0) {
    context.warn(
      `Only the ${input.max_citing} most cited citers were followed for ${formatNumber(cited.capped)} of ` +
        `${formatCount(cited.asked, "origin")}. --max-citing all follows every one.`,
    );
  }
}

export async function gather(input: ChainInput, context: Context): Promise<ChainResult> {
  const start = await findStart(input, context);
  for (const warning of start.warnings) context.warn(warning);
  const flags = withoutDefaults(input, DEFAULTS);
  // Missing OpenAlex ids are remembered between runs, but missing DOIs are not. Without `favoursIds`, the same DOIs
  // would use up every run's single look-ups.
  const source = await openSource(
    { command: "chain", flags, refresh: input.since !== undefined, reserveLookupsForIds: true },
    context,
  );
  const updates = new CitedWorkUpdates(source);
  const since = input.since && sinceDay(input.since, source.startedAt);
  const [backward, forward] = [followsDirection(input, "backward"), followsDirection(input, "forward")];

  const { works: resolved } = await resolve(start.unresolved, [], { source, updates, context });
  if (resolved.size > 0) {
    context.warn(
      `First fetched the OpenAlex record of ${formatCount(resolved.size, "origin")} from files, as seed --resolve does.`,
    );
  }
  const origins = start.origins.map((origin) => completeOrigin(origin, resolved.get(origin.name)));
  warnOfDeadEnds(origins, { backward, forward }, context);

  const missingIds = await readMissingIds(input, context);
  const limits = forward ? { most: limitToNumber(input.max_citing), since } : undefined;
  const snowball = new Snowball(
    { backward, forward: limits, cap: limitToNumber(input.max_candidates), missingIds },
    source,
    updates,
    context,
  );
  for (const work of resolved.values()) snowball.completions.set(work.openalex, work);
  await snowball.run(origins, input.depth);

  const { candidates, inLibrary, leftOut, cited } = snowball;
  const works = await source.index.withAllAuthors([
    ...[...candidates.values()].map(({ work }) => work),
    ...snowball.completions.values(),
  ]);
  if (origins.length > 0) await updates.labelMostCited(LABELLED_WORKS, works, context);
  warnOfCaps(input, snowball, context);
  updates.warnOfMissing(context, { skipsMissing: !input.refresh });

  const settings = {
    direction: chainDirection(input),
    depth: input.depth,
    from: start.from,
    since,
    origins: origins.map(({ name }) => name),
  };
  const search: SearchResult["search"] = {
    kind: "chain",
    identity: sha256(JSON.stringify([source.provenance, settings, [...candidates.keys()].sort(compareText)])),
    name: `chain from ${formatCount(origins.length, "paper")}`,
    ...source.provenance,
    hits: candidates.size + leftOut.size + inLibrary.size,
    cap: leftOut.size > 0 ? limitToNumber(input.max_candidates) : undefined,
    details: {
      ...settings,
      already_in_library: inLibrary.size,
      left_out: leftOut.size,
      max_citing: forward ? input.max_citing : undefined,
      citers_capped: cited.capped,
      not_found: updates.notFound.size,
      unchecked: updates.unchecked.size,
    },
  };
  const results = [
    { search, records: numberRecords(works.slice(0, candidates.size)) },
    ...toResolveResults(works.slice(candidates.size), source),
  ];
  return {
    results,
    snowball,
    updates,
    since,
    origins: origins.length,
    withoutReferences: findDeadEnds(origins).backward,
  };
}
