// The rules that decide whether two records describe the same work. docs/methods/identity.md has the same rows, and
// test/domain/duplicates/rules.test.ts has an example for each.
import * as is from "./conditions.js";
import { LONGEST_ABSTRACT, type RecordField, type RecordPair, sameAbstract } from "./field-agreement.js";
import { differByHeading } from "./title.js";

/** Records that disagree on one of these fields never match, whatever else they share. */
export const DECISIVE_FIELDS = ["doi", "registry", "chapter"] as const satisfies RecordField[];

/**
 * What a match rests on, strongest first:
 * - `identifier`: a DOI or a database's id;
 * - `place`: the volume and first page, with the same title;
 * - `pages`: the volume and pages, where the title or the first page differs;
 * - `description`: the title, authors, year and venue;
 * - `ownership`: OpenAlex's record of a DOI.
 */
export const MATCH_BASES = ["identifier", "place", "pages", "description", "ownership"] as const;
export type MatchBasis = (typeof MATCH_BASES)[number];

export type Rule = {
  name: string;
  basis: MatchBasis;
  /** What the two records must show, as the manual words it. */
  evidence: string;
  /** The field on which the rule expects the records to disagree. */
  excuses?: RecordField;
  applies(pair: RecordPair): boolean | undefined;
};

const { LONGEST_CORRESPONDENCE } = is;

