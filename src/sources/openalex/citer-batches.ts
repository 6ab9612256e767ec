import { sumOf } from "../../domain/common/collections.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { CitationTarget, CiterLimits } from "../../service/fetching/ports.js";
import { MOST_OR_VALUES, PAGING_DEPTH } from "./limits.js";
import { pagesFor } from "./request.js";

/**
 * A batch is walked to its end, so it takes only works whose citers fill no more pages than their cap would.
 * Each of the others goes alone, most cited citers first. Since a date, past counts say nothing.
 */
export function citerBatches(cited: readonly CitationTarget[], { most, since }: CiterLimits): CitationTarget[][] {
  const expected = (work: CitationTarget): number => (since ? 0 : (work.citations ?? 0));
  const isBig = (work: CitationTarget): boolean => pagesFor(expected(work)) > pagesFor(most);
  const ordered = cited.toSorted((a, b) => workNumber(a.id) - workNumber(b.id));
  const batches: CitationTarget[][] = [];
  for (const work of ordered.filter((work) => !isBig(work))) {
    const batch = batches.at(-1);
    // With a key too, so that setting one in the middle of a run leaves its saved replies usable.
    const fits = batch && batch.length < MOST_OR_VALUES && sumOf(batch, expected) + expected(work) <= PAGING_DEPTH;
    if (fits) batch.push(work);
    else batches.push([work]);
  }
  return [...batches, ...ordered.filter(isBig).map((work) => [work])];
}

/** Pages at most, if the library's counts still hold. */
export const citerPages = (cited: readonly CitationTarget[], limits: CiterLimits): number =>
  sumOf(citerBatches(cited, limits), (batch) => {
    const rows = limits.since ? 0 : sumOf(batch, (work) => work.citations ?? 0);
    return pagesFor(batch.length === 1 ? Math.min(rows, limits.most) : rows);
  });
