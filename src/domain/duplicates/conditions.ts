// The conditions that the rows of rules.ts share, or that are too long for a row.
import { compareBylines } from "../authors/byline.js";
import { isMeetingAbstract, isProceedings, namesOtherMeeting } from "./container.js";
import { DATABASE_IDS } from "./content.js";
import {
  LONGEST_ABSTRACT,
  type NormalizedRecord,
  type RecordField,
  type RecordPair,
  sameAbstract,
} from "./field-agreement.js";

/** Letters to the editor by different authors can share one title and a range of up to this many pages. */
export const LONGEST_CORRESPONDENCE = 4;
/** A longer range may be that of a whole session or supplement, which publishers give to each abstract in it. */
const LONGEST_ARTICLE = 100;
/** A regular column has at most this many authors. */
const MOST_COLUMNISTS = 2;
/** A higher issue number is a running number, on which databases often disagree. */
const MOST_ISSUES_IN_A_YEAR = 53;

/** Whether both titles are too long to be equal by chance. Letters count too, for scripts without spaces. */
export const haveLongTitles = ({ a, b }: RecordPair): boolean =>
  [a, b].every(({ title }) => title && !title.generic && (title.words.length >= 5 || title.letters.length >= 30));

/** Whether either record's title is a translation or is not in English. */
export const isTranslated = ({ a, b }: RecordPair): boolean =>
  [a, b].some(
    ({ title, record }) =>
      title?.translated ||
      (record.language ?? "en") !== "en" ||
      /[^\p{Script=Latin}\P{L}]{4}/u.test(record.title ?? ""),
  );

/** Accented letters, and frequent words of other European languages, which English titles seldom have. */
const NOT_ENGLISH =
  /[à-öø-žß]|\b(?:der|des|das|dem|und|zu[mr]|von|bei|eine?[rs]?|de|del|la|les?|el|los|las|en|et|du|une?|y|d[aio]|della|em|na|het|van|een|och|og|ve|w|z)\s/;

/** Whether exactly one title looks like English. Many databases translate a title without saying so. */
export const areInTwoLanguages = ({ a, b }: RecordPair): boolean =>
  NOT_ENGLISH.test(a.title?.text ?? "") !== NOT_ENGLISH.test(b.title?.text ?? "");

export const hasAbstractForm = ({ a, b }: RecordPair): boolean => a.form === "abstract" || b.form === "abstract";

export const mayBeAbstract = ({ form, pages }: NormalizedRecord): boolean =>
  form === "abstract" || (pages !== undefined && form === undefined);

export const isOneFromOpenAlex = ({ a, b }: RecordPair): boolean =>
  (a.record.database === "openalex") !== (b.record.database === "openalex");

export const lacksAuthorsAndVenue = ({ byline, venue }: NormalizedRecord): boolean =>
  byline.length === 0 && venue.length === 0;

export const isUnpublished = ({ record }: NormalizedRecord): boolean =>
  (record.doi ?? record.volume ?? record.firstPage) === undefined;

/** A database that gives two records different ids treats them as two works, so a match needs more evidence. */
export const haveIdsInOneDatabase = ({ a, b }: RecordPair): boolean =>
  DATABASE_IDS.some((name) => a.record[name] && b.record[name]);

export const haveSameFirstAuthor = ({ a, b }: RecordPair): boolean =>
  compareBylines(a.byline.slice(0, 1), b.byline.slice(0, 1)) === "same";

/** Whether the records have one DOI and different titles, and nothing else shows them to be two works. */
export const shareDoiButNotTitle = ({ sharesDoi, agreement }: RecordPair): boolean =>
  sharesDoi && agreement.title === false && ![agreement.notice, agreement.pages, agreement.authors].includes(false);

const areInTwoIssues = ({ sameIssue, a, b }: RecordPair): boolean =>
  sameIssue === false && [...a.issue, ...b.issue].every((number) => number <= MOST_ISSUES_IN_A_YEAR);

