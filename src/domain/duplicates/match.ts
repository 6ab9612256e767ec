// The rules that decide whether two records describe the same work. docs/methods/identity.md explains them to users.

import { compareBylines } from "../authors/byline.js";
import { DATABASE_IDS } from "./content.js";
import {
  compareRecords,
  type FieldAgreement,
  LONGEST_ABSTRACT,
  type NormalizedRecord,
  type RecordPair,
  sameAbstract,
} from "./field-agreement.js";
import { findSuspectReason } from "./suspect.js";

/**
 * The rules by which two records match, strongest first:
 * - `identifier`: they share a DOI or a database's id;
 * - `place`: they have the same volume and first page;
 * - `description`: they have the same title, and enough of authors, year and venue agree;
 * - `ownership`: one is OpenAlex's record of the DOI that the other gives.
 */
export const MATCH_RULES = ["identifier", "place", "description", "ownership"] as const;
export type MatchRule = (typeof MATCH_RULES)[number];

export type MatchResult = {
  agreement: FieldAgreement;
  /** The first rule that the pair meets. Absent if the records do not match. */
  rule?: MatchRule;
  /** Why the user should check the pair. Set when the records may be duplicates but meet no rule. */
  suspectReason?: string;
};

/** Letters to the editor by different authors can share one title and a range of up to this many pages. */
const LONGEST_CORRESPONDENCE = 4;

/**
 * Whether both titles are too long to be equal by chance. The number of letters counts too, for scripts without spaces.
 */
const haveDistinctiveTitles = ({ a, b }: RecordPair): boolean =>
  [a, b].every(({ title }) => title && !title.generic && (title.words.length >= 5 || title.letters.length >= 30));

/** Whether either record's title is a translation or is not in English. */
const isTranslated = ({ a, b }: RecordPair): boolean =>
  [a, b].some(
    ({ title, record }) =>
      title?.translated ||
      (record.language ?? "en") !== "en" ||
      /[^\p{Script=Latin}\P{L}]{4}/u.test(record.title ?? ""),
  );

const mayBeAbstract = ({ form, pages }: NormalizedRecord): boolean =>
  form === "abstract" || (pages !== undefined && form === undefined);

/**
 * Whether two records with the same DOI are the same work. The DOI alone does not prove it: one DOI may cover all the
 * abstracts of a meeting, or several letters and their reply, and a record may give a wrong DOI.
 */
function matchesByDoi(pair: RecordPair): boolean {
  const { agreement, titleSimilarity, sameByline, sharedSpan, a, b } = pair;
  if (titleSimilarity === undefined) return agreement.pages !== false || agreement.authors === true;
  if (titleSimilarity === "same") {
    if (pair.generic) return agreement.authors !== false && agreement.pages !== false;
    return agreement.authors !== false || !a.pages || !b.pages || sharedSpan > LONGEST_CORRESPONDENCE;
  }
  if (agreement.notice === false || agreement.pages === false || agreement.authors === false) return false;
  if (titleSimilarity === "garbled" || titleSimilarity === "extended") return true;
  // Each database has its own way of naming the work that an erratum corrects.
  if (a.title?.notice === "erratum" && titleSimilarity !== "different" && sameByline) return true;
  if (sharedSpan > LONGEST_ABSTRACT) return agreement.authors === true || titleSimilarity !== "sibling";
  if (!sameByline || titleSimilarity === "sibling" || a.form === "abstract" || b.form === "abstract") return false;
  if (titleSimilarity === "abridged" && !(mayBeAbstract(a) && mayBeAbstract(b))) return true;
  // OpenAlex describes the work that the DOI is registered for. With the same authors, a reworded title is that work
  // too.
  const oneIsFromOpenAlex = (a.record.database === "openalex") !== (b.record.database === "openalex");
  if (titleSimilarity !== "different" && oneIsFromOpenAlex && agreement.year !== false) return true;
  return isTranslated(pair) || sameAbstract(a, b) === true;
}

function matchesByIdentifier(pair: RecordPair): boolean {
  const { agreement, titleSimilarity } = pair;
  if (pair.sharesDatabaseId)
    return titleSimilarity !== "different" || agreement.authors === true || agreement.pages === true;
  return pair.sharesDoi && matchesByDoi(pair);
}

/** Whether two records with the same volume, first page and title are the same work. */
function matchesByPageAndTitle(pair: RecordPair): boolean {
  const { agreement, a, b } = pair;
  const isLong = pair.sharedSpan > LONGEST_CORRESPONDENCE;
  // A regular column has the same title, author and page in issue after issue.
  if (pair.sameIssue === false && (pair.generic || !(haveDistinctiveTitles(pair) || isLong))) return false;
  if (pair.generic) {
    return (
      agreement.authors === true &&
      agreement.venue !== false &&
      agreement.volume !== false &&
      sameAbstract(a, b) !== false
    );
  }
  if (agreement.authors === false) return isLong && haveDistinctiveTitles(pair);
  // A journal has many names, so the same volume and page outweigh a different venue. Page 1 is too common for that.
  return agreement.venue !== false || a.pages?.first !== 1 || isLong;
}

/**
 * Whether two records match by being on the same pages of the same volume. Several abstracts or letters fit on one
 * page, so their titles must agree closely. Articles do not share a range of pages, so their titles may differ more.
 */
