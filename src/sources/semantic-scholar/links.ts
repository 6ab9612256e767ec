// Fetches the references or the citers of many papers in few requests.

import { distinctBy } from "../../domain/common/collections.js";
import { encodeUrlPart } from "../../domain/common/url.js";
import { asksToHalve, packBatches, runBatches } from "../http/batches.js";
import { halvePeriod, type Period } from "../http/periods.js";
import { fetchBatch, type Session } from "./api.js";
import { MOST_IDS, MOST_NESTED_LINKS, PAGE_SIZE, PAGING_DEPTH } from "./limits.js";
import { FIELDS, type ScholarPaper } from "./paper.js";

export type LinkKind = "references" | "citations";
export type KnownPaper = ScholarPaper & { id: string };

/** The result of paging through a list. `isCut` means that it is longer than Semantic Scholar lets a client page. */
type PagedLinks = { papers: ScholarPaper[] | null; isCut: boolean };

const getKey = ({ id, record }: ScholarPaper): string | undefined => id ?? record.title;

async function fetchPages({ client }: Session, id: string, kind: LinkKind, period?: Period): Promise<PagedLinks> {
  const dates = period ? `&publicationDateOrYear=${period.from ?? ""}:${period.to ?? ""}` : "";
  const papers: ScholarPaper[] = [];
  const seen = new Set<string | undefined>();
  let [depth, size] = [PAGING_DEPTH, PAGE_SIZE];
  for (let offset = 0; offset + 1 < depth; ) {
    const limit = Math.min(size, depth - 1 - offset);
    const path = `graph/v1/paper/${encodeUrlPart(id)}/${kind}?fields=${FIELDS[kind]}&offset=${offset}&limit=${limit}${dates}`;
    const page = await client.get({ path, kind: "links" }).catch((error) => {
      if (!asksToHalve(error) || limit === 1) throw error;
    });
    if (!page) size = limit >> 1;
    else if (page.withheld) return { papers: null, isCut: false };
    else if (page.depth !== undefined) depth = Math.min(page.depth, offset + limit);
    else {
      const unseen = page.papers.filter((paper) => paper !== null).filter((paper) => !seen.has(getKey(paper)));
      for (const paper of unseen) seen.add(getKey(paper));
      papers.push(...unseen);
      if (unseen.length === 0 || page.next === undefined || page.next <= offset) return { papers, isCut: false };
      offset = page.next;
    }
  }
  return { papers, isCut: true };
}

function areMostInPeriod(papers: readonly ScholarPaper[], { from, to }: Period): boolean {
  const dates = papers.flatMap(({ record }) => record.date ?? []);
  return 2 * dates.filter((date) => date >= (from ?? date) && date <= (to ?? date)).length > dates.length;
}

/**
 * Pages through a paper's links. If there are too many citers to page through, it asks for each half of the period of
 * publication separately. Those further requests miss citers that have no date.
 */
async function fetchPeriod(
  session: Session,
  id: string,
  kind: LinkKind,
  period?: Period,
): Promise<ScholarPaper[] | null> {
  const { papers, isCut } = await fetchPages(session, id, kind, period);
  if (!papers || !isCut || kind === "references") return papers;
  // If the service ignores the period, halving it again would bring nothing new, and could go on down to single days.
  if (period && !areMostInPeriod(papers, period)) return papers;
  let all = papers;
  for (const half of halvePeriod(period ?? {}) ?? [])
    all = all.concat((await fetchPeriod(session, id, kind, half)) ?? []);
  return distinctBy(all, getKey);
}

/**
 * Maps each paper's id to its references or citers, or to null if Semantic Scholar withholds them. One request fetches
 * the lists of many papers. A list that is too long for that, or that arrives incomplete, is read page by page.
 */
export async function fetchLinks(
  session: Session,
  papers: readonly KnownPaper[],
  kind: LinkKind,
): Promise<Map<string, ScholarPaper[] | null>> {
  const links = new Map<string, ScholarPaper[] | null>();
  const linked = distinctBy(papers, ({ id }) => id).filter(({ counts }) => counts[kind] > 0);
  const nested = linked.filter(({ counts }) => counts[kind] <= MOST_NESTED_LINKS);
  const fields = FIELDS[kind]
    .split(",")
    .map((field) => `${kind}.${field}`)
    .join(",");
  const label = `Finding ${kind} in Semantic Scholar`;
  const batches = packBatches(nested, ({ counts }) => counts[kind], { items: MOST_IDS, size: MOST_NESTED_LINKS });
  await runBatches(session, label, batches, async (batch) => {
    const replies = await fetchBatch(
      session,
      batch.map(({ id }) => id),
      fields,
    ).catch((error) => {
      if (!asksToHalve(error) || batch.length > 1) throw error;
      return [];
    });
    for (const [at, { id, counts }] of batch.entries()) {
      const list = replies[at]?.[kind];
      if (list === null || (list && list.length >= counts[kind])) links.set(id, list);
    }
  });
  const rest = linked.filter(({ id }) => !links.has(id)).map((paper) => [paper]);
  await runBatches(session, label, rest, async ([{ id }]) => {
    links.set(id, await fetchPeriod(session, id, kind));
  });
  return links;
}
