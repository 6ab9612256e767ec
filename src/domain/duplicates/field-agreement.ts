// Compares two records field by field. The rules in rules.ts and suspect.ts decide from the result.

import { type Byline, compareBylines, readByline } from "../authors/byline.js";
import { fold } from "../common/text.js";
import { getWordHash, hashRecordTerms } from "../keywords/terms.js";
import { emptyRecord, type SourceRecord } from "../records/record.js";
import {
  isMeetingAbstract,
  isPreprint,
  type Pages,
  parseFirstNumber,
  parseIssueNumbers,
  parsePages,
  parseVenueNames,
  sameVenue,
} from "./container.js";
import { DATABASE_IDS } from "./content.js";
import { compareTitles, type NormalizedTitle, normalizeTitle, type TitleSimilarity } from "./title.js";

/** A record prepared for comparing. */
export type NormalizedRecord = {
  record: SourceRecord;
  title?: NormalizedTitle;
  byline: Byline;
  /** Each name of the venue, as a list of words. */
  venue: string[][];
  volume?: string;
  /** The numbers of the issue: two for a double issue, and none for a supplement that has only its own number. */
  issue: number[];
  pages?: Pages;
  /** The kind of publication, if the record shows it: `paper`, `abstract`, `preprint` or one of `STAND_ALONE_FORMS`. */
  form?: string;
  /** Hashes of the abstract's words, computed on first use. */
  abstractWords?: Set<number>;
};