function matchesByVolumeAndPage(pair: RecordPair): boolean {
  const { agreement, titleSimilarity, sameByline, sharedSpan } = pair;
  // Proceedings have no volume and many names, so the same range of pages in the same year is accepted instead.
  const sameRange =
    sharedSpan > LONGEST_ABSTRACT && pair.a.pages?.first !== 1 && sameByline && agreement.volume === undefined;
  const sameVolume = agreement.volume ? agreement.year !== false : agreement.year && (agreement.venue || sameRange);
  if (!agreement.pages || !sameVolume || !agreement.notice || agreement.pmid === false) return false;
  if (titleSimilarity === "same") return matchesByPageAndTitle(pair);
  if (agreement.volume === false || agreement.authors === false || pair.generic) return false;
  if (titleSimilarity === "garbled") return agreement.authors === true || agreement.venue === true;
  if (sharedSpan <= LONGEST_ABSTRACT)
    return titleSimilarity === "extended" && sameByline && agreement.venue === true && haveDistinctiveTitles(pair);
  // A journal that starts each issue at page 1 repeats its page ranges.
  if (titleSimilarity === "sibling" || (pair.sameIssue === false && pair.a.pages?.first === 1)) return false;
  if (titleSimilarity === "different") return sameByline && agreement.venue === true && isTranslated(pair);
  return sameByline || (agreement.venue === true && (pair.sameIssue !== false || sharedSpan > LONGEST_CORRESPONDENCE));
}

/**
 * Whether the pair may be an article and a meeting abstract of the same study. A journal's supplement prints such
 * abstracts, often without pages, in the same volume as the article.
 */
function mayBeArticleAndItsAbstract({ a, b, sameIssue }: RecordPair): boolean {
  const [paper, other] = a.form === "paper" ? [a, b] : [b, a];
  if (paper.form !== "paper" || other.volume === undefined || other.record.firstPage !== undefined) return false;
  // A list of up to three authors may have been truncated, so its length is no evidence.
  const hasOtherAuthors = other.byline.length > 3 && other.byline.length !== paper.byline.length;
  return sameIssue === false || hasOtherAuthors || /suppl/i.test(`${other.record.volume} ${other.record.issue}`);
}

/**
 * Whether two records match by title, authors, year and venue, for when pages cannot be compared. No field may
 * disagree.
 */
function matchesByMetadata(pair: RecordPair): boolean {
  const { agreement, a, b } = pair;
  if (!agreement.title || pair.generic || Object.values(agreement).includes(false)) return false;
  if ((agreement.authors && !pair.sameByline) || mayBeArticleAndItsAbstract(pair) || sameAbstract(a, b) === false)
    return false;

  // A journal's regular feature has no authors, and only the issue number distinguishes one from the next.
  if (agreement.authors === undefined && pair.sameIssue === false) return false;

  const lacksAuthorsAndVenue = ({ byline, venue }: NormalizedRecord): boolean =>
    byline.length === 0 && venue.length === 0;
  const sameYear = a.record.year === b.record.year;
  // A database that gives the records different ids treats them as two works, so a match needs more evidence.
  const haveIdsInOneDatabase = DATABASE_IDS.some((name) => a.record[name] && b.record[name]);
  if (haveDistinctiveTitles(pair)) {
    const agreeing = [agreement.authors, agreement.year, agreement.venue].filter(Boolean).length;
    return agreeing >= 2 || (!haveIdsInOneDatabase && sameYear && (lacksAuthorsAndVenue(a) || lacksAuthorsAndVenue(b)));
  }
  if (haveIdsInOneDatabase || pair.sameIssue === false || !sameYear) return false;
  return (
    agreement.authors === true ||
    (lacksAuthorsAndVenue(a) && lacksAuthorsAndVenue(b)) ||
    (agreement.venue === true && agreement.volume === true)
  );
}

/**
 * Whether a record matches OpenAlex's record of its DOI. OpenAlex describes the work that the DOI is registered for, so
 * a record with that DOI and the same first author matches even under another title.
 */
function matchesOpenAlexDoi({ agreement, titleSimilarity, sharesDoi, generic, a, b }: RecordPair): boolean {
  if (!sharesDoi || (a.record.database === "openalex") === (b.record.database === "openalex")) return false;
  if (
    [agreement.year, agreement.pages, agreement.notice, agreement.pmid].includes(false) ||
    titleSimilarity === "sibling"
  )
    return false;
  // The DOI may be that of a whole supplement, which has no authors.
  if (generic || a.form === "abstract" || b.form === "abstract") return false;
  // Without authors to compare, an unrelated title is more likely a mistyped DOI.
  if (a.byline.length === 0 || b.byline.length === 0) return titleSimilarity !== "different";
  return compareBylines(a.byline.slice(0, 1), b.byline.slice(0, 1)) === "same";
}

/**
 * Decides whether two records describe the same work, and by which rule. Swapping `a` and `b` gives the same result.
 */
export function matchRecords(a: NormalizedRecord, b: NormalizedRecord): MatchResult {
  const pair = compareRecords(a, b);
  const { agreement } = pair;
  if (agreement.doi !== false) {
    if (matchesByIdentifier(pair)) return { agreement, rule: "identifier" };
    if (matchesByVolumeAndPage(pair)) return { agreement, rule: "place" };
    if (matchesByMetadata(pair)) return { agreement, rule: "description" };
    if (matchesOpenAlexDoi(pair)) return { agreement, rule: "ownership" };
  }
  return { agreement, suspectReason: findSuspectReason(pair) };
}
