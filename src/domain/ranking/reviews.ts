// Recognizes review articles, which the relevance score lowers.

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
function hasReviewTitle(words: Uint32Array): boolean {
  let previous = -1;
  for (let at = 0; at < words.length && getEmphasis(words[at]) === EMPHASIS.inTitle; at++) {
    const word = getWordHash(words[at]);
    if (word === METAANALYSIS || (previous === META && AFTER_META.includes(word))) return true;
    if (word === REVIEW && !BEFORE_OTHER_REVIEW.includes(previous)) return true;
    previous = word;
  }
  return false;
}

export const looksLikeReview = (words: Uint32Array, referenceCount: number): boolean =>
  referenceCount > REVIEW_REFERENCES || hasReviewTitle(words);
