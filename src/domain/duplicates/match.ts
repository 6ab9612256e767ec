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

/** The grounds on which two records are one work, strongest first. */
export const MATCH_RULES = ["identifier", "place", "description", "ownership"] as const;
export type MatchRule = (typeof MATCH_RULES)[number];

export type MatchResult = {
  agreement: FieldAgreement;
  rule?: MatchRule;
  /** Why a person should look, where the two may be one work but nothing proves it. */
  suspectReason?: string;
};

/** Letters on one subject, each by other authors, share a title and up to this many pages. */
const LONGEST_CORRESPONDENCE = 4;

/** Unlikely to recur by chance. Letters count too, for scripts without spaces. */
const isTelling = ({ a, b }: RecordPair): boolean =>
  [a, b].every(({ title }) => title && !title.generic && (title.words.length >= 5 || title.letters.length >= 30));

const isTranslated = ({ a, b }: RecordPair): boolean =>
  [a, b].some(
    ({ title, record }) =>
      title?.translated ||
      (record.language ?? "en") !== "en" ||
      /[^\p{Script=Latin}\P{L}]{4}/u.test(record.title ?? ""),
  );

const mayBeAbstract = ({ form, pages }: NormalizedRecord): boolean =>
  form === "abstract" || (pages !== undefined && form === undefined);

/** One DOI may cover all the abstracts of a meeting, or letters and their reply, and a DOI may be plain wrong. */
function byDoi(pair: RecordPair): boolean {
  const { facts, likeness, sameByline, sharedSpan, a, b } = pair;
  if (likeness === undefined) return facts.pages !== false || facts.authors === true;
  if (likeness === "same") {
    if (pair.generic) return facts.authors !== false && facts.pages !== false;
    return facts.authors !== false || !a.pages || !b.pages || sharedSpan > LONGEST_CORRESPONDENCE;
  }
  if (facts.notice === false || facts.pages === false || facts.authors === false) return false;
  if (likeness === "garbled" || likeness === "extended") return true;
  // Each database has its own way of naming the work that an erratum corrects.
  if (a.title?.notice === "erratum" && likeness !== "different" && sameByline) return true;
  if (sharedSpan > LONGEST_ABSTRACT) return facts.authors === true || likeness !== "sibling";
  if (!sameByline || likeness === "sibling" || a.form === "abstract" || b.form === "abstract") return false;
  if (likeness === "abridged" && !(mayBeAbstract(a) && mayBeAbstract(b))) return true;
  // OpenAlex describes the work that owns the DOI, so by the same authors a retyped title is still that work's.
  const againstOpenAlex = (a.record.database === "openalex") !== (b.record.database === "openalex");
  if (likeness !== "different" && againstOpenAlex && facts.year !== false) return true;
  return isTranslated(pair) || sameAbstract(a, b) === true;
}

function byIdentifier(pair: RecordPair): boolean {
  const { facts, likeness } = pair;
  if (pair.sharesDatabaseId) return likeness !== "different" || facts.authors === true || facts.pages === true;
  return pair.sharesDoi && byDoi(pair);
}

function byPlaceAndTitle(pair: RecordPair): boolean {
  const { facts, a, b } = pair;
  const isLong = pair.sharedSpan > LONGEST_CORRESPONDENCE;
  // A regular column has the same title, author and page in issue after issue.
  if (pair.sameIssue === false && (pair.generic || !(isTelling(pair) || isLong))) return false;
  if (pair.generic) {
    return facts.authors === true && facts.venue !== false && facts.volume !== false && sameAbstract(a, b) !== false;
  }
  if (facts.authors === false) return isLong && isTelling(pair);
  // Journals go by many names, so the volume and page outweigh them, unless the page is the first.
  return facts.venue !== false || a.pages?.first !== 1 || isLong;
}

