/**
 * Scores terms by how well they set a cluster's papers apart from those of the others: the log-likelihood ratio
 * (Dunning 1993, https://aclanthology.org/J93-1003), as CiteSpace uses it (Chen et al. 2010, doi:10.1002/asi.21309).
 */
import { sumOf } from "../common/collections.js";
import type { Vocabulary } from "../keywords/vocabulary.js";

/** A paper, and the share of its nodes that are in the cluster. */
export type TermHolder = { paper: number; share: number };

export type Scored = { term: number; key: string; papers: number; score: number };

/** Imagined papers without any term. With them, a lone cluster is named by its most frequent terms. */
const BLANK_PAPERS = 10;
/** A keyword says less than a title does, and less still as one of a dozen machine tags: they divide this weight. */
const KEYWORDS_WEIGHT = 5;
const MOST_KEYWORD_WEIGHT = 0.8;
/** A phrase says more than a word, and what some paper has as a keyword is a term, not a chance run of words. */
const BONUS = { word: 0.3, keyword: 0.5, phrase: 0.8, keyPhrase: 1.2 };
/** A term of this many papers counts half: the ratio alone would favour the rare. */
const FEW_PAPERS = 3;
/** With this many terms that papers share, those of a single paper are not needed. */
const ENOUGH_TERMS = 30;

const xLogX = (x: number): number => (x > 0 ? x * Math.log(x) : 0);
const entropy = (hits: number, total: number): number => xLogX(total) - xLogX(hits) - xLogX(total - hits);

/** G² for `hits` of `total` here against `otherHits` of `otherTotal` elsewhere; negative where it is rarer here. */
export function logLikelihoodRatio(hits: number, total: number, otherHits: number, otherTotal: number): number {
  const ratio = entropy(hits + otherHits, total + otherTotal) - entropy(hits, total) - entropy(otherHits, otherTotal);
  return 2 * ratio * Math.sign(hits / total - otherHits / otherTotal);
}

/** The terms of some papers. */
class Counts {
  readonly weights: Float64Array;
  readonly papers: Int32Array;
  readonly met: number[] = [];

  constructor(private readonly vocabulary: Vocabulary) {
    this.weights = new Float64Array(vocabulary.keys.length);
    this.papers = new Int32Array(vocabulary.keys.length);
  }

  add({ paper, share }: TermHolder): void {
    const { terms, inTitle, keywords } = this.vocabulary.ofPaper(paper);
    const keywordShare = share * Math.min(MOST_KEYWORD_WEIGHT, KEYWORDS_WEIGHT / keywords.length);
    for (let at = 0; at < terms.length; at++) {
      if (this.papers[terms[at]]++ === 0) this.met.push(terms[at]);
      this.weights[terms[at]] += at < inTitle ? share : keywordShare;
    }
  }

  clear(): void {
    for (const term of this.met.splice(0)) this.weights[term] = this.papers[term] = 0;
  }
}

function bonusOf(key: string, isKeyword: boolean): number {
  if (key.includes(" ")) return isKeyword ? BONUS.keyPhrase : BONUS.phrase;
  return isKeyword ? BONUS.keyword : BONUS.word;
}

/** For each cluster in turn, the eligible terms that are commoner in it than elsewhere. */
export function* scoredTerms(
  clusters: readonly (readonly TermHolder[])[],
  vocabulary: Vocabulary,
  isEligible: (term: number, cluster: number) => boolean,
): Generator<Scored[]> {
  const everyone = clusters.flat();
  const keywords = new Set<number>();
  for (const { paper } of everyone) for (const term of vocabulary.ofPaper(paper).keywords) keywords.add(term);
  const [all, own] = [new Counts(vocabulary), new Counts(vocabulary)];
  for (const member of everyone) all.add(member);
  const total = sumOf(everyone, ({ share }) => share) + BLANK_PAPERS;

  for (const [cluster, members] of clusters.entries()) {
    for (const member of members) own.add(member);
    const size = sumOf(members, ({ share }) => share);
    const eligible = own.met.filter((term) => isEligible(term, cluster));
    const shared = eligible.filter((term) => own.papers[term] > 1);
    const scored = (shared.length >= ENOUGH_TERMS ? shared : eligible).map((term) => {
      const [key, papers, weight] = [vocabulary.keys[term], own.papers[term], own.weights[term]];
      const ratio = logLikelihoodRatio(weight, size, all.weights[term] - weight, total - size);
      // Rounded, since the last digits of a logarithm may differ between platforms.
      const score = Math.fround((ratio * bonusOf(key, keywords.has(term)) * papers) / (papers + FEW_PAPERS));
      return { term, key, papers, score };
    });
    own.clear();
    yield scored.filter(({ key, score }) => key !== "" && score > 0);
  }
}
