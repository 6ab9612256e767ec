import { distinct, distinctBy, memoize, pickBest } from "../common/collections.js";
import { compareText, keywordKey } from "../common/text.js";
import type { Database, SourceRecord } from "../records/record.js";
import { isPreprint, parsePages } from "./container.js";
import { DATABASE_IDS, toCanonicalJson } from "./content.js";
import { mergeAuthors, mergeInstitutions } from "./merge-people.js";

/** Whose value wins a tie: curated indexes first, then harvested ones, then files of unknown origin. */
const DATABASE_PRIORITY: Database[] = [
  "scopus",
  "pubmed",
  "wos",
  "openalex",
  "crossref",
  "dimensions",
  "lens",
  "semantic-scholar",
  "other",
];

function sortByPriority(records: SourceRecord[]): SourceRecord[] {
  const texts = new Map<SourceRecord, string>();
  const getJson = (record: SourceRecord): string => memoize(texts, record, () => toCanonicalJson(record));
  return records
    .map((record) => ({
      record,
      preprint: Number(isPreprint(record)),
      fields: Object.values(record).filter((value) => value !== undefined).length,
    }))
    .sort(
      (a, b) =>
        a.preprint - b.preprint ||
        DATABASE_PRIORITY.indexOf(a.record.database) - DATABASE_PRIORITY.indexOf(b.record.database) ||
        (b.record.citedByCount ?? 0) - (a.record.citedByCount ?? 0) ||
        b.fields - a.fields ||
        compareText(getJson(a.record), getJson(b.record)),
    )
    .map(({ record }) => record);
}

/** Every value of several lists, once. An optional list is absent, never empty. */
const unite = <Value>(lists: Value[][]): Value[] | undefined => (lists.length > 0 ? distinct(lists.flat()) : undefined);

const hasLowerCase = (text: string): boolean => text !== text.toUpperCase();

/** Prefers the venue name that is most fully spelled out and has no subtitle or second name. */
const pickVenue = (venues: string[]): string | undefined =>
  pickBest(
    venues,
    (venue) => !venue.includes("://"),
    hasLowerCase,
    (venue) => venue.split(/ [:=(]|\. Conference/)[0].length,
    (venue) => -venue.length,
  );

/** Combines a paper's records into one, field by field. The order of the records does not matter. */
export function mergeRecords(records: SourceRecord[]): SourceRecord {
  if (records.length === 1) return records[0];
  const ranked = sortByPriority(records);
  const published = ranked.filter((record) => isPreprint(record) === isPreprint(ranked[0]));
  const collect = <Field extends keyof SourceRecord>(field: Field, from = ranked): NonNullable<SourceRecord[Field]>[] =>
    from.map((record) => record[field]).filter((value) => value !== undefined);

  // An early-access record has no volume yet, and often an earlier year than the issue.
  const dated = ranked.filter((record) => record.year !== undefined);
  const year = pickBest(dated, (record) => published.includes(record) && record.volume !== undefined)?.year;
  const paged = pickBest(
    published,
    (record) => parsePages(record) !== undefined,
    (record) => record.firstPage !== undefined,
    (record) => record.lastPage !== undefined,
  );
  const institutions = mergeInstitutions(collect("institutions"));
  const merged: SourceRecord = {
    database: ranked[0].database,
    doi: collect("doi")[0],
    ...Object.fromEntries(DATABASE_IDS.map((name) => [name, collect(name)[0]])),
    title: pickBest(collect("title"), hasLowerCase, (title) => !/^\[|(?:\.\.\.|…)$/.test(title)),
    year,
    date: collect("date").find((date) => year === undefined || date.startsWith(String(year))),
    abstract: pickBest(collect("abstract"), (abstract) => abstract.length),
    venue: pickVenue(collect("venue", published)),
    publisher: pickBest(collect("publisher", published), hasLowerCase),
    volume: collect("volume", published)[0],
    issue: collect("issue", published)[0],
    chapter: collect("chapter", published)[0],
    protectedWords: unite(collect("protectedWords")),
    firstPage: paged?.firstPage,
    lastPage: paged?.lastPage,
    type: collect("type", published)[0],
    language: collect("language")[0],
    citedByCount: pickBest(collect("citedByCount"), (count) => count),
    retracted: collect("retracted")[0],
    issn: unite(collect("issn", published)),
    url: collect("url", published)[0],
    pdfUrl: collect("pdfUrl")[0],
    registryNumbers: unite(collect("registryNumbers")),
    versions: unite(collect("versions")),
    editors: pickBest(collect("editors"), (editors) => editors.length),
    corresponding: pickBest(collect("corresponding"), ({ country }) => country !== undefined),
    addresses: pickBest(collect("addresses"), (addresses) => addresses.length),
    authors: mergeAuthors(collect("authors"), institutions),
    institutions,
    keywords: distinctBy(collect("keywords").flat(), keywordKey),
    indexTerms: distinctBy(collect("indexTerms").flat(), keywordKey),
    cites: distinct(collect("cites").flat()),
    references: distinct(collect("references").flat()),
  };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== undefined)) as SourceRecord;
}
