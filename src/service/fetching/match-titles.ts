// `--match-titles`: looks up papers that have no identifier by their title.
import * as z from "zod";
import { distinct } from "../../domain/common/collections.js";
import { agreesOnTitleAuthorAndYear, type TitleQuery } from "../../domain/duplicates/title-match.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Context } from "../pipeline/context.js";
import { keepFitting, type Target } from "./resolve.js";
import { completeAuthors, nameWork, type Source } from "./source.js";

export const unmatchedPaper = z.object({
  id: z.string(),
  title: z.string().nullable(),
  reason: z
    .enum(["incomplete", "not_found", "no_agreement", "ambiguous"])
    .describe("It lacks a title, author or year; the index has no hit; no hit agrees with it; or several do"),
});
export type UnmatchedReason = z.output<typeof unmatchedPaper>["reason"];

export const toTitleQuery = ({ title, first_author, year }: Target): TitleQuery | undefined =>
  title && first_author && year !== null ? { title, author: first_author, year } : undefined;

/** Both maps are keyed by the target's id. `incoming` are the records that this call is importing. */
export async function matchTitles(
  targets: readonly Target[],
  incoming: readonly SourceRecord[],
  source: Source,
  context: Context,
): Promise<{ works: Map<string, SourceRecord>; reasons: Map<string, UnmatchedReason> }> {
  const works = new Map<string, SourceRecord>();
  const reasons = new Map<string, UnmatchedReason>();
  const agreeing: { target: Target; work: SourceRecord }[] = [];
  for (const [done, target] of targets.entries()) {
    context.ports.host.progress({ label: `Matching titles in ${source.label}`, done, total: targets.length });
    const query = toTitleQuery(target);
    const hits = (query && (await source.index.findByTitle?.(query))) ?? [];
    const same = hits.filter((work) => query && agreesOnTitleAuthorAndYear(query, work));
    const isAmbiguous = distinct(same.map((work) => work.doi ?? nameWork(work, source))).length > 1;
    reasons.set(
      target.id,
      !query ? "incomplete" : hits.length === 0 ? "not_found" : isAmbiguous ? "ambiguous" : "no_agreement",
    );
    for (const work of await completeAuthors(same, source)) agreeing.push({ target, work });
  }
  // The duplicate rules also compare type, venue and pages, and leave a paper alone that fits two different works.
  for (const { target, work } of await keepFitting(agreeing, incoming, context)) {
    if (!works.has(target.id)) works.set(target.id, work);
    reasons.delete(target.id);
  }
  return { works, reasons };
}
