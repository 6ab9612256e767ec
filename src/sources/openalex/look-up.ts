import { distinctBy, groupBy } from "../../domain/common/collections.js";
import { compareText, counted, listed } from "../../domain/common/text.js";
import type { OpenAlexId } from "../../domain/records/identifiers.js";
import type { Lookup, Work, WorkName } from "../../service/fetching/ports.js";
import { LISTED_AUTHORS, MOST_OR_VALUES, QUERY_BYTES, SINGLE_LOOKUPS } from "./limits.js";
import { Paginator } from "./paginator.js";
import { mostCitedFirst } from "./ranking.js";
import { encoded, FIELDS, NOTHING_HIDDEN, singleRequest } from "./request.js";
import { absorb, halving, type Session, tally } from "./session.js";

const FILTERS = { openalex: "ids.openalex", doi: "doi", pmid: "pmid" };

/** No escape keeps these whole in a filter, and a filter's name before a colon is refused in an OR list. */
const isAwkward = ({ value }: WorkName): boolean => /[,|"\s]|(?<![\p{L}\p{N}_])[a-z_.]+:/u.test(value);

/** By kind, and numbers by value: `W9` comes before `W10`. */
const inIdOrder = (a: WorkName, b: WorkName): number =>
  compareText(a.kind, b.kind) ||
  (a.kind === "doi" ? 0 : a.value.length - b.value.length) ||
  compareText(a.value, b.value);

function batchesOf(names: readonly WorkName[]): WorkName[][] {
  const batches: WorkName[][] = [];
  let bytes = 0;
  for (const name of names) {
    const batch = batches.at(-1);
    const size = encoded(`${name.value}|`).length;
    const fits = batch?.[0].kind === name.kind && batch.length < MOST_OR_VALUES && bytes + size <= QUERY_BYTES;
    if (fits) batch.push(name);
    else batches.push([name]);
    bytes = (fits ? bytes : 0) + size;
  }
  return batches;
}

/** Matches by the returned identifiers, never by position. A DOI may sit on two works: the more cited one wins. */
async function inBatches(
  session: Session,
  names: readonly WorkName[],
  select: string,
  label: string,
): Promise<Lookup["found"]> {
  const found: Lookup["found"] = new Map();
  const advance = tally(session, label, names.length);
  const fetch = async (batch: readonly WorkName[]): Promise<void> => {
    const { kind } = batch[0];
    const filter = `${FILTERS[kind]}:${batch.map(({ value }) => value).join("|")}`;
    const walk = await new Paginator(session.client, { filter, select, ...NOTHING_HIDDEN }).until(Infinity);
    absorb(session, walk);
    const byValue = groupBy([...walk.works.values()].sort(mostCitedFirst), (work): string | undefined => work[kind]);
    for (const { value } of batch) {
      const [work] = byValue.get(value) ?? byValue.get(session.merged.get(value as OpenAlexId) ?? value) ?? [];
      if (work) found.set(value, work);
    }
    advance(batch.length);
  };
  await session.client.each(batchesOf(names), (batch) => halving(batch, fetch));
  return found;
}

async function singly(session: Session, names: readonly WorkName[], label: string): Promise<(Work | undefined)[]> {
  const advance = tally(session, label, names.length);
  return session.client.each(names, async (name) => {
    const page = await session.client.get(singleRequest(name));
    advance(1);
    // The service cuts a DOI at white space, and may then answer with another work.
    return page.works.find((work) => !/\s/.test(name.value) || work.doi === name.value);
  });
}

export async function lookUp(session: Session, asked: readonly WorkName[]): Promise<Lookup> {
  const names = distinctBy(asked, ({ value }) => value).sort(inIdOrder);
  // A single look-up is free, so one name is not worth a batch.
  const goesAlone = (name: WorkName): boolean => names.length === 1 || isAwkward(name);
  const batched = names.filter((name) => !goesAlone(name));
  const found = await inBatches(session, batched, FIELDS.whole, "Looking up works");

  const alone = names.filter(goesAlone);
  const unchecked: string[] = [];
  for (const name of batched.filter(({ value }) => !found.has(value))) {
    if (session.singleLookupsLeft > (name.kind === "openalex" ? 0 : session.keptForIds)) {
      session.singleLookupsLeft--;
      alone.push(name);
    } else unchecked.push(name.value);
  }
  alone.sort(inIdOrder);
  const notFound: string[] = [];
  for (const [at, work] of (await singly(session, alone, "Checking missing works")).entries()) {
    if (work) found.set(alone[at].value, work);
    else notFound.push(alone[at].value);
    if (work?.authors.length === LISTED_AUTHORS) session.cut.add(work.openalex);
  }
  return { found, notFound, unchecked };
}

const named = (value: OpenAlexId): WorkName => ({ kind: "openalex", value });

export const describe = (session: Session, ids: readonly OpenAlexId[]): Promise<Lookup["found"]> =>
  inBatches(session, ids.map(named).sort(inIdOrder), FIELDS.label, "Labelling cited works");

export async function withAllAuthors(session: Session, works: readonly Work[]): Promise<Work[]> {
  const cut = works.filter((work) => session.cut.has(work.openalex)).map((work) => named(work.openalex));
  const names = distinctBy(cut, ({ value }) => value).sort(inIdOrder);
  const wholes = await singly(session, names.slice(0, SINGLE_LOOKUPS), "Completing author lists");
  const longer = new Map(
    wholes.flatMap((work) => (work && work.authors.length > LISTED_AUTHORS ? [[work.openalex as string, work]] : [])),
  );
  const doubtful = names.map(({ value }) => value).filter((id) => !longer.has(id));
  if (doubtful.length > 0) {
    session.warn(
      `The author list of ${counted(doubtful.length, "work")} may be cut at ${LISTED_AUTHORS} names, ` +
        `where OpenAlex's lists stop: ${listed(doubtful)}.`,
    );
  }
  return works.map((work) => longer.get(work.openalex) ?? work);
}
