import { EMPHASIS, EMPHASIS_BITS, emphasisOf, termsIn, wordOf } from "../keywords/terms.js";
import { buildCitationLinks, type CitationLinks, type Citations, workOf } from "./citation-links.js";
import { computeSimilarity, type Similarity, UNITS } from "./similarity.js";

/** Each array has one entry a paper. */
export type RelevanceInput = {
  citations: Citations;
  terms: Uint32Array[];
  isAnchor: Uint8Array;
  isRejected: Uint8Array;
  /** Whether the source gives the paper's type as a review. */
  typedReview: Uint8Array;
};

export type Relevance = {
  /** From 0 to 1, to four decimals. */
  scores: Float64Array;
  links: CitationLinks;
  words: Similarity;
  /** What each paper passes on to the papers that it is linked with. */
  passed: Float64Array;
  /** Whether the paper counts for less, as a review among anchors that are mostly not. */
  discounted: (paper: number) => boolean;
};

/**
 * By how many bits of their hash words are told apart. In a small library one chance collision would show in `why`;
 * in a large one it is lost among real matches, and tables that fit the processor's cache are twice as fast.
 */
const wordBits = (papers: number): number => (papers <= 20_000 ? 22 : 18);
/** Web of Science's long-standing mark of a review, for sources that give no type. */
const REVIEW_REFERENCES = 100;
const [REVIEW, META] = termsIn("review meta").map(wordOf);

function findReviews({ terms, typedReview }: RelevanceInput, links: CitationLinks): Uint8Array {
  return typedReview.map((typed, paper) => {
    if (typed || links.references(paper).length > REVIEW_REFERENCES) return 1;
    const own = terms[paper];
    for (let at = 0; at < own.length && emphasisOf(own[at]) === EMPHASIS.inTitle; at++) {
      if (wordOf(own[at]) === REVIEW || wordOf(own[at]) === META) return 1;
    }
    return 0;
  });
}

/** The mean of what a paper's neighbours pass on, with one blank neighbour added so that many links beat one. */
function company(paper: number, links: CitationLinks, passed: Float64Array): number {
  const own = links.all[paper];
  let sum = 0;
  let neighbours = 0;
  for (let at = 1; at < own.length; at++) {
    if (workOf(own[at]) >= passed.length) continue;
    sum += passed[workOf(own[at])];
    neighbours++;
  }
  return sum / (neighbours + 1);
}

/** How close each paper is to the anchors: half by its own links and words, half by the company it keeps. */
export function computeRelevance(input: RelevanceInput): Relevance {
  const { citations, terms, isAnchor, isRejected } = input;
  const links = buildCitationLinks(citations);
  const byLinks = computeSimilarity(
    { ofPaper: links.all, shift: EMPHASIS_BITS, count: citations.works, weigh: (amongAnchors) => amongAnchors },
    isAnchor,
  );
  // A search gives every paper the words that were searched for, so only what sets the anchors apart counts.
  const distinctive = (amongAnchors: number, amongOthers: number): number =>
    amongAnchors * Math.max(0, amongAnchors - amongOthers);
  const bits = wordBits(terms.length);
  const words = computeSimilarity({ ofPaper: terms, shift: 32 - bits, count: 2 ** bits, weigh: distinctive }, isAnchor);

  const own = byLinks.ofPaper.map((cosine, paper) => Math.round(((cosine + words.ofPaper[paper]) / 2) * UNITS) / UNITS);
  const closest = own.reduce((most, value, paper) => (isRejected[paper] ? most : Math.max(most, value)), 0);
  const passed = own.map((value, paper) => (isAnchor[paper] ? closest : isRejected[paper] ? 0 : value));

  // Reviews touch everything, and so seem close to anything. They count in full only if the anchors are reviews too.
  const isReview = findReviews(input, links);
  const anchors = isAnchor.reduce((sum, anchor) => sum + anchor, 0);
  const reviewShare = isAnchor.reduce((sum, anchor, paper) => sum + anchor * isReview[paper], 0) / Math.max(anchors, 1);
  const scores = own.map((value, paper) => {
    const score = (value + company(paper, links, passed)) / 2;
    return Math.round(score * (isReview[paper] ? (1 + reviewShare) / 2 : 1) * 1e4) / 1e4;
  });
  return { scores, links, words, passed, discounted: (paper) => isReview[paper] === 1 && reviewShare < 0.5 };
}
