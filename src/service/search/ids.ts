// `seed --ids`: adds works by DOI, OpenAlex id or PMID.

import type * as z from "zod";
import { distinctBy } from "../../domain/common/collections.js";
import { dataError } from "../../domain/common/errors.js";
import { sha256 } from "../../domain/common/hash.js";
import { compareText, formatList, shorten } from "../../domain/common/text.js";
import { parseDoi, parseOpenAlexId, parsePmid } from "../../domain/records/identifiers.js";
import type { CitedWorkUpdates, missingReport } from "../fetching/cited-work-updates.js";
import type { WorkIdentifier } from "../fetching/ports.js";
import { listIdentifiers, numberRecords } from "../fetching/resolve.js";
import type { Source } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import type { SearchResult } from "./ports.js";

const parseIdentifier = (id: string): WorkIdentifier | undefined =>
  listIdentifiers({
    source_id: parseOpenAlexId(id) ?? null,
    doi: parseDoi(id) ?? null,
    pmid: parsePmid(id) ?? null,
  })[0];

/**
 * Parses the ids that the user gave, without repeats. A paper that is in the library may also be named by its paper id.
 */
export async function parseWorkIds(ids: readonly string[], context: Context): Promise<WorkIdentifier[]> {
  const others = ids.filter((id) => !parseIdentifier(id));
  const own = new Map<string, WorkIdentifier | undefined>();
  if (others.length > 0) {
    await context.read(async ({ papers, chaining }) => {
      const keys = (await papers.locate(others)).map(([paper]) => paper?.key);
      const known = await chaining.listResolvable(keys.filter((key) => key !== undefined));
      const names = new Map(known.map((paper) => [paper.key, listIdentifiers(paper)[0]]));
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
  return distinctBy(
    ids.flatMap((id) => parseIdentifier(id) ?? own.get(id) ?? []),
    ({ value }) => value,
  );
}

/** Fetches the named works, as one search of kind `ids`. */
export async function fetchNamed(
  names: readonly WorkIdentifier[],
  source: Source,
  updates: CitedWorkUpdates,
): Promise<{ results: SearchResult[]; report: z.output<typeof missingReport> }> {
  const found = await updates.lookUp(names);
  const values = names.map(({ value }) => value);
  const works = distinctBy(
    values.flatMap((value) => found.get(value) ?? []),
    ({ openalex }) => openalex,
  );
  const not_found = values.filter((value) => updates.notFound.has(value));
  const search: SearchResult["search"] = {
    kind: "ids",
    identity: sha256(JSON.stringify([source.provenance.source, values.toSorted(compareText)])),
    name: formatList(values, 3),
    ...source.provenance,
    hits: works.length,
    details: { asked: values.length, not_found },
  };
  const records = numberRecords(await source.index.withAllAuthors(works));
  return { results: [{ search, records }], report: { not_found, unchecked: updates.unchecked.size } };
}
