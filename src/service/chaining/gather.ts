// The fetching step of `chain`: resolves the starting papers, follows their citations and returns the records to
// import.

import { sha256 } from "../../domain/common/hash.js";
import { compareText, formatCount, formatNumber } from "../../domain/common/text.js";
import { can, type IndexName } from "../../domain/records/indexes.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { LABELLED_WORKS } from "../fetching/cited-work-updates.js";
import { isPending, listIdentifiers, numberRecords, resolve, toResolveResults } from "../fetching/resolve.js";
import { completeAuthors, nameWork, openSources, reportShortfall, withoutDefaults } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import { limitToNumber } from "../pipeline/flags.js";
import type { SearchResult } from "../search/ports.js";
import { IndexChain, type IndexOrigin } from "./index-chain.js";
import { type ChainInput, DEFAULTS, followsDirection, getChainDirection, parseSince } from "./input.js";
import { Snowball } from "./snowball.js";
import { findStart, readMissingIds, type Start } from "./start.js";

/** `found` holds the index's new candidates, in the order of `chain.candidates`; `completing` its other records. */
export type IndexResult = { chain: IndexChain; found: SearchResult; completing: SearchResult[] };

export type ChainResult = {
  results: IndexResult[];
  snowball: Snowball;
  origins: number;
  /** The origins for which no index has references. */
  withoutReferences: number;
  since: string | undefined;
};

function warnOfCaps(input: ChainInput, snowball: Snowball, context: Context): void {
  const [kept, leftOut] = [snowball.kept.length, snowball.listDistinct(({ leftOut }) => leftOut.values()).length];
  if (leftOut > 0) {
    context.warn(
      `Kept the best ${formatNumber(kept)} of ${formatNumber(kept + leftOut)} new works. ` +
        "--max-candidates all takes every one; the same command again takes the next best.",
    );
  }
  const capped = snowball.listDistinct(({ cited }) => cited.capped).length;
  if (capped > 0) {
    context.warn(
      `Only the ${input.max_citing} most cited citers were followed for ${formatNumber(capped)} of ` +
        `${formatCount(snowball.listDistinct(({ cited }) => cited.asked).length, "origin")}. --max-citing all follows every one.`,
    );
  }
}

function warnOfMissingLinks(origins: readonly IndexOrigin[], { rules, source }: IndexChain, context: Context): void {
  const of = formatCount(origins.length, "origin");
  const withoutReferences = origins.filter(({ references }) => references.length === 0).length;
  const withoutRecord = origins.filter(({ ids }) => ids.length === 0).length;
  const where = source.name === "openalex" ? "" : ` in ${source.label}`;
  if (rules.backward && withoutReferences > 0)
    context.warn(`No references are known${where} for ${withoutReferences} of ${of}.`);
  if (rules.forward && withoutRecord > 0)
    context.warn(`No ${source.label} record, and so no citer, is known for ${withoutRecord} of ${of}.`);
}

/**
 * Fetches the index's records of the origins, and returns those that the library should store. OpenAlex's links are in
 * the library once a paper is resolved, but another index is asked about every origin.
 */
async function resolveOrigins({ targets }: Start, chain: IndexChain, context: Context): Promise<SourceRecord[]> {
  const { source, updates } = chain;
  const isOpenAlex = source.name === "openalex";
  const wanted = targets.filter((target) =>
    isOpenAlex ? isPending(target, source.name) : listIdentifiers(target, source.name).length > 0,
  );
  const { works, records } = await resolve(wanted, [], { source, updates, context });
  for (const [id, work] of works) chain.originRecords.set(id, work);
  for (const record of records)
    if (record.database === source.name) chain.completions.set(nameWork(record, source), record);
  if (isOpenAlex && works.size > 0) {
    context.warn(
      `First fetched the OpenAlex record of ${formatCount(works.size, "origin")} from files, as seed --resolve does.`,
    );
  }
  return records;
}

