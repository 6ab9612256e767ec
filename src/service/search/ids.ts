// `seed --ids`: adds works by DOI, OpenAlex id or PMID.

import { distinctBy } from "../../domain/common/collections.js";
import { dataError } from "../../domain/common/errors.js";
import { sha256 } from "../../domain/common/hash.js";
import { compareText, formatList, shorten } from "../../domain/common/text.js";
import { parseDoi, parseOpenAlexId, parsePmid } from "../../domain/records/identifiers.js";
import type { Ability, IndexName } from "../../domain/records/indexes.js";
import { listIndexes, requireAbility } from "../fetching/abilities.js";
import type { CitedWorkUpdates } from "../fetching/cited-work-updates.js";
import { type Identifiers, listIdentifiers, numberRecords, toResolveResults } from "../fetching/resolve.js";
import { completeAuthors, nameWork, reportShortfall, type Source } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import type { SearchResult } from "./ports.js";

function parseIdentifier(id: string): Identifiers | undefined {
  const names = { source_id: parseOpenAlexId(id) ?? null, doi: parseDoi(id) ?? null, pmid: parsePmid(id) ?? null };
  return listIdentifiers(names).length > 0 ? names : undefined;
}

/**
 * Parses the ids that the user gave, without repeats. A paper that is in the library may also be named by its paper id.
 */
export async function parseWorkIds(
  ids: readonly string[],
  input: { index?: IndexName[] },
  context: Context,
): Promise<Identifiers[]> {
  const others = ids.filter((id) => !parseIdentifier(id));
  const own = new Map<string, Identifiers | undefined>();
  if (others.length > 0) {
    await context.read(async ({ papers, chaining }) => {
      const keys = (await papers.locate(others)).map(([paper]) => paper?.key);
      const known = await chaining.listResolvable(keys.filter((key) => key !== undefined));
      const names = new Map(
        known.filter((paper) => listIdentifiers(paper).length > 0).map((paper) => [paper.key, paper]),
      );
      for (const [at, id] of others.entries()) own.set(id, names.get(keys[at]));
    });
  }
  const unknown = others.filter((id) => !own.get(id));
  if (unknown.length > 0) {
    throw dataError(
      `Not a DOI, an OpenAlex id or a PMID: ${formatList(unknown.map((id) => JSON.stringify(shorten(id, 60))))}. ` +
        "Write them like 10.5555/fen.7, W2741809807 and 31452104.",
    );
  }
  const works = ids.flatMap((id) => parseIdentifier(id) ?? own.get(id) ?? []);
  const indexes = listIndexes(input);
  const unusable = works.find((work) => indexes.every((index) => listIdentifiers(work, index).length === 0));
  if (unusable) requireAbility(indexes, listIdentifiers(unusable)[0].kind as Ability, "seed");
  return distinctBy(works, (work) => listIdentifiers(work)[0].value);
}

/** Fetches those of the named works that the index can look up, as one search of kind `ids`. */
export async function fetchNamed(
  named: readonly Identifiers[],
  { source, updates, context }: { source: Source; updates: CitedWorkUpdates; context: Context },
): Promise<{ results: SearchResult[]; found: string[] }> {
  const asked = named.filter((work) => listIdentifiers(work, source.name).length > 0);
  if (asked.length === 0) return { results: [], found: [] };
  const names = asked.map((work) => listIdentifiers(work, source.name)[0]);
  const found = await updates.lookUp(names);
  const values = names.map(({ value }) => value);
  const works = distinctBy(
    values.flatMap((value) => found.get(value) ?? []),
    (work) => nameWork(work, source),
  );
  const not_found = values.filter((value) => updates.notFound.has(value));
  const search: SearchResult["search"] = {
    kind: "ids",
    identity: sha256(JSON.stringify([source.provenance.source, values.toSorted(compareText)])),
    name: formatList(values, 3),
    ...source.provenance,
    hits: works.length,
    details: { asked: values.length, not_found, shortfall: reportShortfall(source, context) },
  };
  const records = numberRecords(await completeAuthors(works, source));
  return {
    results: [{ search, records }, ...toResolveResults(updates.listAliases(works), source)],
    found: asked
      .filter((_, at) => found.has(values[at]))
      .flatMap((work) => listIdentifiers(work).map(({ value }) => value)),
  };
}
