// The relevance score, which users see as `scent`. docs/methods/scent.md gives the formula.

import { EMPHASIS, EMPHASIS_BITS, getEmphasis, getWordHash, hashTextTerms } from "../keywords/terms.js";
import { buildCitationLinks, type CitationLinks, type Citations, decodeWork } from "./citation-links.js";
import { computeSimilarity, type Similarity, UNITS } from "./similarity.js";

/** What relevance is computed from. Each array has one entry for each paper. */
export type RelevanceInput = {
  citations: Citations;
  terms: Uint32Array[];
  /** 1 for the papers that the others are compared with: the accepted papers, or the seeds while none is accepted. */
  isKnownRelevant: Uint8Array;
  isRejected: Uint8Array;
  /** Whether the source gives the paper's type as a review. */
  hasReviewType: Uint8Array;
};

export type Relevance = {
  /** Each paper's score, from 0 to 1, rounded to four decimals. */
  scores: Float64Array;
  links: CitationLinks;
  words: Similarity;
  /** What each paper adds to the neighbour score of the papers that it cites or is cited by. */
  neighbourValues: Float64Array;
  /** Whether the paper's score was lowered because it is a review and most known relevant papers are not. */
  isDiscounted: (paper: number) => boolean;
};

/**
 * How many bits of a word's hash are used to distinguish words. In a small library, a single collision would show in
 * `why`. In a large one it is negligible among the real matches, and tables that fit the processor's cache are twice as
 * fast.
 */
const chooseWordBits = (papers: number): number => (papers <= 20_000 ? 22 : 18);
/**
 * A paper with more references than this counts as a review. Web of Science long used this test; it helps where a
 * source gives no type.
 */
const REVIEW_REFERENCES = 100;
const [REVIEW, META] = hashTextTerms("review meta").map(getWordHash);

/** Flags the reviews: by type, by the number of references, or by `review` or `meta` in the title. */
function findReviews({ terms, hasReviewType }: RelevanceInput, links: CitationLinks): Uint8Array {
  return hasReviewType.map((typed, paper) => {
    if (typed || links.references(paper).length > REVIEW_REFERENCES) return 1;
    const words = terms[paper];
    for (let at = 0; at < words.length && getEmphasis(words[at]) === EMPHASIS.inTitle; at++) {
      if (getWordHash(words[at]) === REVIEW || getWordHash(words[at]) === META) return 1;
    }
    return 0;
  });
}

/**
 * The mean value of the library's papers that this paper cites or is cited by. One extra neighbour with the value 0 is
 * counted, so that many links score higher than a single one.
 */
function computeNeighbourScore(paper: number, links: CitationLinks, neighbourValues: Float64Array): number {
  const linked = links.all[paper];
  let sum = 0;
  let neighbours = 0;
  for (let at = 1; at < linked.length; at++) {
    if (decodeWork(linked[at]) >= neighbourValues.length) continue;
    sum += neighbourValues[decodeWork(linked[at])];
    neighbours++;
  }
  return sum / (neighbours + 1);
}

/**
 * Relevance is the mean of two scores: the paper's similarity to the known relevant papers in citations and words, and
 * the average similarity of the papers that it cites or is cited by.
 */
export function computeRelevance(input: RelevanceInput): Relevance {
  const { citations, terms, isKnownRelevant, isRejected } = input;
  const links = buildCitationLinks(citations);
  const byLinks = computeSimilarity(
    { ofPaper: links.all, shift: EMPHASIS_BITS, count: citations.works, weigh: (amongRelevant) => amongRelevant },
    isKnownRelevant,
  );
  // Every paper from a search has the search words, so a word counts only if it is more frequent in the relevant
  // papers.
  const weighWord = (amongRelevant: number, amongOthers: number): number =>
    amongRelevant * Math.max(0, amongRelevant - amongOthers);
  const bits = chooseWordBits(terms.length);
  const words = computeSimilarity(
    { ofPaper: terms, shift: 32 - bits, count: 2 ** bits, weigh: weighWord },
    isKnownRelevant,
  );

  const ownScores = byLinks.ofPaper.map(
    (cosine, paper) => Math.round(((cosine + words.ofPaper[paper]) / 2) * UNITS) / UNITS,
  );
  const highest = ownScores.reduce((most, value, paper) => (isRejected[paper] ? most : Math.max(most, value)), 0);
  const neighbourValues = ownScores.map((value, paper) =>
    isKnownRelevant[paper] ? highest : isRejected[paper] ? 0 : value,
  );

  // A review covers many subjects, so it is similar to almost any paper. Its score is halved, but less so the more of
  // the known relevant papers are reviews too.
  const isReview = findReviews(input, links);
  const relevantCount = isKnownRelevant.reduce((sum, flag) => sum + flag, 0);
  const reviewShare =
    isKnownRelevant.reduce((sum, flag, paper) => sum + flag * isReview[paper], 0) / Math.max(relevantCount, 1);
  const scores = ownScores.map((value, paper) => {
    const score = (value + computeNeighbourScore(paper, links, neighbourValues)) / 2;
    return Math.round(score * (isReview[paper] ? (1 + reviewShare) / 2 : 1) * 1e4) / 1e4;
  });
  return { scores, links, words, neighbourValues, isDiscounted: (paper) => isReview[paper] === 1 && reviewShare < 0.5 };
}
