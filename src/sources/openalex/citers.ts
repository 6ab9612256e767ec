import { groupBy, sumBy } from "../../domain/common/collections.js";
import { formatCount } from "../../domain/common/text.js";
import { type OpenAlexId, openAlexId } from "../../domain/records/identifiers.js";
import type { CitationTarget, CiterLimits, Citers, Work } from "../../service/fetching/ports.js";
import { runWithHalving, splitInHalf, trackProgress } from "../http/batches.js";
import { halvePeriod, type Period } from "../http/periods.js";
import { planCiterBatches } from "./citer-batches.js";
import { mostCitedFirst } from "./most-cited.js";
import { Paginator } from "./paginator.js";
import { buildDateFilters } from "./query/filters.js";
import { countPages, INCLUDE_ALL_WORKS } from "./request.js";
import { recordListDetails, type Session } from "./session.js";

/** Fetches the works that cite each of `cited`, and keeps the `limits.most` most cited for each. */
export async function fetchCiters(
  session: Session,
  cited: readonly CitationTarget[],
  limits: CiterLimits,
): Promise<Citers> {
  const { most, since } = limits;
  const byWork: Citers["byWork"] = new Map();
  const advance = trackProgress(session, "Finding citers", cited.length);

  async function fetchFirstPage(batch: readonly CitationTarget[], { from, to }: Period): Promise<Paginator> {
    const filter = [`cites:${batch.map(({ id }) => id).join("|")}`, ...buildDateFilters(from, to)].join(",");
    // OpenAlex's sort has no tie-breaker and may skip rows between pages, so sort only when it lets us stop early.
    const sorted = batch.length === 1 && most < Infinity;
    const paginator = new Paginator(session.client, {
      filter,
      ...(sorted && { sort: "cited_by_count:desc" }),
      ...INCLUDE_ALL_WORKS,
    });
    await paginator.next();
    return paginator;
  }

  /** Fetches one work's citers. Without a key, a list too long for numbered pages is split by publication date. */
  async function fetchForWork(work: CitationTarget, period: Period): Promise<{ works: Work[]; count: number }> {
    const paginator = await fetchFirstPage([work], period);
    const halves = paginator.prepareToFetch(most) ? undefined : halvePeriod(period);
    if (halves) {
      const parts = await session.client.each(halves, (half) => fetchForWork(work, half));
      const undated = paginator.count - sumBy(parts, (part) => part.count);
      if (undated > 0) {
        session.warn(`${formatCount(undated, "citer")} of ${work.id} with no date cannot be had without a key.`);
        session.noteShortfall({ announced: paginator.count, received: paginator.count - undated });
      }
      return { works: parts.flatMap((part) => part.works), count: paginator.count };
    }
    recordListDetails(session, await paginator.fetchUntil(most));
    session.noteShortfall(paginator.findShortfall(most));
    return { works: [...paginator.works.values()], count: paginator.count };
  }

  function keep(id: OpenAlexId, works: Work[], count: number): void {
    byWork.set(id, { works: works.toSorted(mostCitedFirst).slice(0, most), truncated: count > most });
    advance(1);
  }

  /** Fetches a batch's citers with one query, and assigns each citer to the works in its reference list. */
  async function fetchForBatch(batch: readonly CitationTarget[]): Promise<void> {
    if (batch.length === 1) {
      const { works, count } = await fetchForWork(batch[0], { from: since });
      return keep(batch[0].id, works, count);
    }
    const fetchInParts = async (parts: CitationTarget[][]): Promise<void> => {
      await session.client.each(parts, (part) => runWithHalving(part, fetchForBatch));
    };
    const paginator = await fetchFirstPage(batch, { from: since });
    // The library's citation counts may be outdated or missing. The first page gives the batch's real size.
    if (countPages(paginator.count) > batch.length * countPages(most)) return fetchInParts(batch.map((work) => [work]));
    if (!paginator.prepareToFetch(Infinity)) return fetchInParts(splitInHalf(batch));
    recordListDetails(session, await paginator.fetchUntil(Infinity));

    const currentId = (id: OpenAlexId): OpenAlexId => session.merged.get(id) ?? id;
    const asked = new Set(batch.map(({ id }) => currentId(id)));
    const links = [...paginator.works.values()].map((work) => ({
      work,
      targets: [...new Set(work.cites.map(openAlexId).map(currentId))].filter((id) => asked.has(id)),
    }));
    // A citer that lists no work of the batch must cite a merged id that OpenAlex did not report. Smaller batches will
    // show which work it belongs to.
    if (links.some(({ targets }) => targets.length === 0)) return fetchInParts(splitInHalf(batch));
    session.noteShortfall(paginator.findShortfall());
    const byTarget = groupBy(
      links.flatMap(({ work, targets }) => targets.map((target) => ({ work, target }))),
      (link) => link.target,
    );
    for (const { id } of batch) {
      const works = (byTarget.get(currentId(id)) ?? []).map((link) => link.work);
      keep(id, works, works.length);
    }
  }

  await session.client.each(planCiterBatches(cited, limits), (batch) => runWithHalving(batch, fetchForBatch));
  return { byWork, merged: session.merged };
}