export const RECORD_FIELDS = [
  "doi",
  "registry",
  "chapter",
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
export type RecordField = (typeof RECORD_FIELDS)[number];
/** Whether two records agree on each field. The value is `undefined` if either record lacks the field. */
export type FieldAgreement = Record<RecordField, boolean | undefined>;

/** Two records and the result of comparing them. */
export type RecordPair = {
  a: NormalizedRecord;
  b: NormalizedRecord;
  agreement: FieldAgreement;
  sharesDoi: boolean;
  sharesDatabaseId: boolean;
  /** Whether either title names a journal's regular section, such as `Editorial`. */
  generic: boolean;
  titleSimilarity?: TitleSimilarity;
  /** Whether the records list the same authors, with the same first author. */
  sameByline: boolean;
  sameIssue?: boolean;
  yearsApart?: number;
  /**
   * The number of pages if both records give the same first and last page, else 0. An article number gives `Infinity`.
   */
  sharedSpan: number;
};

/** The most pages that a meeting abstract covers. */
export const LONGEST_ABSTRACT = 2;
/** A journal with a higher page number than this numbers its pages through the volume, so the issue adds nothing. */
const LONGEST_ISSUE = 200;
/** An abstract with fewer characters than this is not compared. */
const SHORTEST_ABSTRACT = 200;
const STAND_ALONE_FORMS = new Set(["book", "book-review", "dissertation", "dataset", "software", "report"]);

function detectForm(record: SourceRecord, pages: Pages | undefined): string | undefined {
  if (isPreprint(record)) return "preprint";
  if (record.type && STAND_ALONE_FORMS.has(record.type)) return record.type;
  if (pages?.last && pages.last - pages.first >= LONGEST_ABSTRACT) return "paper";
  return isMeetingAbstract(record) ? "abstract" : undefined;
}

export function normalizeRecord(record: SourceRecord): NormalizedRecord {
  const pages = parsePages(record);
  const title = record.title === undefined ? undefined : normalizeTitle(record.title);
  if (title && (record.type === "erratum" || record.type === "retraction")) title.notice ??= record.type;
  return {
    record,
    title,
    byline: readByline(record.authors),
    venue: parseVenueNames(record.venue ?? ""),
    volume: parseFirstNumber(record.volume),
    issue: parseIssueNumbers(record.issue),
    pages,
    form: detectForm(record, pages),
  };
}

function compareIfKnown<Value, Result>(
  a: Value | undefined,
  b: Value | undefined,
  compare: (a: Value, b: Value) => Result,
): Result | undefined {
  return a === undefined || b === undefined ? undefined : compare(a, b);
}

const equal = <Value>(a: Value, b: Value): boolean => a === b;
const sameDoi = (a: string, b: string): boolean => a === b || a.replace(/[^a-z\d]/g, "") === b.replace(/[^a-z\d]/g, "");

/**
 * Whether the first pages agree. An article that is online first, or has an article number, is often paged from 1, so
 * such a range counts as unknown and not as a disagreement.
 */
function comparePages(a: NormalizedRecord, b: NormalizedRecord): boolean | undefined {
  if (!a.pages || !b.pages) return undefined;
  if (a.pages.first === b.pages.first) return true;
  const hasProvisionalPages = ({ pages, volume }: NormalizedRecord, other: NormalizedRecord): boolean =>
    pages?.first === 1 &&
    pages.last !== undefined &&
    (volume === undefined || other.pages?.last === undefined) &&
    other.form !== "abstract" &&
    !/^[sa]/i.test(other.record.firstPage ?? "");
  return hasProvisionalPages(a, b) || hasProvisionalPages(b, a) ? undefined : false;
}

/** Where a journal's volumes are not known, databases give the year instead. That says nothing about a real volume. */
function compareVolumes(a: NormalizedRecord, b: NormalizedRecord): boolean | undefined {
  const isYear = ({ volume, record }: NormalizedRecord): boolean => volume === String(record.year);
  const same = compareIfKnown(a.volume, b.volume, equal);
  return same === false && isYear(a) !== isYear(b) ? undefined : same;
}

function compareIssues(a: NormalizedRecord, b: NormalizedRecord, samePage: boolean | undefined): boolean | undefined {
  if (a.issue.length === 0 || b.issue.length === 0) return undefined;
  if (a.issue.some((number) => b.issue.includes(number))) return true;
  return samePage && (a.pages?.first ?? 0) > LONGEST_ISSUE ? undefined : false;
}

/**
 * Whether two records share a registry number. A trial may be in two registers, and two databases may each note one of
 * them for the same article, so numbers of different registers disagree only where neither record is of an article.
 */
function compareRegistrations(a: SourceRecord, b: SourceRecord): boolean | undefined {
  return compareIfKnown(a.registryNumbers, b.registryNumbers, (x, y) => {
    if (x.some((number) => y.includes(number))) return true;
    const getRegister = (number: string): string => number.replace(/\d.*/, "");
    const areArticles = [a, b].every(({ doi, pmid, volume }) => doi ?? pmid ?? volume);
    return areArticles && !x.some((number) => y.map(getRegister).includes(getRegister(number))) ? undefined : false;
  });
}

/** BibTeX's `chapter` holds a number or a title. One of each cannot be compared. */
function sameChapter(a: string, b: string): boolean | undefined {
  const [x, y] = [a, b].map((chapter) => /^(?:ch\w*\.? ?)?(\d[\d.]*)/i.exec(chapter)?.[1]);
  return x === undefined && y === undefined ? fold(a) === fold(b) : compareIfKnown(x, y, equal);
}

function countSharedPages(a: Pages, b: Pages): number {
  if (a.first !== b.first || a.last !== b.last) return 0;
  if (a.last !== undefined) return a.last - a.first + 1;
  return a.isArticleNumber && b.isArticleNumber ? Infinity : 1;
}

function compareForms(a: NormalizedRecord, b: NormalizedRecord): boolean | undefined {
  if (a.form !== undefined && b.form !== undefined) return a.form === b.form;
  // A record with a volume is not a preprint, thesis or book. A record with its own DOI or venue is not a preprint.
  const [known, other] = a.form === undefined ? [b, a] : [a, b];
  if (known.form === undefined || known.form === "paper" || known.form === "abstract") return undefined;
  const isPublished =
    other.volume !== undefined || (known.form === "preprint" && (other.record.doi ?? other.record.venue) !== undefined);
  return isPublished ? false : undefined;
}

export function compareRecords(a: NormalizedRecord, b: NormalizedRecord): RecordPair {
  const titleSimilarity = compareIfKnown(a.title, b.title, compareTitles);
  const bylines = a.byline.length > 0 && b.byline.length > 0 ? compareBylines(a.byline, b.byline) : undefined;
  const yearsApart = compareIfKnown(a.record.year, b.record.year, (x, y) => Math.abs(x - y));
  const volume = compareVolumes(a, b);
  const pages = comparePages(a, b);

  return {
    a,
    b,
    sharesDoi: a.record.doi !== undefined && a.record.doi === b.record.doi,
    sharesDatabaseId: DATABASE_IDS.some((name) => a.record[name] !== undefined && a.record[name] === b.record[name]),
    generic: Boolean(a.title?.generic || b.title?.generic),
    titleSimilarity,
    yearsApart,
    sameByline: bylines === "same",
    sameIssue: compareIssues(a, b, pages),
    sharedSpan: compareIfKnown(a.pages, b.pages, countSharedPages) ?? 0,
    agreement: {
      doi: compareIfKnown(a.record.doi, b.record.doi, sameDoi),
      registry: compareRegistrations(a.record, b.record),
      chapter: compareIfKnown(a.record.chapter, b.record.chapter, sameChapter),
      pmid: compareIfKnown(a.record.pmid, b.record.pmid, equal),
      notice: compareIfKnown(a.title, b.title, (x, y) => x.notice === y.notice),
      form: compareForms(a, b),
      title: titleSimilarity && titleSimilarity === "same",
      authors: bylines && bylines !== "different",
      // A volume can straddle two years, and so can a paper's online and printed dates.
      year: yearsApart === undefined ? undefined : yearsApart <= (volume ? 1 : 0),
      venue: a.venue.length > 0 && b.venue.length > 0 ? sameVenue(a.venue, b.venue) : undefined,
      volume,
      pages,
    },
  };
}

function getAbstractWords(normalized: NormalizedRecord): Set<number> | undefined {
  const { abstract = "" } = normalized.record;
  if (abstract.length < SHORTEST_ABSTRACT) return undefined;
  normalized.abstractWords ??= new Set(hashRecordTerms({ ...emptyRecord("other"), abstract }).map(getWordHash));
  return normalized.abstractWords;
}

/**
 * Whether two abstracts share 80% of the words of the shorter; a copy may be truncated or have a copyright line. This
 * costs more than the other comparisons, so the rules call it only where it decides the result.
 */
export function sameAbstract(a: NormalizedRecord, b: NormalizedRecord): boolean | undefined {
  return compareIfKnown(
    getAbstractWords(a),
    getAbstractWords(b),
    (x, y) => [...x].filter((word) => y.has(word)).length >= 0.8 * Math.min(x.size, y.size),
  );
}