/** Two records match by the first rule that applies. */
export const RULES: Rule[] = [
  {
    name: "Database id",
    basis: "identifier",
    evidence:
      "The same PMID, Web of Science, Scopus or Lens id, and a related title, the same authors or the same page",
    applies: ({ sharesDatabaseId, titleSimilarity, agreement }) =>
      sharesDatabaseId && (titleSimilarity !== "different" || agreement.authors || agreement.pages),
  },
  // A DOI alone proves nothing: one may cover all the abstracts of a meeting, or several letters, or be mistyped.
  {
    name: "DOI, no title",
    basis: "identifier",
    evidence: "The same DOI, and one has no title. If the pages differ, the authors agree",
    applies: ({ sharesDoi, titleSimilarity, agreement }) =>
      sharesDoi && titleSimilarity === undefined && (agreement.pages !== false || agreement.authors),
  },
  {
    name: "DOI and title",
    basis: "identifier",
    evidence:
      "The same DOI and title, unless they are letters or editorials by different authors, or an article and its erratum",
    applies({ sharesDoi, generic, agreement, sharedSpan, a, b }) {
      if (!sharesDoi || !agreement.title) return false;
      // An erratum is compared by its article's title, and is sometimes given its article's DOI.
      if (agreement.notice === false && a.title?.text !== b.title?.text) return false;
      if (generic) return agreement.authors !== false && agreement.pages !== false;
      return agreement.authors !== false || !a.pages || !b.pages || sharedSpan > LONGEST_CORRESPONDENCE;
    },
  },
  {
    name: "DOI, damaged title",
    basis: "identifier",
    evidence: "The same DOI, and one title is misspelt or cut. Authors and pages do not disagree",
    applies: (pair) =>
      is.shareDoiButNotTitle(pair) && (pair.titleSimilarity === "garbled" || pair.titleSimilarity === "extended"),
  },
  {
    name: "DOI of an erratum",
    basis: "identifier",
    evidence: "Two errata with the same DOI and authors, and related titles",
    applies: (pair) =>
      is.shareDoiButNotTitle(pair) &&
      pair.a.title?.notice === "erratum" &&
      pair.titleSimilarity !== "different" &&
      pair.sameByline,
  },
  {
    name: "DOI and pages",
    basis: "identifier",
    evidence: "The same DOI and the same three or more pages. Authors do not disagree",
    applies: (pair) =>
      is.shareDoiButNotTitle(pair) &&
      pair.sharedSpan > LONGEST_ABSTRACT &&
      (pair.agreement.authors || pair.titleSimilarity !== "sibling"),
  },
  {
    name: "DOI and authors",
    basis: "identifier",
    evidence:
      "The same DOI and authors, and the title is shortened, translated or reworded by OpenAlex, or the abstract is the same. Not for conference abstracts",
    applies(pair) {
      const { titleSimilarity, agreement, a, b } = pair;
      if (
        !is.shareDoiButNotTitle(pair) ||
        !pair.sameByline ||
        titleSimilarity === "sibling" ||
        is.hasAbstractForm(pair)
      )
        return false;
      return (
        (titleSimilarity === "abridged" && !(is.mayBeAbstract(a) && is.mayBeAbstract(b))) ||
        (titleSimilarity !== "different" && is.isOneFromOpenAlex(pair) && agreement.year !== false) ||
        is.isTranslated(pair) ||
        sameAbstract(a, b)
      );
    },
  },
  {
    name: "Page and title",
    basis: "place",
    evidence: "The same volume, first page and title. Not for letters by different authors, or a column in two issues",
    applies(pair) {
      const { agreement } = pair;
      if (!is.startOnSamePage(pair) || !agreement.title || pair.generic) return false;
      const isLong = pair.sharedSpan > LONGEST_CORRESPONDENCE;
      if (!isLong && is.mayBeInstalments(pair)) return false;
      if (agreement.authors === false) return isLong && is.haveLongTitles(pair);
      // A journal has many names, so the same volume and page outweigh another venue. Page 1 is too common for that.
      return agreement.venue !== false || pair.a.pages?.first !== 1 || isLong;
    },
  },
  {
    name: "Editorial",
    basis: "place",
    evidence: "A section's name for a title, and the same authors, venue, volume, issue and first page",
    applies: (pair) =>
      pair.generic &&
      is.startOnSamePage(pair) &&
      pair.agreement.title &&
      pair.agreement.authors &&
      ![pair.sameIssue, pair.agreement.venue, pair.agreement.volume].includes(false) &&
      sameAbstract(pair.a, pair.b) !== false,
  },
  {
    name: "Page, misspelt title",
    basis: "pages",
    evidence: "The same volume and first page, titles a few letters apart, and the same authors or venue",
    applies: (pair) =>
      is.sharePageButNotTitle(pair) &&
      pair.titleSimilarity === "garbled" &&
      (pair.agreement.authors || pair.agreement.venue),
  },
  {
    name: "Page, cut title",
    basis: "pages",
    evidence: "The same volume, first page, authors and venue, and one long title is the start or the end of the other",
    applies: (pair) =>
      is.sharePageButNotTitle(pair) &&
      pair.titleSimilarity === "extended" &&
      pair.sameByline &&
      pair.agreement.venue &&
      is.haveLongTitles(pair) &&
      !is.mayBeInstalments(pair),
  },
  // Several abstracts or letters fit on one page. Articles do not share a range of pages, so their titles may differ more.
  {
    name: "Pages, reworded title",
    basis: "pages",
    evidence:
      "The same volume, the same three or more pages or article number, related titles, and the same authors or venue",
    applies: (pair) =>
      is.sharePageButNotTitle(pair) &&
      is.shareArticlePages(pair) &&
      pair.titleSimilarity !== "sibling" &&
      pair.titleSimilarity !== "different" &&
      (pair.sameByline ||
        (pair.agreement.venue && (pair.sameIssue !== false || pair.sharedSpan > LONGEST_CORRESPONDENCE))),
  },
  {
    name: "Pages, translated title",
    basis: "pages",
    evidence: "The same authors, venue and volume, the same three or more pages, and titles in two languages",
    applies: (pair) =>
      is.sharePageButNotTitle(pair) &&
      is.shareArticlePages(pair) &&
      pair.titleSimilarity === "different" &&
      pair.sameByline &&
      pair.agreement.venue &&
      (is.isTranslated(pair) || is.areInTwoLanguages(pair)),
  },
  {
    name: "Overlapping pages",
    basis: "pages",
    evidence: "The same long title, authors, venue and volume, and three or more pages in common",
    applies: (pair) =>
      pair.agreement.volume &&
      pair.agreement.venue &&
      pair.agreement.notice &&
      pair.agreement.pmid !== false &&
      pair.sameByline &&
      (pair.agreement.title || pair.titleSimilarity === "extended") &&
      is.haveLongTitles(pair) &&
      is.pagesOverlap(pair) &&
      !is.mayBeInstalments(pair),
  },
  {
    name: "Long title",
    basis: "description",
    evidence: "The same title of five words or more, and two of authors, year and venue. Nothing disagrees",
    applies: (pair) =>
      pair.agreement.title &&
      is.haveLongTitles(pair) &&
      [pair.agreement.authors, pair.agreement.year, pair.agreement.venue].filter(Boolean).length >= 2 &&
      is.nothingDisagrees(pair),
  },
  {
    name: "Title and year alone",
    basis: "description",
    evidence:
      "The same title and year, and one has no authors or venue (both, if the title is short). Nothing disagrees",
    applies(pair) {
      const bare = [pair.a, pair.b].filter(is.lacksAuthorsAndVenue).length;
      return (
        pair.agreement.title &&
        pair.a.record.year === pair.b.record.year &&
        bare >= (is.haveLongTitles(pair) ? 1 : 2) &&
        !is.haveIdsInOneDatabase(pair) &&
        is.nothingDisagrees(pair)
      );
    },
  },
  {
    name: "Short title",
    basis: "description",
    evidence: "The same title and year, and the same authors or the same venue and volume. Nothing disagrees",
    applies: (pair) =>
      pair.agreement.title &&
      !is.haveLongTitles(pair) &&
      pair.a.record.year === pair.b.record.year &&
      (pair.agreement.authors || (pair.agreement.venue && pair.agreement.volume)) &&
      !is.haveIdsInOneDatabase(pair) &&
      is.nothingDisagrees(pair),
  },
  {
    name: "A year apart",
    basis: "description",
    evidence:
      "The same long title, authors and venue, a year apart: in one meeting's proceedings, or online first and then in an issue. Nothing else disagrees",
    excuses: "year",
    applies: (pair) =>
      pair.yearsApart === 1 &&
      pair.agreement.title &&
      pair.agreement.venue &&
      pair.sameByline &&
      is.haveLongTitles(pair) &&
      (is.areInOneProceedings(pair) || is.isOnlineFirst(pair)) &&
      !is.hasAbstractForm(pair) &&
      !is.haveIdsInOneDatabase(pair) &&
      is.nothingDisagrees(pair, "year"),
  },
  {
    name: "Another name of the journal",
    basis: "description",
    evidence: "The same long title, authors, year, volume and issue. Nothing but the venue disagrees",
    excuses: "venue",
    applies: (pair) =>
      pair.yearsApart === 0 &&
      pair.agreement.title &&
      pair.agreement.volume &&
      pair.sameIssue &&
      pair.sameByline &&
      is.haveLongTitles(pair) &&
      is.nothingDisagrees(pair, "venue"),
  },
  {
    name: "Heading or misspelling",
    basis: "description",
    evidence:
      "The same authors, year and venue, and both have a volume. One long title has a section's heading before it or, in the same volume, is a few letters off. Nothing else disagrees",
    excuses: "title",
    applies: (pair) =>
      pair.yearsApart === 0 &&
      pair.a.volume !== undefined &&
      pair.b.volume !== undefined &&
      pair.agreement.venue &&
      pair.sameByline &&
      is.haveLongTitles(pair) &&
      ((pair.titleSimilarity === "garbled" && pair.agreement.volume && !is.hasAbstractForm(pair)) ||
        (pair.titleSimilarity === "extended" && differByHeading(pair.a.record.title, pair.b.record.title))) &&
      !is.haveIdsInOneDatabase(pair) &&
      is.nothingDisagrees(pair, "title"),
  },
  // Registers date an entry by its registration, its start or its last update.
  {
    name: "Registration",
    basis: "description",
    evidence:
      "The same title and registry number, and neither has a DOI, volume or pages. Nothing but the year disagrees",
    excuses: "year",
    applies: (pair) =>
      pair.agreement.registry &&
      pair.agreement.title &&
      [pair.a, pair.b].every(is.isUnpublished) &&
      pair.agreement.authors === undefined &&
      is.nothingDisagrees(pair, "year"),
  },
  // OpenAlex describes the work that a DOI is registered for. Without authors, another title suggests a mistyped DOI.
  {
    name: "OpenAlex's record of a DOI",
    basis: "ownership",
    evidence:
      "One is OpenAlex's record of the other's DOI, which no third work has. The first author is the same, or the titles are related if one has no authors. Not for conference abstracts",
    applies(pair) {
      const { agreement, titleSimilarity } = pair;
      if (!pair.sharesDoi || !is.isOneFromOpenAlex(pair) || pair.generic || is.hasAbstractForm(pair)) return false;
      if ([agreement.year, agreement.pages, agreement.notice, agreement.pmid].includes(false)) return false;
      if (titleSimilarity === "sibling") return false;
      return agreement.authors === undefined ? titleSimilarity !== "different" : is.haveSameFirstAuthor(pair);
    },
  },
];
