// The relevance score, which users see as `scent`. docs/methods/scent.md gives the formulas.

import type { PackedLists } from "../common/packed-lists.js";
import { EMPHASIS_BITS } from "../keywords/terms.js";
import { buildCitationLinks, type CitationLinks, type Citations } from "./citation-links.js";
import { fitDecisions } from "./regression.js";
import { findReviews } from "./reviews.js";
import { computeSimilarity, UNITS } from "./similarity.js";

/** What relevance is computed from. Each array has one entry for each paper. */
export type RelevanceInput = {
  citations: Citations;
  terms: PackedLists;
  /**
   * The word pairs, given once some papers are accepted and some rejected. The score is then learned from the
   * decisions. Without them it is the similarity to the known relevant papers.
   */
  pairs?: PackedLists;
  /** 1 for the accepted papers, or for the seeds while none is accepted. */
  isKnownRelevant: Uint8Array;
  /** 1 for the papers that someone read and rejected. */
  isRejected: Uint8Array;
  /** Whether the source gives the paper's type as a review. */
  hasReviewType: Uint8Array;
};

export type Relevance = {
  /** Each paper's score, from 0 to 1, rounded to four decimals. */
  scores: Float64Array;
  links: CitationLinks;
  /** How much a word adds to the paper's score, or takes from it. The values are comparable only within one paper. */
  weighWord: (term: number, paper: number) => number;
  /** What each paper adds to the neighbour score of the papers that it cites or is cited by. */
  neighbourValues: Float64Array;
  /** Whether the paper's score was lowered because it is a review and most known relevant papers are not. */
  isDiscounted: (paper: number) => boolean;
};

/** Scores that may still be negative or above 1, with reviews not yet lowered. */
type RawScores = Pick<Relevance, "scores" | "weighWord" | "neighbourValues">;

/** For each method: the most bits of a term's hash that it uses, and the papers above which a library is large. */
const HASHING = { similarity: { most: 22, large: 20_000 }, regression: { most: 20, large: 4000 } };

const HASH_BITS = { fewest: 16, inLargeLibrary: 18, spare: 10 };

/**
 * How many bits of a term's hash are used to distinguish terms. In a small library a single collision of two words
 * would show in `why`, so there are a thousand slots a term, up to `most` bits. In a large one collisions are negligible
 * among the real matches, and tables that fit the processor's cache are several times as fast.
 */
function chooseBits(terms: PackedLists, { most, large }: { most: number; large: number }): number {
  if (terms.length > large) return HASH_BITS.inLargeLibrary;
  return Math.min(most, Math.max(HASH_BITS.fewest, HASH_BITS.spare + Math.ceil(Math.log2(terms.wordCount))));
}

/** How much of its neighbours' predictions is added to a paper's own. */
const NEIGHBOUR_WEIGHT = 1 / 4;

/** Rounds a value so that sums of such values are exact, whatever the order of import. */
const roundToUnits = (value: number): number => Math.round(value * UNITS) / UNITS;

/**
 * For each paper, the mean value of the library's papers that it cites or is cited by. One extra neighbour with the value 0 is
 * counted, so that many links count for more than a single one.
 */
function computeNeighbourScores(links: CitationLinks, neighbourValues: Float64Array): Float64Array {
  const scores = new Float64Array(neighbourValues.length);
  links.all.readAll((linked, start, end, paper) => {
    const bits = EMPHASIS_BITS;
    let sum = 0;
    let neighbours = 0;
    for (let at = start + 1; at < end; at++) {
      const work = linked[at] >>> bits;
      if (work >= neighbourValues.length) continue;
      sum += neighbourValues[work];
      neighbours++;
    }
    scores[paper] = sum / (neighbours + 1);
  });
  return scores;
}

/**
 * The mean of two scores: the paper's similarity to the `chosen` papers in citations and words, and the average
 * similarity of the papers that it cites or is cited by. The `opposite` papers pass nothing on to their neighbours.
 */
