import { type Byline, compareBylines, readByline } from "../authors/byline.js";
import { termsOf, wordOf } from "../keywords/terms.js";
import { emptyRecord, type SourceRecord } from "../records/record.js";
import { isMeetingAbstract, isPreprint, numberIn, type Pages, parsePages, sameVenue, venueNames } from "./container.js";
import { DATABASE_IDS } from "./content.js";
import { compareTitles, readTitle, type Title, type TitleSimilarity } from "./title.js";

/** A record made ready for comparing. */
export type NormalizedRecord = {
  record: SourceRecord;
  title?: Title;
  byline: Byline;
  venue: string[][];
  volume?: string;
  issue?: string;
  pages?: Pages;
  /** What sort of publication it is, where the record shows it. */
  form?: string;
  abstractWords?: Set<number>;
};

export const FIELDS = [
  "doi",
  "pmid",
  "notice",
  "form",
  "title",
  "authors",
  "year",
  "venue",
  "volume",
  "pages",
] as const;
export type Field = (typeof FIELDS)[number];
/** Whether two records agree on each point; `undefined` where either is silent. */
export type FieldAgreement = Record<Field, boolean | undefined>;

export type RecordPair = {
  a: NormalizedRecord;
  b: NormalizedRecord;
  facts: FieldAgreement;
  sharesDoi: boolean;
  sharesDatabaseId: boolean;
  /** Either title is that of a regular section. */
  generic: boolean;
  likeness?: TitleSimilarity;
  /** The same people, with the same one first. */
  sameByline: boolean;
  sameIssue?: boolean;
  yearsApart?: number;
  /** The number of pages, where both give the same first and last, else 0. An article number counts as many. */
  sharedSpan: number;
};

/** A meeting abstract takes a page, or runs on to a second. */
export const LONGEST_ABSTRACT = 2;
/** From here on a lone number is that of an article, which it shares with no other. */
const LOWEST_ARTICLE_NUMBER = 10_000;
const SHORTEST_ABSTRACT = 200;
const STAND_ALONE_FORMS = new Set(["book", "book-review", "dissertation", "dataset", "software", "report"]);

function formOf(record: SourceRecord, pages: Pages | undefined): string | undefined {
  if (isPreprint(record)) return "preprint";
  if (record.type && STAND_ALONE_FORMS.has(record.type)) return record.type;
  if (pages?.last && pages.last - pages.first >= LONGEST_ABSTRACT) return "paper";
  return isMeetingAbstract(record) ? "abstract" : undefined;
}

export function normalizeRecord(record: SourceRecord): NormalizedRecord {
  const pages = parsePages(record);
  const title = record.title === undefined ? undefined : readTitle(record.title);
  if (title && (record.type === "erratum" || record.type === "retraction")) title.notice ??= record.type;
  return {
    record,
    title,
    byline: readByline(record.authors),
    venue: venueNames(record.venue ?? ""),
    volume: numberIn(record.volume),
    issue: numberIn(record.issue),
    pages,
    form: formOf(record, pages),
  };
}

function ifKnown<Value, Result>(
  a: Value | undefined,
  b: Value | undefined,
  compare: (a: Value, b: Value) => Result,
): Result | undefined {
  return a === undefined || b === undefined ? undefined : compare(a, b);
}

const equal = <Value>(a: Value, b: Value): boolean => a === b;
const sameDoi = (a: string, b: string): boolean => a === b || a.replace(/[^a-z\d]/g, "") === b.replace(/[^a-z\d]/g, "");

/** An article that is online first, or has a number in place of pages, is often paged from 1. */
function comparePages(a: NormalizedRecord, b: NormalizedRecord): boolean | undefined {
  if (!a.pages || !b.pages) return undefined;
  if (a.pages.first === b.pages.first) return true;
  const provisional = ({ pages, volume }: NormalizedRecord, other: NormalizedRecord): boolean =>
    pages?.first === 1 &&
    pages.last !== undefined &&
    (volume === undefined || other.pages?.last === undefined) &&
    other.form !== "abstract" &&
    !/^[sa]/i.test(other.record.firstPage ?? "");
  return provisional(a, b) || provisional(b, a) ? undefined : false;
}

function sharedSpan(a: Pages, b: Pages): number {
  if (a.first !== b.first || a.last !== b.last) return 0;
  if (a.last !== undefined) return a.last - a.first + 1;
  return a.first >= LOWEST_ARTICLE_NUMBER ? Infinity : 1;
}

function compareForms(a: NormalizedRecord, b: NormalizedRecord): boolean | undefined {
  if (a.form !== undefined && b.form !== undefined) return a.form === b.form;
  // Whatever is published in a venue or under a DOI of its own is no preprint, thesis or book.
  const [known, other] = a.form === undefined ? [b, a] : [a, b];
  if (known.form === undefined || known.form === "paper" || known.form === "abstract") return undefined;
  const isPublished =
    other.volume !== undefined || (known.form === "preprint" && (other.record.doi ?? other.record.venue) !== undefined);
  return isPublished ? false : undefined;
}

export function compareRecords(a: NormalizedRecord, b: NormalizedRecord): RecordPair {
  const likeness = ifKnown(a.title, b.title, compareTitles);
  const bylines = a.byline.length > 0 && b.byline.length > 0 ? compareBylines(a.byline, b.byline) : undefined;
  const yearsApart = ifKnown(a.record.year, b.record.year, (x, y) => Math.abs(x - y));
  const volume = ifKnown(a.volume, b.volume, equal);
  const pages = comparePages(a, b);

  return {
    a,
    b,
    sharesDoi: a.record.doi !== undefined && a.record.doi === b.record.doi,
    sharesDatabaseId: DATABASE_IDS.some((name) => a.record[name] !== undefined && a.record[name] === b.record[name]),
    generic: Boolean(a.title?.generic || b.title?.generic),
    likeness,
    yearsApart,
    sameByline: bylines === "same",
    sameIssue: ifKnown(a.issue, b.issue, equal),
    sharedSpan: ifKnown(a.pages, b.pages, sharedSpan) ?? 0,
    facts: {
      doi: ifKnown(a.record.doi, b.record.doi, sameDoi),
      pmid: ifKnown(a.record.pmid, b.record.pmid, equal),
      notice: ifKnown(a.title, b.title, (x, y) => x.notice === y.notice),
      form: compareForms(a, b),
      title: likeness && likeness === "same",
      authors: bylines && bylines !== "different",
      // A volume can straddle two years, and so can a paper's online and printed dates.
      year: yearsApart === undefined ? undefined : yearsApart <= (volume ? 1 : 0),
      venue: a.venue.length > 0 && b.venue.length > 0 ? sameVenue(a.venue, b.venue) : undefined,
      volume,
      pages,
    },
  };
}

function abstractWords(profile: NormalizedRecord): Set<number> | undefined {
  const { abstract = "" } = profile.record;
  if (abstract.length < SHORTEST_ABSTRACT) return undefined;
  profile.abstractWords ??= new Set(termsOf({ ...emptyRecord("other"), abstract }).map(wordOf));
  return profile.abstractWords;
}

/** Costlier than the other facts, so asked only where it decides. A copy may be cut short or carry a copyright line. */
export function sameAbstract(a: NormalizedRecord, b: NormalizedRecord): boolean | undefined {
  return ifKnown(
    abstractWords(a),
    abstractWords(b),
    (x, y) => [...x].filter((word) => y.has(word)).length >= 0.8 * Math.min(x.size, y.size),
  );
}