/** Whether the records may be two instalments of a column, which has one title and author in issue after issue. */
export function mayBeInstalments(pair: RecordPair): boolean {
  const { a, b } = pair;
  if (!haveLongTitles(pair)) return pair.sameIssue === false;
  const haveFewAuthors = Math.max(a.byline.length, b.byline.length) <= MOST_COLUMNISTS;
  return haveFewAuthors && areInTwoIssues(pair) && sameAbstract(a, b) !== true;
}

/** Whether the records start on the same page of the same volume, and are both notices or both not. */
export function startOnSamePage({ agreement, sharedSpan, sameByline, a }: RecordPair): boolean {
  // Proceedings have no volume and many names, so the same range of pages in the same year is accepted instead.
  const sameRange =
    sharedSpan > LONGEST_ABSTRACT && a.pages?.first !== 1 && sameByline && agreement.volume === undefined;
  const sameVolume = agreement.volume ? agreement.year !== false : agreement.year && (agreement.venue || sameRange);
  return Boolean(agreement.pages && sameVolume && agreement.notice && agreement.pmid !== false);
}

/** As `startOnSamePage`, for titles that are not the same. Volume and authors must then not disagree. */
export const sharePageButNotTitle = (pair: RecordPair): boolean =>
  startOnSamePage(pair) &&
  !pair.agreement.title &&
  !pair.generic &&
  pair.agreement.volume !== false &&
  pair.agreement.authors !== false;

/** Whether the records share a range of pages, or an article number, that no second work can have. */
export function shareArticlePages(pair: RecordPair): boolean {
  const { sharedSpan, sameIssue, a, b } = pair;
  // A journal that starts each issue at page 1 repeats its page ranges.
  if (sharedSpan <= LONGEST_ABSTRACT || areInTwoIssues(pair) || (sameIssue === false && a.pages?.first === 1))
    return false;
  if (sharedSpan === Infinity) return true;
  return sharedSpan <= LONGEST_ARTICLE && ![a, b].some(({ record }) => isMeetingAbstract(record));
}

/** Whether two ranges have three pages in common, which those of two articles in one volume cannot. */
export function pagesOverlap({ a, b }: RecordPair): boolean {
  if (!a.pages?.last || !b.pages?.last) return false;
  const isArticle = [a, b].every(({ pages }) => pages?.last && pages.last - pages.first < LONGEST_ARTICLE);
  const common = Math.min(a.pages.last, b.pages.last) - Math.max(a.pages.first, b.pages.first) + 1;
  return isArticle && common > LONGEST_ABSTRACT;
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

/** Whether nothing speaks against a match, apart from the field `except`. */
export function nothingDisagrees(pair: RecordPair, except?: RecordField): boolean {
  const { agreement, a, b } = pair;
  if (pair.generic || Object.entries(agreement).some(([field, agrees]) => agrees === false && field !== except))
    return false;
  if (agreement.authors && !pair.sameByline) return false;
  // A journal's regular feature has no authors, and only the issue number distinguishes one from the next.
  if (agreement.authors === undefined && pair.sameIssue === false) return false;
  return !mayBeInstalments(pair) && !mayBeArticleAndItsAbstract(pair) && sameAbstract(a, b) !== false;
}

/** Whether both are papers in the proceedings of a meeting, and the names do not show two years or numbers of it. */
export const areInOneProceedings = ({ a, b }: RecordPair): boolean =>
  [a, b].every(({ volume }) => volume === undefined) &&
  (isProceedings(a.venue) || isProceedings(b.venue)) &&
  !namesOtherMeeting(a.record.venue ?? "", b.record.venue ?? "");

/** Whether the earlier record has no volume or pages of its own yet, and the later one has. */
export function isOnlineFirst({ a, b }: RecordPair): boolean {
  const [earlier, later] = (a.record.year ?? 0) < (b.record.year ?? 0) ? [a, b] : [b, a];
  return (
    earlier.record.volume === undefined &&
    (earlier.pages?.first ?? 1) === 1 &&
    later.volume !== undefined &&
    later.pages !== undefined
  );
}
