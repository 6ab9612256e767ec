// Looks up works in OpenAlex by OpenAlex id, DOI or PMID.

import { distinctBy, groupBy } from "../../domain/common/collections.js";
import { compareText, formatCount, formatList } from "../../domain/common/text.js";
import type { OpenAlexId } from "../../domain/records/identifiers.js";
import { type Shortfall, sumShortfalls } from "../../domain/records/shortfall.js";
import type { Lookup, Work, WorkIdentifier } from "../../service/fetching/ports.js";
import { packBatches, runWithHalving, trackProgress } from "../http/batches.js";
import { AUTHOR_LOOKUPS, LISTED_AUTHORS, MOST_OR_VALUES, QUERY_BYTES } from "./limits.js";
import { mostCitedFirst } from "./most-cited.js";
import { Paginator } from "./paginator.js";
import { buildListRequest, buildSingleRequest, encodeParameter, FIELDS, INCLUDE_ALL_WORKS } from "./request.js";
import { recordListDetails, type Session } from "./session.js";

/** A title is searched by at most this many of its words. */
const TITLE_WORDS = 40;
const FILTERS: Record<string, string> = { openalex: "ids.openalex", doi: "doi", pmid: "pmid" };

/**
 * Whether an identifier cannot go in a batch filter. Commas, pipes, quotes and spaces cannot be escaped there, and
 * OpenAlex rejects text that looks like `filter_name:` in an OR list.
 */