async function toResult(
  input: ChainInput,
  chain: IndexChain,
  run: { start: Start; since: string | undefined; resolved: SourceRecord[] },
  context: Context,
): Promise<IndexResult> {
  const { source, updates, rules, candidates, completions, inLibrary, leftOut, cited } = chain;
  const { start, since, resolved } = run;
  const resolvedNames = new Set(resolved.map((record) => nameWork(record, source)));
  const others = [...completions].filter(([name]) => !resolvedNames.has(name)).map(([, work]) => work);
  const works = await completeAuthors([...[...candidates.values()].map(({ work }) => work), ...others], source);
  if (start.origins.length > 0) await updates.labelMostCited(LABELLED_WORKS, [...works, ...resolved], context);
  updates.warnOfMissing(context, { skipsMissing: !input.refresh });

  const settings = {
    direction: rules.forward ? getChainDirection(input) : "backward",
    depth: input.depth,
    from: start.from,
    since,
    origins: start.origins.map(({ name }) => name),
  };
  const search: SearchResult["search"] = {
    kind: "chain",
    identity: sha256(JSON.stringify([source.provenance, settings, [...candidates.keys()].sort(compareText)])),
    name: `chain from ${formatCount(start.origins.length, "paper")}`,
    ...source.provenance,
    hits: candidates.size + leftOut.size + inLibrary.size,
    cap: leftOut.size > 0 ? rules.cap : undefined,
    details: {
      ...settings,
      already_in_library: inLibrary.size,
      reached: [...inLibrary].sort(compareText),
      left_out: leftOut.size,
      max_citing: rules.forward ? input.max_citing : undefined,
      citers_capped: cited.capped.size,
      not_found: updates.notFound.size,
      unchecked: updates.unchecked.size,
      shortfall: reportShortfall(source, context),
    },
  };
  return {
    chain,
    found: { search, records: numberRecords(works.slice(0, candidates.size)) },
    completing: toResolveResults([...resolved, ...works.slice(candidates.size), ...updates.listAliases(works)], source),
  };
}

export async function gather(input: ChainInput, context: Context): Promise<ChainResult> {
  const start = await findStart(input, context);
  for (const warning of start.warnings) context.warn(warning);
  const sources = await openSources(
    {
      command: "chain",
      flags: withoutDefaults(input, DEFAULTS),
      refresh: input.since !== undefined,
      // Missing OpenAlex ids are remembered between runs, but missing DOIs are not. Without the reserve, the same DOIs
      // would use up every run's single look-ups.
      reserveLookupsForIds: true,
      adaptFlags: (indexes: IndexName[]) =>
        indexes.some((index) => can(index, "forward")) ? {} : { direction: "backward", since: undefined },
    },
    context,
  );
  const since = input.since && parseSince(input.since, sources[0].startedAt);
  const rules = {
    backward: followsDirection(input, "backward"),
    forward: followsDirection(input, "forward") ? { most: limitToNumber(input.max_citing), since } : undefined,
    cap: limitToNumber(input.max_candidates),
    missingIds: await readMissingIds(input, context),
  };
  const chains = sources.map((source) => new IndexChain(source, rules, context));

  const resolved: SourceRecord[][] = [];
  const origins: IndexOrigin[][] = [];
  for (const [at, chain] of chains.entries()) {
    if (rules.forward && !chain.rules.forward)
      context.warn(`${chain.source.label} has no citers, so it is followed backward only.`);
    resolved.push(await resolveOrigins(start, chain, context));
    origins.push(await chain.describeOrigins(start.origins));
    warnOfMissingLinks(origins[at], chain, context);
  }
  const snowball = new Snowball(chains, rules.cap, context);
  await snowball.run(origins, input.depth);

  warnOfCaps(input, snowball, context);
  const results: IndexResult[] = [];
  for (const [at, chain] of chains.entries())
    results.push(await toResult(input, chain, { start, since, resolved: resolved[at] }, context));
  const lacksReferences = ({ references, record }: IndexOrigin): boolean =>
    references.length === 0 && (rules.backward || !record?.references.length);
  const withoutReferences = start.origins.filter((_, at) =>
    origins.every((known) => lacksReferences(known[at])),
  ).length;
  return { results, snowball, since, origins: start.origins.length, withoutReferences };
}
