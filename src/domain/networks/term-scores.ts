/**
 * Scores terms by how well they distinguish a cluster's papers from those of the other clusters. The score is based on
 * the log-likelihood ratio (Dunning 1993, https://aclanthology.org/J93-1003), as in CiteSpace (Chen et al. 2010,
 * doi:10.1002/asi.21309).
 */
import { sumBy } from "../common/collections.js";
import type { Vocabulary } from "../keywords/vocabulary.js";

/** A paper of a cluster. `share` is the fraction of the paper's nodes (its authors, say) that are in the cluster. */
export type ClusterPaper = { paper: number; share: number };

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
  readonly seen: number[] = [];

  constructor(private readonly vocabulary: Vocabulary) {
    this.weights = new Float64Array(vocabulary.keys.length);
    this.papers = new Int32Array(vocabulary.keys.length);
    this.shares = new Float64Array(vocabulary.keys.length);
  }

  add({ paper, share }: ClusterPaper): void {
    const { terms, inTitle, keywords } = this.vocabulary.getPaperTerms(paper);
    const keywordShare = share * Math.min(MAX_KEYWORD_WEIGHT, KEYWORDS_WEIGHT / keywords.length);
    for (let at = 0; at < terms.length; at++) {
      if (this.papers[terms[at]]++ === 0) this.seen.push(terms[at]);
      this.weights[terms[at]] += at < inTitle ? share : keywordShare;
      this.shares[terms[at]] += share;
    }
  }

  clear(): void {
    for (const term of this.seen.splice(0)) this.weights[term] = this.papers[term] = this.shares[term] = 0;
  }
}

function chooseBonus(key: string, isKeyword: boolean): number {
  if (key.includes(" ")) return isKeyword ? BONUS.keyPhrase : BONUS.phrase;
  return isKeyword ? BONUS.keyword : BONUS.word;
}

/** Yields, for each cluster, its eligible terms that are more common in it than elsewhere, with their scores. */
export function* scoreTerms(
  clusters: readonly (readonly ClusterPaper[])[],
  vocabulary: Vocabulary,
  isEligible: (term: number, cluster: number) => boolean,
): Generator<ScoredTerm[]> {
  const allPapers = clusters.flat();
  const keywords = new Set<number>();
  for (const { paper } of allPapers) for (const term of vocabulary.getPaperTerms(paper).keywords) keywords.add(term);
  const [all, own] = [new TermCounts(vocabulary), new TermCounts(vocabulary)];
  for (const member of allPapers) all.add(member);
  const total = sumBy(allPapers, ({ share }) => share) + BLANK_PAPERS;

  for (const [cluster, members] of clusters.entries()) {
    for (const member of members) own.add(member);
    const size = sumBy(members, ({ share }) => share);
    const eligible = own.seen.filter((term) => isEligible(term, cluster));
    const shared = eligible.filter((term) => own.papers[term] > 1);
    const scored = (shared.length >= ENOUGH_TERMS ? shared : eligible).map((term) => {
      const [key, papers, weight] = [vocabulary.keys[term], own.papers[term], own.weights[term]];
      const ratio = logLikelihoodRatio(weight, size, all.weights[term] - weight, total - size);
      // Rounded, since the last digits of a logarithm may differ between platforms.
      const score = Math.fround((ratio * chooseBonus(key, keywords.has(term)) * papers) / (papers + FEW_PAPERS));
      return { term, key, papers, coverage: Math.fround(own.shares[term] / size), score };
    });
    own.clear();
    yield scored.filter(({ key, score }) => key !== "" && score > 0);
  }
}
