// Plans the requests for citers (the works that cite a given work). Fetching and the cost estimate both use this plan.
import { sumBy } from "../../domain/common/collections.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { CitationTarget, CiterLimits } from "../../service/fetching/ports.js";
import { MOST_OR_VALUES, PAGING_DEPTH } from "./limits.js";
import { countPages } from "./request.js";

/**
 * Groups cited works into batches whose citers are fetched by one query. A batch must be read to its last page, so it
 * takes only works whose citers need no more pages than the cap (`most`) does. Any other work gets its own query, which
 * can be sorted and stopped at the cap. With `since`, stored citation counts predict nothing and are ignored.
 */
export function planCiterBatches(cited: readonly CitationTarget[], { most, since }: CiterLimits): CitationTarget[][] {
  const expected = (work: CitationTarget): number => (since ? 0 : (work.citations ?? 0));
  const needsOwnQuery = (work: CitationTarget): boolean => countPages(expected(work)) > countPages(most);
  const ordered = cited.toSorted((a, b) => workNumber(a.id) - workNumber(b.id));
  const batches: CitationTarget[][] = [];
  for (const work of ordered.filter((work) => !needsOwnQuery(work))) {
    const batch = batches.at(-1);
    // The paging limit is applied even with an API key, so that a run resumed with a key forms the same batches and can
    // reuse its saved replies.
    const fits = batch && batch.length < MOST_OR_VALUES && sumBy(batch, expected) + expected(work) <= PAGING_DEPTH;
    if (fits) batch.push(work);
    else batches.push([work]);
  }
  return [...batches, ...ordered.filter(needsOwnQuery).map((work) => [work])];
}

/** The most pages that fetching the citers will take, if the library's citation counts are still right. */
export const countCiterPages = (cited: readonly CitationTarget[], limits: CiterLimits): number =>
  sumBy(planCiterBatches(cited, limits), (batch) => {
    const rows = limits.since ? 0 : sumBy(batch, (work) => work.citations ?? 0);
    return countPages(batch.length === 1 ? Math.min(rows, limits.most) : rows);
  });
