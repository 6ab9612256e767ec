// `seed --resolve`: completes the library's papers with their OpenAlex records.

import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { formatCount } from "../../domain/common/text.js";
import { type CitedWorkUpdates, missingReport } from "../fetching/cited-work-updates.js";
import { isPending, listIdentifiers, resolve, type Target, toResolveResults } from "../fetching/resolve.js";
import type { Source } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import type { SearchResult } from "./ports.js";

export const resolveReport = missingReport.extend({
  resolved: z.int(),
  mismatched: z.array(z.string()).describe("Identifiers that lead to a work that does not fit their paper"),
  total_with_doi: z.int(),
  already_resolved: z.int(),
  total_papers: z.int(),
  labelled: z.int().describe("Cited works outside the library that got an author, year and title"),
});

/** The library's papers as they will be once `results` are imported, as targets for resolving. */
export async function listTargets(results: readonly SearchResult[], context: Context): Promise<Target[]> {
  const incoming = results.flatMap(({ search, records }) =>
    records.map(({ record }) => ({
      record,
      isFullRecord: search.kind !== "file" || search.source.startsWith("openalex-json"),
    })),
  );
  return context.read(async ({ chaining, search }) => {
    const targets = new Map<string, Target>((await chaining.listResolvable()).map((paper) => [paper.id, paper]));
    const matches = await search.findMatches(incoming.map(({ record }) => record));
    for (const [at, { record, isFullRecord }] of incoming.entries()) {
      const [paper] = matches[at].papers;
      const id = paper ?? `group ${matches[at].group}`;
      const known = targets.get(id);
      targets.set(id, {
        id,
        record: paper === undefined ? record : undefined,
        title: known?.title ?? record.title ?? null,
        source_id: known?.source_id ?? record.openalex ?? null,
        doi: known?.doi ?? record.doi ?? null,
        pmid: known?.pmid ?? record.pmid ?? null,
        resolved: known?.resolved || isFullRecord || (record.openalex !== undefined && record.cites.length > 0),
      });
    }
    return [...targets.values()];
  });
}

/**
 * Resolves every paper that needs it, including those in `results`, and labels up to `cited` of the most cited works
 * outside the library.
 */
export async function resolveLibrary(
  results: readonly SearchResult[],
  cited: number,
  run: { source: Source; updates: CitedWorkUpdates; context: Context },
): Promise<{ results: SearchResult[]; report: z.output<typeof resolveReport> }> {
  const { source, updates, context } = run;
  const incoming = results.flatMap(({ records }) => records.map(({ record }) => record));
  const targets = await listTargets(results, context);
  const { works: answers, mismatched } = await resolve(targets, incoming, run);
  const works = distinct(answers.values());
  const missing = targets
    .filter((target) => isPending(target) && !answers.has(target.id))
    .map((target) => listIdentifiers(target)[0].value);
  const withoutIdentifier = targets.filter((target) => listIdentifiers(target).length === 0).length;
  if (withoutIdentifier > 0)
    context.warn(`${formatCount(withoutIdentifier, "paper")} with no DOI, PMID or OpenAlex id cannot be resolved.`);
  const report = {
    resolved: answers.size,
    mismatched,
    total_with_doi: targets.filter(({ doi }) => doi).length,
    already_resolved: targets.filter(({ resolved }) => resolved).length,
    total_papers: targets.length,
    not_found: distinct(missing.filter((value) => updates.notFound.has(value))),
    unchecked: missing.filter((value) => updates.unchecked.has(value)).length,
    labelled: await updates.labelMostCited(cited, [...incoming, ...works], context),
  };
  return { results: toResolveResults(works, source), report };
}