function scoreBySimilarity(
  { citations, terms }: RelevanceInput,
  links: CitationLinks,
  chosen: Uint8Array,
  opposite: Uint8Array,
): RawScores {
  const byLinks = computeSimilarity(
    { ofPaper: links.all, shift: EMPHASIS_BITS, count: citations.works, weigh: (amongChosen) => amongChosen },
    chosen,
  );
  // Every paper from a search has the search words, so a word counts only if it is more frequent in the chosen papers.
  const weigh = (amongChosen: number, amongOthers: number): number =>
    amongChosen * Math.max(0, amongChosen - amongOthers);
  const bits = chooseBits(terms, HASHING.similarity);
  const byWords = computeSimilarity({ ofPaper: terms, shift: 32 - bits, count: 2 ** bits, weigh }, chosen);

  const own = byLinks.ofPaper.map((cosine, paper) => roundToUnits((cosine + byWords.ofPaper[paper]) / 2));
  const highest = own.reduce((most, value, paper) => (opposite[paper] ? most : Math.max(most, value)), 0);
  const neighbourValues = own.map((value, paper) => (chosen[paper] ? highest : opposite[paper] ? 0 : value));
  const scores = computeNeighbourScores(links, neighbourValues).map((score, paper) => (own[paper] + score) / 2);
  return { scores, neighbourValues, weighWord: byWords.contribution };
}

/** The similarity to the known relevant papers, less that to the rejected ones. */
function scoreByComparison(input: RelevanceInput, links: CitationLinks): RawScores {
  const { isKnownRelevant, isRejected } = input;
  const like = scoreBySimilarity(input, links, isKnownRelevant, isRejected);
  if (!isRejected.includes(1)) return like;
  const unlike = scoreBySimilarity(input, links, isRejected, new Uint8Array(isRejected.length));
  return {
    ...like,
    scores: like.scores.map((score, paper) => score - unlike.scores[paper]),
    weighWord: (term, paper) => like.weighWord(term, paper) - unlike.weighWord(term, paper),
  };
}

/** The predicted decision, raised or lowered by how its neighbours compare with the average undecided paper. */
function scoreByRegression(input: RelevanceInput, pairs: PackedLists, links: CitationLinks): RawScores {
  const { citations, terms, isKnownRelevant, isRejected } = input;
  const bits = chooseBits(terms, HASHING.regression);
  const features = {
    text: { lists: [terms, pairs], shift: 32 - bits, count: 2 ** bits },
    links: { lists: [links.all], shift: EMPHASIS_BITS, count: citations.works },
  };
  const { ofPaper, weighWord } = fitDecisions(features, isKnownRelevant, isRejected);
  const undecided = ofPaper.filter((_, paper) => !isKnownRelevant[paper] && !isRejected[paper]);
  const average = undecided.reduce((sum, value) => sum + roundToUnits(value), 0) / Math.max(undecided.length, 1);
  const neighbourValues = ofPaper.map((value) => roundToUnits(value - average));
  const scores = computeNeighbourScores(links, neighbourValues).map(
    (score, paper) => ofPaper[paper] + NEIGHBOUR_WEIGHT * score,
  );
  return { scores, neighbourValues, weighWord };
}

export function computeRelevance(input: RelevanceInput): Relevance {
  const { citations, terms, pairs, isKnownRelevant, hasReviewType } = input;
  const links = buildCitationLinks(citations);
  const raw = pairs ? scoreByRegression(input, pairs, links) : scoreByComparison(input, links);
  const lowest = raw.scores.reduce((least, score) => Math.min(least, score), 0);
  const highest = raw.scores.reduce((most, score) => Math.max(most, score), 1);

  // A review covers many subjects, so it is similar to almost any paper. Its score is halved, but less so the more of
  // the known relevant papers are reviews too.
  const isReview = findReviews(hasReviewType, terms, links.referenceCounts);
  const relevantCount = isKnownRelevant.reduce((sum, flag) => sum + flag, 0);
  const reviewShare =
    isKnownRelevant.reduce((sum, flag, paper) => sum + flag * isReview[paper], 0) / Math.max(relevantCount, 1);
  const scores = raw.scores.map((score, paper) => {
    const scaled = (score - lowest) / (highest - lowest);
    return Math.round(scaled * (isReview[paper] ? (1 + reviewShare) / 2 : 1) * 1e4) / 1e4;
  });
  return { ...raw, scores, links, isDiscounted: (paper) => isReview[paper] === 1 && reviewShare < 0.5 };
}
