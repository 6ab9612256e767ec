// `seed --resolve`: completes the library's papers with their records in each index.

import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { formatCount } from "../../domain/common/text.js";
import { computePaperIds } from "../../domain/duplicates/paper-id.js";
import { type IndexName, isIndexName } from "../../domain/records/indexes.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Search } from "../../domain/records/search.js";
import { type CitedWorkUpdates, missingReport, uniteMissing } from "../fetching/cited-work-updates.js";
import { matchTitles, type UnmatchedReason, unmatchedPaper } from "../fetching/match-titles.js";
import { isPending, listIdentifiers, resolve, type Target, toResolveResults } from "../fetching/resolve.js";
import { reportShortfall, type Source } from "../fetching/source.js";
import type { Context } from "../pipeline/context.js";
import type { SearchResult } from "./ports.js";

export const resolveReport = missingReport.extend({
  resolved: z.int(),
  mismatched: z.array(z.string()).describe("Identifiers that lead to a work that does not fit their paper"),
  total_with_doi: z.int(),
  already_resolved: z.int(),
  total_papers: z.int(),
  labelled: z.int().describe("Cited works outside the library that got an author, year and title"),
  matched_by_title: z.int().optional().describe("With --match-titles, the part of resolved that had no identifier"),
  unmatched: z.array(unmatchedPaper).optional().describe("With --match-titles, the papers that still have none"),
});

/** The index whose full record this is, if any. A file of OpenAlex works may hold full records too. */
function findResolver({ kind, source }: Search, record: SourceRecord): IndexName[] {
  if (record.openalex)
    return kind !== "file" || source.startsWith("openalex-json") || record.cites.length > 0 ? ["openalex"] : [];
  return kind !== "file" && isIndexName(source) ? [source] : [];
}

/** The library's papers as they will be once `results` are imported, as targets for resolving. */
export async function listTargets(results: readonly SearchResult[], context: Context): Promise<Target[]> {
  const incoming = results.flatMap(({ search, records }) =>
    records.map(({ record }) => ({ record, resolvers: findResolver(search, record) })),
  );
  return context.read(async ({ chaining, search }) => {
    const targets = new Map<string, Target>((await chaining.listResolvable()).map((paper) => [paper.id, paper]));
    const matches = await search.findMatches(incoming.map(({ record }) => record));
    for (const [at, { record, resolvers }] of incoming.entries()) {
      const [paper] = matches[at].papers;
      const id = paper ?? `group ${matches[at].group}`;
      const known = targets.get(id);
      targets.set(id, {
        id,
        record: paper === undefined ? record : undefined,
        title: known?.title ?? record.title ?? null,
        year: known?.year ?? record.year ?? null,
        first_author: known?.first_author ?? record.authors[0]?.name ?? null,
        source_id: known?.source_id ?? record.openalex ?? null,
        doi: known?.doi ?? record.doi ?? null,
        pmid: known?.pmid ?? record.pmid ?? null,
        resolved_by: [...(known?.resolved_by ?? []), ...resolvers],
      });
    }
    return [...targets.values()];
  });
}

/** One index of a call, with what the call has learned from it. */
export type OpenIndex = { source: Source; updates: CitedWorkUpdates; context: Context };

/** Whether a paper can be looked up only by its title. */
export const lacksIdentifier = (target: Target): boolean =>
  listIdentifiers(target).length === 0 && target.resolved_by.length === 0;

function listUnmatched(
  targets: readonly Target[],
  reasons: Map<string, UnmatchedReason>,
): z.output<typeof unmatchedPaper>[] {
  return targets.map(({ id, title, record }) => ({
    id: record ? computePaperIds([record])[0] : id,
    title,
    reason: reasons.get(id) ?? "not_found",
  }));
}

function warnOfUnresolvable(targets: readonly Target[], indexes: readonly OpenIndex[], didMatchTitles: boolean): void {
  const [{ context }] = indexes;
  const without = targets.filter(lacksIdentifier).length;
  if (without > 0) {
    const advice = didMatchTitles ? "matched no record by title" : "cannot be resolved without --match-titles";
    context.warn(`${formatCount(without, "paper")} with no DOI, PMID or OpenAlex id ${advice}.`);
  }
  const isUsable = (target: Target): boolean =>
    indexes.some(({ source }) => listIdentifiers(target, source.name).length > 0);
  const unusable = targets.filter((target) => listIdentifiers(target).length > 0 && !isUsable(target)).length;
  if (unusable > 0)
    context.warn(`Skipped ${formatCount(unusable, "paper")} whose identifiers only another index can look up.`);
}

/**
 * Resolves every paper that needs it, including those in `results`, in one index after the other. An identifier that one
 * index gives is used in the next. Up to `cited` of the most cited works outside the library get a label.
 */
export async function resolveLibrary(
  results: readonly SearchResult[],
  { cited, byTitle }: { cited: number; byTitle: boolean },
  indexes: readonly OpenIndex[],
): Promise<{ results: SearchResult[]; report: z.output<typeof resolveReport> }> {
  const [{ context }] = indexes;
  let incoming = results.flatMap(({ records }) => records.map(({ record }) => record));
  const before = await listTargets(results, context);
  const targets = before.map((target) => ({ ...target }));
  const fetched: SearchResult[] = [];
  const [resolved, mismatched, asked] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const reasons = new Map<string, UnmatchedReason>();
  let labelled = 0;

  for (const index of indexes) {
    const { source, updates } = index;
    const pending = targets.filter((target) => isPending(target, source.name));
    for (const target of pending) asked.add(listIdentifiers(target, source.name)[0].value);
    const byId = await resolve(pending, incoming, index);
    const nameless = byTitle && source.index.findByTitle ? targets.filter(lacksIdentifier) : [];
    const titled = await matchTitles(nameless, [...incoming, ...byId.records], source, context);
    for (const [id, reason] of titled.reasons) if (reason !== "not_found") reasons.set(id, reason);
    for (const name of byId.mismatched) mismatched.add(name);
    for (const target of targets) {
      const work = byId.works.get(target.id) ?? titled.works.get(target.id);
      if (!work) continue;
      resolved.add(target.id);
      target.resolved_by = [...target.resolved_by, source.name];
      target.doi ??= work.doi ?? null;
      target.pmid ??= work.pmid ?? null;
    }
    const records = distinct([...byId.records, ...titled.works.values()]);
    incoming = incoming.concat(records);
    labelled += await updates.labelMostCited(cited, incoming, context);
    reportShortfall(source, context);
    fetched.push(...toResolveResults(records, source));
  }

  warnOfUnresolvable(targets, indexes, byTitle);
  const isResolved = ({ resolved_by }: Target): boolean =>
    indexes.some(({ source }) => resolved_by.includes(source.name));
  const answered = new Set(
    targets.filter(isResolved).flatMap((target) => listIdentifiers(target).map(({ value }) => value)),
  );
  const unmatched = targets.filter(lacksIdentifier);
  const report = {
    resolved: resolved.size,
    mismatched: [...mismatched],
    total_with_doi: before.filter(({ doi }) => doi).length,
    already_resolved: before.filter((target) => isResolved(target) && !resolved.has(target.id)).length,
    total_papers: targets.length,
    ...uniteMissing(
      indexes.map(({ updates }) => updates),
      (value) => !asked.has(value) || answered.has(value),
    ),
    labelled,
    ...(byTitle && {
      matched_by_title: before.filter(lacksIdentifier).length - unmatched.length,
      unmatched: listUnmatched(unmatched, reasons),
    }),
  };
  return { results: fetched, report };
}
