import { familyName, givenNames } from "../authors/names.js";
import { distinct, distinctBy, groupBy, sumBy } from "../common/collections.js";
import { compareText, fold, keywordKey } from "../common/text.js";
import type { Author, Database, Institution, SourceRecord } from "../records/record.js";
import { isPreprint, parsePages } from "./container.js";
import { DATABASE_IDS, toCanonicalJson } from "./content.js";

/** Whose value wins a tie: curated indexes first, then harvested ones, then files of unknown origin. */
const DATABASE_PRIORITY: Database[] = ["scopus", "pubmed", "wos", "openalex", "dimensions", "lens", "other"];

/** The item with the highest first score. Each later score breaks ties, and the earliest item wins any that remain. */
function pickBest<Item>(items: Item[], ...scores: ((item: Item) => number | boolean)[]): Item | undefined {
  let left = items;
  for (const score of scores) {
    const highest = left.reduce((most, item) => Math.max(most, Number(score(item))), -Infinity);
    left = left.filter((item) => Number(score(item)) === highest);
  }
  return left[0];
}

function sortByPriority(records: SourceRecord[]): SourceRecord[] {
  const countFields = (record: SourceRecord): number =>
    Object.values(record).filter((value) => value !== undefined).length;
  return records.toSorted(
    (a, b) =>
      Number(isPreprint(a)) - Number(isPreprint(b)) ||
      DATABASE_PRIORITY.indexOf(a.database) - DATABASE_PRIORITY.indexOf(b.database) ||
      (b.citedByCount ?? 0) - (a.citedByCount ?? 0) ||
      countFields(b) - countFields(a) ||
      compareText(toCanonicalJson(a), toCanonicalJson(b)),
  );
}

/** Every value of several lists, once. An optional list is absent, never empty. */
const unite = <Value>(lists: Value[][]): Value[] | undefined => (lists.length > 0 ? distinct(lists.flat()) : undefined);

const hasLowerCase = (text: string): boolean => text !== text.toUpperCase();
const hasOpenAlexId = (author: Author): boolean => author.id?.startsWith("A") ?? false;

/** Prefers the venue name that is most fully spelled out and has no subtitle or second name. */
const pickVenue = (venues: string[]): string | undefined =>
  pickBest(
    venues,
    (venue) => !venue.includes("://"),
    hasLowerCase,
    (venue) => venue.split(/ [:=(]|\. Conference/)[0].length,
    (venue) => -venue.length,
  );

const groupByFamilyAndInitial = (authors: Author[]): Map<string, Author[]> =>
  groupBy(authors, (author) => `${fold(familyName(author)).split(" ").at(-1)} ${givenNames(author)[0]?.[0]}`);

/**
 * Takes the most complete author list, unmixed with the others. An author's id and ORCID are copied from another list
 * if the family name and initial occur exactly once in both lists.
 */
function mergeAuthors(lists: Author[][]): Author[] {
  const fullest = pickBest(
    lists,
    (list) => list.length,
    (list) => list.filter(hasOpenAlexId).length,
    (list) => list.filter((author) => author.id).length,
    (list) => sumBy(list, ({ name }) => name.match(/\p{Ll}/gu)?.length ?? 0),
  );
  const authors = (fullest ?? []).map((author) => ({ ...author }));
  const known = new Set(authors.flatMap(({ id, orcid }) => [id, orcid]));
  const isNewId = (id: string | undefined): boolean => id !== undefined && !known.has(id);
  const listsWithNewIds = lists.filter((list) => list.some(({ id, orcid }) => isNewId(id) || isNewId(orcid)));
  const authorsByName = groupByFamilyAndInitial(listsWithNewIds.length > 0 ? authors : []);
  for (const list of listsWithNewIds) {
    for (const [name, [other, namesake]] of groupByFamilyAndInitial(list)) {
      const [author, ownNamesake] = authorsByName.get(name) ?? [];
      if (!author || namesake || ownNamesake) continue;
      if (other.id && (!author.id || (hasOpenAlexId(other) && !hasOpenAlexId(author)))) author.id = other.id;
      if (other.orcid) author.orcid ??= other.orcid;
    }
  }
  return authors;
}

/**
 * Takes the most complete list of institutions, and only missing countries from the others. Sources spell an
 * institution so differently that a union of the lists would count it twice.
 */
function mergeInstitutions(lists: Institution[][]): Institution[] {
  const fullest = pickBest(
    lists,
    (list) => list.filter(({ id }) => id).length,
    (list) => list.length,
  );
  const withCountry = groupBy(
    lists.flat().filter(({ country }) => country),
    ({ name }) => fold(name),
  );
  return (fullest ?? []).map((institution) => {
    const country = institution.country ?? withCountry.get(fold(institution.name))?.[0].country;
    return country ? { ...institution, country } : institution;
  });
}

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
    authors: mergeAuthors(collect("authors")),
    institutions: mergeInstitutions(collect("institutions")),
    keywords: distinctBy(collect("keywords").flat(), keywordKey),
    indexTerms: distinctBy(collect("indexTerms").flat(), keywordKey),
    cites: distinct(collect("cites").flat()),
    references: distinct(collect("references").flat()),
  };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== undefined)) as SourceRecord;
}
