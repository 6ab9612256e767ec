// Recognizes review articles, which the relevance score lowers.

import type { PackedLists } from "../common/packed-lists.js";
import { EMPHASIS, getEmphasis, getWordHash, hashTextTerms } from "../keywords/terms.js";

/**
 * A paper with more references than this counts as a review. Web of Science long used this test; it helps where a
 * source gives no type.
 */
const REVIEW_REFERENCES = 100;

const hashWords = (words: string): number[] => Array.from(hashTextTerms(words), getWordHash);
const [REVIEW, META, METAANALYSIS] = hashWords("review meta metaanalysis");
const AFTER_META = hashWords("analysis analyses analytic analytical regression synthesis");
/** After one of these words, `review` is the paper's subject or its source of data. */
const BEFORE_OTHER_REVIEW = hashWords("peer code chart record medication judicial online product customer consumer");

/** `words` are a paper's terms, which begin with those of its title in their order. */
function hasReviewTitle(words: Int32Array, start: number, end: number): boolean {
  let previous = -1;
  for (let at = start; at < end && getEmphasis(words[at]) === EMPHASIS.inTitle; at++) {
    const word = getWordHash(words[at]);
    if (word === METAANALYSIS || (previous === META && AFTER_META.includes(word))) return true;
    if (word === REVIEW && !BEFORE_OTHER_REVIEW.includes(previous)) return true;
    previous = word;
  }
  return false;
}

/** 1 for each paper that has the type of a review, or its title or number of references. */
export function findReviews(hasReviewType: Uint8Array, words: PackedLists, referenceCounts: Int32Array): Uint8Array {
  const isReview = hasReviewType.slice();
  words.readAll((terms, start, end, paper) => {
    if (referenceCounts[paper] > REVIEW_REFERENCES || hasReviewTitle(terms, start, end)) isReview[paper] = 1;
  });
  return isReview;
}
