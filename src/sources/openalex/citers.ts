import { groupBy, sumOf } from "../../domain/common/collections.js";
import { counted } from "../../domain/common/text.js";
import { type OpenAlexId, openAlexId } from "../../domain/records/identifiers.js";
import type { CitationTarget, CiterLimits, Citers, Work } from "../../service/fetching/ports.js";
import { citerBatches } from "./citer-batches.js";
import { Paginator } from "./paginator.js";
import { dateFilters } from "./query/filters.js";
import { mostCitedFirst } from "./ranking.js";
import { NOTHING_HIDDEN, pagesFor } from "./request.js";
import { absorb, halvesOf, halving, type Session, tally } from "./session.js";

const DAY_MS = 86_400_000;
/** Where an open period is taken to start and end, for choosing the day at which to split it. */
const USUAL_DATES = ["1980-01-01", "2040-01-01"];

type Period = { from?: string; to?: string };

function periodHalves({ from, to }: Period): Period[] | undefined {
  const [start, end] = [from ?? USUAL_DATES[0], to ?? USUAL_DATES[1]].map(Date.parse);
  if (end <= start) return undefined;
  const day = (offset: number): string => new Date((start + end) / 2 + offset * DAY_MS).toISOString().slice(0, 10);
  return [
    { from, to: day(0) },
    { from: day(1), to },
  ];
}

export async function citers(session: Session, cited: readonly CitationTarget[], limits: CiterLimits): Promise<Citers> {
  const { most, since } = limits;
  const byWork: Citers["byWork"] = new Map();
  const advance = tally(session, "Finding citers", cited.length);

  async function firstPage(batch: readonly CitationTarget[], { from, to }: Period): Promise<Paginator> {
    const filter = [`cites:${batch.map(({ id }) => id).join("|")}`, ...dateFilters(from, to)].join(",");
    // A sort has no tie-breaker and may skip rows between pages, so it is used only to stop early.
    const sorted = batch.length === 1 && most < Infinity;
    const walk = new Paginator(session.client, {
      filter,
      ...(sorted && { sort: "cited_by_count:desc" }),
      ...NOTHING_HIDDEN,
    });
    await walk.next();
    return walk;
  }

  /** Without a key, a list past the depth of numbered pages is split by date. */
  async function ofOne(work: CitationTarget, period: Period): Promise<{ works: Work[]; count: number }> {
    const walk = await firstPage([work], period);
    const halves = walk.reaches(most) ? undefined : periodHalves(period);
    if (halves) {
      const parts = await session.client.each(halves, (half) => ofOne(work, half));
      const undated = walk.count - sumOf(parts, (part) => part.count);
      if (undated > 0)
        session.warn(`${counted(undated, "citer")} of ${work.id} with no date cannot be had without a key.`);
      return { works: parts.flatMap((part) => part.works), count: walk.count };
    }
    absorb(session, await walk.until(most));
    return { works: [...walk.works.values()], count: walk.count };
  }

  function keep(id: OpenAlexId, works: Work[], count: number): void {
    byWork.set(id, { works: works.toSorted(mostCitedFirst).slice(0, most), truncated: count > most });
    advance(1);
  }

  async function ofBatch(batch: readonly CitationTarget[]): Promise<void> {
    if (batch.length === 1) {
      const { works, count } = await ofOne(batch[0], { from: since });
      return keep(batch[0].id, works, count);
    }
    const inParts = async (parts: CitationTarget[][]): Promise<void> => {
      await session.client.each(parts, (part) => halving(part, ofBatch));
    };
    const walk = await firstPage(batch, { from: since });
    // The library's counts may be old or missing: the first page tells what the batch really costs.
    if (pagesFor(walk.count) > batch.length * pagesFor(most)) return inParts(batch.map((work) => [work]));
    if (!walk.reaches(Infinity)) return inParts(halvesOf(batch));
    absorb(session, await walk.until(Infinity));

    const current = (id: OpenAlexId): OpenAlexId => session.merged.get(id) ?? id;
    const asked = new Set(batch.map(({ id }) => current(id)));
    const links = [...walk.works.values()].map((work) => ({
      work,
      targets: [...new Set(work.cites.map(openAlexId).map(current))].filter((id) => asked.has(id)),
    }));
    // A citer that names none of the batch cites a merged id, of which we were not told.
    if (links.some(({ targets }) => targets.length === 0)) return inParts(halvesOf(batch));
    const byTarget = groupBy(
      links.flatMap(({ work, targets }) => targets.map((target) => ({ work, target }))),
      (link) => link.target,
    );
    for (const { id } of batch) {
      const works = (byTarget.get(current(id)) ?? []).map((link) => link.work);
      keep(id, works, works.length);
    }
  }

  await session.client.each(citerBatches(cited, limits), (batch) => halving(batch, ofBatch));
  return { byWork, merged: session.merged };
}