const breaksFilter = ({ value }: WorkIdentifier): boolean => /[,|"\s]|(?<![\p{L}\p{N}_])[a-z_.]+:/u.test(value);

/** Sorts identifiers by kind, then by value. Numeric ids are compared as numbers: `W9` comes before `W10`. */
const compareIds = (a: WorkIdentifier, b: WorkIdentifier): number =>
  compareText(a.kind, b.kind) ||
  (a.kind === "doi" ? 0 : a.value.length - b.value.length) ||
  compareText(a.value, b.value);

const measureInFilter = ({ value }: WorkIdentifier): number => encodeParameter(`${value}|`).length;

/** A batch has identifiers of one kind, since they share a filter. */
const splitIntoBatches = (names: readonly WorkIdentifier[]): WorkIdentifier[][] =>
  [...groupBy(names, ({ kind }) => kind).values()].flatMap((ofOneKind) =>
    packBatches(ofOneKind, measureInFilter, { items: MOST_OR_VALUES, size: QUERY_BYTES }),
  );

/**
 * Looks up works in batches. Results are matched to the request by identifier, not by position. If two works have the
 * same DOI, the more cited one is taken. A work also answers to the DOIs of its other locations.
 */
async function fetchInBatches(
  session: Session,
  names: readonly WorkIdentifier[],
  fields: string,
  label: string,
): Promise<{ found: Lookup["found"]; shortfall?: Shortfall }> {
  const found: Lookup["found"] = new Map();
  const shortfalls: (Shortfall | undefined)[] = [];
  const advance = trackProgress(session, label, names.length);
  const fetch = async (batch: readonly WorkIdentifier[]): Promise<void> => {
    const { kind } = batch[0];
    const filter = `${FILTERS[kind]}:${batch.map(({ value }) => value).join("|")}`;
    const select = kind === "doi" ? `${fields},locations` : fields;
    const paginator = await new Paginator(session.client, { filter, select, ...INCLUDE_ALL_WORKS }).fetchUntil(
      Infinity,
    );
    recordListDetails(session, paginator);
    shortfalls.push(paginator.findShortfall());
    const works = [...paginator.works.values()].sort(mostCitedFirst);
    const byValue = groupBy(works, (work): string | undefined => work[kind as "openalex" | "doi" | "pmid"]);
    const byOtherDoi = new Map<string, OpenAlexId>(paginator.pages.flatMap(({ otherDois }) => otherDois));
    for (const { value } of batch) {
      const otherId = session.merged.get(value as OpenAlexId) ?? byOtherDoi.get(value);
      const work = byValue.get(value)?.[0] ?? (otherId && paginator.works.get(otherId));
      if (work) found.set(value, work);
    }
    advance(batch.length);
  };
  await session.client.each(splitIntoBatches(names), (batch) => runWithHalving(batch, fetch));
  return { found, shortfall: sumShortfalls(shortfalls) };
}

async function fetchSingly(
  session: Session,
  names: readonly WorkIdentifier[],
  label: string,
): Promise<(Work | undefined)[]> {
  const advance = trackProgress(session, label, names.length);
  return session.client.each(names, async (name) => {
    const page = await session.client.get(buildSingleRequest(name));
    advance(1);
    // OpenAlex truncates a DOI at white space, and may then return a different work.
    return page.works.find((work) => !/\s/.test(name.value) || work.doi === name.value);
  });
}

/**
 * Fetches complete records. Works missing from their batch are looked up singly, up to the run's limit; the rest are
 * returned as `unchecked`.
 */
export async function lookUp(session: Session, asked: readonly WorkIdentifier[]): Promise<Lookup> {
  const names = distinctBy(asked, ({ value }) => value).sort(compareIds);
  // A single look-up is free and a batch is not, so one identifier is never batched.
  const needsSingleLookup = (name: WorkIdentifier): boolean => names.length === 1 || breaksFilter(name);
  const batched = names.filter((name) => !needsSingleLookup(name));
  const { found, shortfall } = await fetchInBatches(session, batched, FIELDS.whole, "Looking up works");

  const alone = names.filter(needsSingleLookup);
  const unchecked: string[] = [];
  for (const name of batched.filter(({ value }) => !found.has(value))) {
    if (session.singleLookupsLeft > (name.kind === "openalex" ? 0 : session.reservedForIds)) {
      session.singleLookupsLeft--;
      alone.push(name);
    } else unchecked.push(name.value);
  }
  // The single look-ups make up for a batch that fell short, unless they run out.
  if (unchecked.length > 0) session.noteShortfall(shortfall);
  alone.sort(compareIds);
  const notFound: string[] = [];
  for (const [at, work] of (await fetchSingly(session, alone, "Checking missing works")).entries()) {
    if (work) found.set(alone[at].value, work);
    else notFound.push(alone[at].value);
    if (work?.authors.length === LISTED_AUTHORS) session.truncatedAuthorLists.add(work.openalex);
  }
  return { found, notFound, unchecked };
}

const toIdentifier = (value: OpenAlexId): WorkIdentifier => ({ kind: "openalex", value });

/** Fetches only the fields needed to label cited works. */
export const describe = async (session: Session, ids: readonly OpenAlexId[]): Promise<Lookup["found"]> =>
  (await fetchInBatches(session, ids.map(toIdentifier).sort(compareIds), FIELDS.label, "Labelling cited works")).found;

/** The best matches of a title's words. They are sent in lower case, so that none is read as an operator. */
export async function findByTitle(session: Session, title: string): Promise<Work[]> {
  const words = title.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  if (words.length === 0) return [];
  const parameters = { "search.title": words.slice(0, TITLE_WORDS).join(" "), ...INCLUDE_ALL_WORKS };
  return (await session.client.get(buildListRequest(parameters, { page: "1" }))).works;
}

/** Fetches singly the works whose author list may be truncated, and warns about any that it could not complete. */
export async function withAllAuthors(session: Session, works: readonly Work[]): Promise<Work[]> {
  const truncated = works
    .filter((work) => session.truncatedAuthorLists.has(work.openalex))
    .map((work) => toIdentifier(work.openalex));
  const names = distinctBy(truncated, ({ value }) => value).sort(compareIds);
  const refetched = await fetchSingly(session, names.slice(0, AUTHOR_LOOKUPS), "Completing author lists");
  const longer = new Map(
    refetched.flatMap((work) =>
      work && work.authors.length > LISTED_AUTHORS ? [[work.openalex as string, work]] : [],
    ),
  );
  const stillTruncated = names.map(({ value }) => value).filter((id) => !longer.has(id));
  if (stillTruncated.length > 0) {
    session.warn(
      `The author list of ${formatCount(stillTruncated.length, "work")} may be cut at ${LISTED_AUTHORS} names, ` +
        `where OpenAlex's lists stop: ${formatList(stillTruncated)}.`,
    );
  }
  return works.map((work) => longer.get(work.openalex) ?? work);
}
