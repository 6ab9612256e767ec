import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { counted } from "../../domain/common/text.js";
import { type CitedWorkUpdates, missingReport } from "../fetching/cited-work-updates.js";
import { isPending, namesOf, resolve, resolveResults, type Target } from "../fetching/resolve.js";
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

/** The library's papers as they will be once `results` have joined it. */
export async function targetsAfter(results: readonly SearchResult[], context: Context): Promise<Target[]> {
  const arriving = results.flatMap(({ search, records }) =>
    records.map(({ record }) => ({
      record,
      whole: search.kind !== "file" || search.source.startsWith("openalex-json"),
    })),
  );
  return context.read(async ({ chaining, search: intake }) => {
    const targets = new Map<string, Target>((await chaining.resolvables()).map((paper) => [paper.id, paper]));
    const homes = await intake.findMatches(arriving.map(({ record }) => record));
    for (const [at, { record, whole }] of arriving.entries()) {
      const [paper] = homes[at].papers;
      const id = paper ?? `group ${homes[at].group}`;
      const known = targets.get(id);
      targets.set(id, {
        id,
        record: paper === undefined ? record : undefined,
        title: known?.title ?? record.title ?? null,
        source_id: known?.source_id ?? record.openalex ?? null,
        doi: known?.doi ?? record.doi ?? null,
        pmid: known?.pmid ?? record.pmid ?? null,
        resolved: known?.resolved || whole || (record.openalex !== undefined && record.cites.length > 0),
      });
    }
    return [...targets.values()];
  });
}

export async function resolveLibrary(
  results: readonly SearchResult[],
  cited: number,
  run: { source: Source; news: CitedWorkUpdates; context: Context },
): Promise<{ results: SearchResult[]; report: z.output<typeof resolveReport> }> {
  const { source, news, context } = run;
  const arriving = results.flatMap(({ records }) => records.map(({ record }) => record));
  const targets = await targetsAfter(results, context);
  const { works: answers, mismatched } = await resolve(targets, arriving, run);
  const works = distinct(answers.values());
  const missing = targets
    .filter((target) => isPending(target) && !answers.has(target.id))
    .map((target) => namesOf(target)[0].value);
  const nameless = targets.filter((target) => namesOf(target).length === 0).length;
  if (nameless > 0) context.warn(`${counted(nameless, "paper")} with no DOI, PMID or OpenAlex id cannot be resolved.`);
  const report = {
    resolved: answers.size,
    mismatched,
    total_with_doi: targets.filter(({ doi }) => doi).length,
    already_resolved: targets.filter(({ resolved }) => resolved).length,
    total_papers: targets.length,
    not_found: distinct(missing.filter((value) => news.notFound.has(value))),
    unchecked: missing.filter((value) => news.unchecked.has(value)).length,
    labelled: await news.labelMostCited(cited, [...arriving, ...works], context),
  };
  return { results: resolveResults(works, source), report };
}
