/**
 * Scores terms by how well they distinguish a cluster's papers from those of the other clusters. The score is based on
 * the log-likelihood ratio (Dunning 1993, https://aclanthology.org/J93-1003), as in CiteSpace (Chen et al. 2010,
 * doi:10.1002/asi.21309).
 */
import type { PaperTerms, Vocabulary } from "../keywords/vocabulary.js";

/** A paper of a cluster. `share` is the fraction of the paper's nodes (its authors, say) that are in the cluster. */
export type ClusterPaper = { paper: PaperTerms; share: number };

export type ScoredTerm = {
  term: number;
  key: string;
  papers: number;
  /** The fraction of the cluster's papers that have the term. */
  coverage: number;
  score: number;
};

/**
 * This many papers without terms are added to the comparison group, so that a network's only cluster is named by its
 * most frequent terms.
 */
const BLANK_PAPERS = 10;
/**
 * A paper's keywords share this weight, up to `MAX_KEYWORD_WEIGHT` each, while a title term weighs 1. Keywords are less
 * informative than titles, especially in long lists, which are usually machine-generated.
 */
const KEYWORDS_WEIGHT = 5;
const MAX_KEYWORD_WEIGHT = 0.8;
/**
 * Score multipliers. A phrase is more informative than a word, and a term that some paper has as a keyword is unlikely
 * to be an accidental sequence of words.
 */
const BONUS = { word: 0.3, keyword: 0.5, phrase: 0.8, keyPhrase: 1.2 };
/** The score of a term found in this many papers is halved. Without such damping, rare terms would rank too high. */
const FEW_PAPERS = 3;
/** If a cluster has this many terms that occur in several papers, terms of a single paper are not scored. */
const ENOUGH_TERMS = 30;

const xLogX = (x: number): number => (x > 0 ? x * Math.log(x) : 0);
const entropy = (hits: number, total: number): number => xLogX(total) - xLogX(hits) - xLogX(total - hits);

/**
 * The log-likelihood ratio G² for `hits` of `total` in a cluster against `otherHits` of `otherTotal` outside it. It is
 * negative if the term is rarer in the cluster.
 */
export function logLikelihoodRatio(hits: number, total: number, otherHits: number, otherTotal: number): number {
  const ratio = entropy(hits + otherHits, total + otherTotal) - entropy(hits, total) - entropy(otherHits, otherTotal);
  return 2 * ratio * Math.sign(hits / total - otherHits / otherTotal);
}

/** For a set of papers, each term's total weight, the number of papers that have it, and the sum of their shares. */
class TermCounts {
  readonly weights: Float64Array;
  readonly papers: Int32Array;
  readonly shares: Float64Array;
  /** 1 for a term that one of the papers has as a keyword. */
  readonly isKeyword: Uint8Array;
  /** The first `size` entries are the terms that the papers have. */
  readonly seen: Int32Array;
  size = 0;

  constructor(termCount: number) {
    this.weights = new Float64Array(termCount);
    this.papers = new Int32Array(termCount);
    this.shares = new Float64Array(termCount);
    this.isKeyword = new Uint8Array(termCount);
    this.seen = new Int32Array(termCount);
  }

  /** Returns the sum of the papers' shares. */
  addAll(members: readonly ClusterPaper[]): number {
    let sum = 0;
    for (let at = 0; at < members.length; at++) {
      this.add(members[at]);
      sum += members[at].share;
    }
    return sum;
  }

  private add({ paper, share }: ClusterPaper): void {
    const { terms, inTitle, keywords } = paper;
    const keywordShare = share * Math.min(MAX_KEYWORD_WEIGHT, KEYWORDS_WEIGHT / keywords.length);
    const { weights, papers, shares, seen, isKeyword } = this;
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at];
      if (papers[term]++ === 0) seen[this.size++] = term;
      weights[term] += at < inTitle ? share : keywordShare;
      shares[term] += share;
    }
    for (let at = 0; at < keywords.length; at++) isKeyword[keywords[at]] = 1;
  }

  clear(): void {
    const { weights, papers, shares, seen, isKeyword } = this;
    for (let at = 0; at < this.size; at++) {
      const term = seen[at];
      weights[term] = papers[term] = shares[term] = isKeyword[term] = 0;
    }
    this.size = 0;
  }

  /** The terms that at least `leastPapers` have, and that are in `eligible` if that is given. */
  list(leastPapers: number, eligible: ReadonlySet<number> | undefined): Int32Array {
    const terms = this.seen.subarray(0, this.size);
    return terms.filter((term) => this.papers[term] >= leastPapers && (!eligible || eligible.has(term)));
  }
}

function chooseBonus(isPhrase: boolean, isKeyword: boolean): number {
  if (isPhrase) return isKeyword ? BONUS.keyPhrase : BONUS.phrase;
  return isKeyword ? BONUS.keyword : BONUS.word;
}

/** Scores the terms of one cluster at a time against those of all `papers`. */
export class TermScorer {
  private readonly all: TermCounts;
  private readonly own: TermCounts;
  private readonly total: number;

  constructor(
    papers: readonly ClusterPaper[],
    private readonly vocabulary: Vocabulary,
  ) {
    this.all = new TermCounts(vocabulary.size);
    this.own = new TermCounts(vocabulary.size);
    this.total = this.all.addAll(papers) + BLANK_PAPERS;
  }

  /**
   * A cluster's terms that are more common in it than elsewhere, with their scores. Terms that cannot be among the best
   * `count` may be left out. If `eligible` is given, only its terms are scored.
   */
  score(members: readonly ClusterPaper[], count: number, eligible?: ReadonlySet<number>): ScoredTerm[] {
    const { own } = this;
    const size = own.addAll(members);
    const shared = own.list(2, eligible);
    const terms = shared.length >= ENOUGH_TERMS ? shared : own.list(1, eligible);
    const scores = this.computeScores(terms, size);
    const least = terms === shared && terms.length > count ? scores.toSorted()[terms.length - count] : 0;
    const scored = this.describeTerms(terms, scores, least, size);
    own.clear();
    return scored;
  }

  private describeTerms(terms: Int32Array, scores: Float32Array, leastScore: number, size: number): ScoredTerm[] {
    const { own, vocabulary } = this;
    const scored: ScoredTerm[] = [];
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at];
      const score = scores[at];
      if (score <= 0 || score < leastScore) continue;
      const coverage = Math.fround(own.shares[term] / size);
      scored.push({ term, key: vocabulary.getKey(term), papers: own.papers[term], coverage, score });
    }
    return scored;
  }

  /** The scores are rounded to 32 bits, since the last digits of a logarithm may differ between platforms. */
  private computeScores(terms: Int32Array, size: number): Float32Array {
    const { own, all, vocabulary, total } = this;
    const scores = new Float32Array(terms.length);
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at];
      const papers = own.papers[term];
      const ratio = logLikelihoodRatio(own.weights[term], size, all.weights[term] - own.weights[term], total - size);
      const bonus = chooseBonus(vocabulary.hasSeveralWords(term), all.isKeyword[term] === 1);
      if (ratio > 0 && !vocabulary.isBlank(term)) scores[at] = (ratio * bonus * papers) / (papers + FEW_PAPERS);
    }
    return scores;
  }
}