/** The same pages of the same volume. Several abstracts or letters fit on one page; articles do not share a range. */
function byPlace(pair: RecordPair): boolean {
  const { facts, likeness, sameByline, sharedSpan } = pair;
  // Proceedings have no volume and many names, but a range of pages in the same year is as good.
  const sameRange =
    sharedSpan > LONGEST_ABSTRACT && pair.a.pages?.first !== 1 && sameByline && facts.volume === undefined;
  const sameVolume = facts.volume ? facts.year !== false : facts.year && (facts.venue || sameRange);
  if (!facts.pages || !sameVolume || !facts.notice || facts.pmid === false) return false;
  if (likeness === "same") return byPlaceAndTitle(pair);
  if (facts.volume === false || facts.authors === false || pair.generic) return false;
  if (likeness === "garbled") return facts.authors === true || facts.venue === true;
  if (sharedSpan <= LONGEST_ABSTRACT)
    return likeness === "extended" && sameByline && facts.venue === true && isTelling(pair);
  // A journal that pages each issue from 1 repeats its ranges.
  if (likeness === "sibling" || (pair.sameIssue === false && pair.a.pages?.first === 1)) return false;
  if (likeness === "different") return sameByline && facts.venue === true && isTranslated(pair);
  return sameByline || (facts.venue === true && (pair.sameIssue !== false || sharedSpan > LONGEST_CORRESPONDENCE));
}

/** A journal's supplement prints a meeting's abstract, often unpaged, in the same volume as the article. */
function mayBeItsAbstract({ a, b, sameIssue }: RecordPair): boolean {
  const [paper, other] = a.form === "paper" ? [a, b] : [b, a];
  if (paper.form !== "paper" || other.volume === undefined || other.record.firstPage !== undefined) return false;
  // A short list of authors may only have been cut.
  const otherTeam = other.byline.length > 3 && other.byline.length !== paper.byline.length;
  return sameIssue === false || otherTeam || /suppl/i.test(`${other.record.volume} ${other.record.issue}`);
}

/** Title, authors, year and venue, where no page can be compared. Nothing at all may disagree. */
function byDescription(pair: RecordPair): boolean {
  const { facts, a, b } = pair;
  if (!facts.title || pair.generic || Object.values(facts).includes(false)) return false;
  if ((facts.authors && !pair.sameByline) || mayBeItsAbstract(pair) || sameAbstract(a, b) === false) return false;

  // A regular feature is unsigned, and only the issue tells one from the next.
  if (facts.authors === undefined && pair.sameIssue === false) return false;

  const isBare = ({ byline, venue }: NormalizedRecord): boolean => byline.length === 0 && venue.length === 0;
  const sameYear = a.record.year === b.record.year;
  // A database that gives two ids holds them to be two works, so it takes more to overrule it.
  const listedTwice = DATABASE_IDS.some((name) => a.record[name] && b.record[name]);
  if (isTelling(pair)) {
    const agreeing = [facts.authors, facts.year, facts.venue].filter(Boolean).length;
    return agreeing >= 2 || (!listedTwice && sameYear && (isBare(a) || isBare(b)));
  }
  if (listedTwice || pair.sameIssue === false || !sameYear) return false;
  return facts.authors === true || (isBare(a) && isBare(b)) || (facts.venue === true && facts.volume === true);
}

/** OpenAlex describes the work that owns a DOI, so a record with that DOI and first author needs no title in common. */
function byOwnership({ facts, likeness, sharesDoi, generic, a, b }: RecordPair): boolean {
  if (!sharesDoi || (a.record.database === "openalex") === (b.record.database === "openalex")) return false;
  if ([facts.year, facts.pages, facts.notice, facts.pmid].includes(false) || likeness === "sibling") return false;
  // The DOI may be that of a whole supplement, which has no authors.
  if (generic || a.form === "abstract" || b.form === "abstract") return false;
  // Without authors to compare, an unrelated title is more likely a mistyped DOI.
  if (a.byline.length === 0 || b.byline.length === 0) return likeness !== "different";
  return compareBylines(a.byline.slice(0, 1), b.byline.slice(0, 1)) === "same";
}

/** Whether two records are one work. It is the same either way round. */
export function matchRecords(a: NormalizedRecord, b: NormalizedRecord): MatchResult {
  const pair = compareRecords(a, b);
  const { facts } = pair;
  if (facts.doi !== false) {
    if (byIdentifier(pair)) return { agreement: facts, rule: "identifier" };
    if (byPlace(pair)) return { agreement: facts, rule: "place" };
    if (byDescription(pair)) return { agreement: facts, rule: "description" };
    if (byOwnership(pair)) return { agreement: facts, rule: "ownership" };
  }
  return { agreement: facts, suspectReason: findSuspectReason(pair) };
}
