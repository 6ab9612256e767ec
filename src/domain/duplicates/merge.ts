import { familyName, givenNames } from "../authors/names.js";
import { distinct, distinctBy, groupBy, sumOf } from "../common/collections.js";
import { compareText, fold, keywordKey } from "../common/text.js";
import type { Author, Database, Institution, SourceRecord } from "../records/record.js";
import { isPreprint, parsePages } from "./container.js";
import { contentOf, DATABASE_IDS } from "./content.js";

/** Curated indexes first, then harvested ones, then files of unknown origin. */
const TRUST: Database[] = ["scopus", "pubmed", "wos", "openalex", "dimensions", "lens", "other"];

/** The first item with the highest scores, compared in turn. */
function best<Item>(items: Item[], ...scores: ((item: Item) => number | boolean)[]): Item | undefined {
  let left = items;
  for (const score of scores) {
    const highest = left.reduce((most, item) => Math.max(most, Number(score(item))), -Infinity);
    left = left.filter((item) => Number(score(item)) === highest);
  }
  return left[0];
}

function mostTrustedFirst(records: SourceRecord[]): SourceRecord[] {
  const filled = (record: SourceRecord): number => Object.values(record).filter((value) => value !== undefined).length;
  return records.toSorted(
    (a, b) =>
      Number(isPreprint(a)) - Number(isPreprint(b)) ||
      TRUST.indexOf(a.database) - TRUST.indexOf(b.database) ||
      (b.citedByCount ?? 0) - (a.citedByCount ?? 0) ||
      filled(b) - filled(a) ||
      compareText(contentOf(a), contentOf(b)),
  );
}

const hasLowerCase = (text: string): boolean => text !== text.toUpperCase();
const hasOpenAlexId = (author: Author): boolean => author.id?.startsWith("A") ?? false;

/** Spelled out, but without a subtitle or a second name. */
const bestVenue = (venues: string[]): string | undefined =>
  best(
    venues,
    (venue) => !venue.includes("://"),
    hasLowerCase,
    (venue) => venue.split(/ [:=(]|\. Conference/)[0].length,
    (venue) => -venue.length,
  );

const byFamilyAndInitial = (authors: Author[]): Map<string, Author[]> =>
  groupBy(authors, (author) => `${fold(familyName(author)).split(" ").at(-1)} ${givenNames(author)[0]?.[0]}`);

/** The fullest list, whole. Ids come from the other lists where a name is unmistakable in both. */
function mergeAuthors(lists: Author[][]): Author[] {
  const fullest = best(
    lists,
    (list) => list.length,
    (list) => list.filter(hasOpenAlexId).length,
    (list) => list.filter((author) => author.id).length,
    (list) => sumOf(list, ({ name }) => name.match(/\p{Ll}/gu)?.length ?? 0),
  );
  const authors = (fullest ?? []).map((author) => ({ ...author }));
  const known = new Set(authors.flatMap(({ id, orcid }) => [id, orcid]));
  const isNews = (id: string | undefined): boolean => id !== undefined && !known.has(id);
  const donors = lists.filter((list) => list.some(({ id, orcid }) => isNews(id) || isNews(orcid)));
  const named = byFamilyAndInitial(donors.length > 0 ? authors : []);
  for (const list of donors) {
    for (const [name, [other, namesake]] of byFamilyAndInitial(list)) {
      const [author, ownNamesake] = named.get(name) ?? [];
      if (!author || namesake || ownNamesake) continue;
      if (other.id && (!author.id || (hasOpenAlexId(other) && !hasOpenAlexId(author)))) author.id = other.id;
      if (other.orcid) author.orcid ??= other.orcid;
    }
  }
  return authors;
}

/** One list, whole: sources spell an institution too differently for a union to count it once. */
function mergeInstitutions(lists: Institution[][]): Institution[] {
  const fullest = best(
    lists,
    (list) => list.filter(({ id }) => id).length,
    (list) => list.length,
  );
  const located = groupBy(
    lists.flat().filter(({ country }) => country),
    ({ name }) => fold(name),
  );
  return (fullest ?? []).map((institution) => {
    const country = institution.country ?? located.get(fold(institution.name))?.[0].country;
    return country ? { ...institution, country } : institution;
  });
}

/** One paper from its records, field by field. The order of the records does not matter. */
export function mergeRecords(records: SourceRecord[]): SourceRecord {
  if (records.length === 1) return records[0];
  const ranked = mostTrustedFirst(records);
  const published = ranked.filter((record) => isPreprint(record) === isPreprint(ranked[0]));
  const known = <Field extends keyof SourceRecord>(field: Field, from = ranked): NonNullable<SourceRecord[Field]>[] =>
    from.map((record) => record[field]).filter((value) => value !== undefined);

  // An early-access record has no volume yet, and often an earlier year than the issue.
  const dated = ranked.filter((record) => record.year !== undefined);
  const year = best(dated, (record) => published.includes(record) && record.volume !== undefined)?.year;
  const paged = best(
    published,
    (record) => parsePages(record) !== undefined,
    (record) => record.firstPage !== undefined,
    (record) => record.lastPage !== undefined,
  );
  const merged: SourceRecord = {
    database: ranked[0].database,
    doi: known("doi")[0],
    ...Object.fromEntries(DATABASE_IDS.map((name) => [name, known(name)[0]])),
    title: best(known("title"), hasLowerCase, (title) => !/^\[|(?:\.\.\.|…)$/.test(title)),
    year,
    date: known("date").find((date) => year === undefined || date.startsWith(String(year))),
    abstract: best(known("abstract"), (abstract) => abstract.length),
    venue: bestVenue(known("venue", published)),
    publisher: best(known("publisher", published), hasLowerCase),
    volume: known("volume", published)[0],
    issue: known("issue", published)[0],
    firstPage: paged?.firstPage,
    lastPage: paged?.lastPage,
    type: known("type", published)[0],
    language: known("language")[0],
    citedByCount: best(known("citedByCount"), (count) => count),
    retracted: known("retracted")[0],
    authors: mergeAuthors(known("authors")),
    institutions: mergeInstitutions(known("institutions")),
    keywords: distinctBy(known("keywords").flat(), keywordKey),
    indexTerms: distinctBy(known("indexTerms").flat(), keywordKey),
    cites: distinct(known("cites").flat()),
    references: distinct(known("references").flat()),
  };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== undefined)) as SourceRecord;
}
