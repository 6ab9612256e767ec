/**
 * Names each cluster by the terms that set its papers apart from those of the others: the log-likelihood ratio
 * (Dunning 1993, https://aclanthology.org/J93-1003), as CiteSpace uses it (Chen et al. 2010, doi:10.1002/asi.21309).
 */
import { commonest, distinctBy, sumOf } from "../domain/collections.js";
import { compareText, shorten } from "../domain/text.js";
import type { Vocabulary } from "./vocabulary.js";

/** A paper, and the share of its nodes that are in the cluster. */
export type Member = { paper: number; share: number };
export type Theme = { label: string; terms: string[] };

/** Its papers that belong to it most tell a cluster's theme as well as all of them would. */
const SAMPLE = 500;
/** Imagined papers without any term. With them, a lone cluster is named by its most frequent terms. */
const BLANK_PAPERS = 10;
/** A keyword says less than a title does, and less still as one of a dozen machine tags: they divide this weight. */
const KEYWORDS_WEIGHT = 5;
const MOST_KEYWORD_WEIGHT = 0.8;
/** A phrase says more than a word, and what some paper has as a keyword is surely a term and not a chance run of words. */
const BONUS = { word: 0.3, keyword: 0.5, phrase: 0.8, keyPhrase: 1.2 };
/** A term of this many papers counts half: the ratio alone would favour the rare. */
const FEW_PAPERS = 3;
/** A term that stands this often inside a longer one is a piece of it: `mesenchymal stem` of `mesenchymal stem cells`. */
const PIECE_SHARE = 0.7;
const CANDIDATES = 60;
const TERMS = 8;
const LABEL_TERMS = 3;
const LABEL_LENGTH = 64;

type Count = { weight: number; papers: number };
type Candidate = Count & { term: number; key: string; score: number };

const xLogX = (x: number): number => (x > 0 ? x * Math.log(x) : 0);
const entropy = (hits: number, total: number): number => xLogX(total) - xLogX(hits) - xLogX(total - hits);

/** G² for `hits` of `total` here against `otherHits` of `otherTotal` elsewhere; negative where it is rarer here. */
export function logLikelihoodRatio(hits: number, total: number, otherHits: number, otherTotal: number): number {
  const ratio = entropy(hits + otherHits, total + otherTotal) - entropy(hits, total) - entropy(otherHits, otherTotal);
  return 2 * ratio * Math.sign(hits / total - otherHits / otherTotal);
}

function countTerms(members: readonly Member[], vocabulary: Vocabulary, keywords: Set<number>): Map<number, Count> {
  const counts = new Map<number, Count>();
  for (const { paper, share } of members) {
    const uses = vocabulary.ofPaper(paper);
    const keywordWeight = Math.min(MOST_KEYWORD_WEIGHT, KEYWORDS_WEIGHT / sumOf(uses, (use) => +use.isKeyword));
    for (const { term, inTitle, isKeyword } of uses) {
      const weight = inTitle ? share : share * keywordWeight;
      const count = counts.get(term);
      if (count) {
        count.weight += weight;
        count.papers++;
      } else counts.set(term, { weight, papers: 1 });
      if (isKeyword) keywords.add(term);
    }
  }
  return counts;
}

function bonusOf(key: string, isKeyword: boolean): number {
  if (key.includes(" ")) return isKeyword ? BONUS.keyPhrase : BONUS.phrase;
  return isKeyword ? BONUS.keyword : BONUS.word;
}

const isInside = (piece: Candidate, whole: Candidate): boolean => ` ${whole.key} `.includes(` ${piece.key} `);

/** Best first, leaving out pieces of phrases, and terms that mostly repeat the words of better ones. */
function distinctTerms(ranked: readonly Candidate[]): Candidate[] {
  const chosen: Candidate[] = [];
  const said = new Set<string>();
  for (const next of ranked) {
    const words = next.key.split(" ");
    if (2 * words.filter((word) => said.has(word)).length > words.length) continue;
    if (chosen.some((other) => isInside(other, next))) continue;
    const isPiece = (whole: Candidate): boolean =>
      whole.papers >= PIECE_SHARE * next.papers && whole.key.length > next.key.length && isInside(next, whole);
    if (ranked.some(isPiece)) continue;
    for (const word of words) said.add(word);
    if (chosen.push(next) === TERMS) break;
  }
  return chosen;
}

function spellings(chosen: readonly Candidate[], members: readonly Member[], vocabulary: Vocabulary): string[] {
  const texts = new Map(chosen.map(({ term }): [number, string[]] => [term, []]));
  for (const { paper } of members) for (const { term, text } of vocabulary.ofPaper(paper)) texts.get(term)?.push(text);
  return [...texts.values()].map((met) => commonest(met)[0]);
}

/** As many of the best terms as fit; more, if a larger cluster has taken that label. */
function labelOf([first = "", ...rest]: readonly string[], taken: Set<string>): string {
  let label = shorten(first, LABEL_LENGTH);
  for (const [at, term] of rest.entries()) {
    const fits = at + 1 < LABEL_TERMS && label.length + term.length + 2 <= LABEL_LENGTH;
    if (!fits && !taken.has(label)) break;
    label += `, ${term}`;
  }
  taken.add(label);
  return /^\p{Ll}+\p{Lu}/u.test(label) ? label : label.charAt(0).toUpperCase() + label.slice(1);
}

function sampleOf(members: readonly Member[], vocabulary: Vocabulary): Member[] {
  const closest = members.toSorted((a, b) => b.share - a.share || a.paper - b.paper).slice(0, SAMPLE);
  return distinctBy(closest, ({ paper }) => vocabulary.titleOf(paper));
}

/**
 * `clusters` holds each cluster's papers; `ownTerms`, if given, the only terms that each may be named by.
 * A cluster whose papers have no terms gets an empty label.
 */
export function themesOf(
  clusters: readonly (readonly Member[])[],
  vocabulary: Vocabulary,
  ownTerms?: readonly ReadonlySet<number>[],
): Theme[] {
  const samples = clusters.map((members) => sampleOf(members, vocabulary));
  const keywords = new Set<number>();
  const labels = new Set<string>();
  const sizes = samples.map((members) => sumOf(members, ({ share }) => share));
  const counts = samples.map((members) => countTerms(members, vocabulary, keywords));
  const allPapers = sumOf(sizes, (size) => size) + BLANK_PAPERS;
  const everywhere = new Float64Array(vocabulary.keys.length);
  for (const terms of counts) for (const [term, { weight }] of terms) everywhere[term] += weight;

  return counts.map((terms, cluster) => {
    const size = sizes[cluster];
    const eligible = [...terms].filter(([term]) => ownTerms?.[cluster].has(term) ?? true);
    const shared = eligible.filter(([, { papers }]) => papers > 1);
    const ranked = (shared.length >= CANDIDATES ? shared : eligible)
      .map(([term, { weight, papers }]): Candidate => {
        const key = vocabulary.keys[term];
        const ratio = logLikelihoodRatio(weight, size, everywhere[term] - weight, allPapers - size);
        const bonus = (bonusOf(key, keywords.has(term)) * papers) / (papers + FEW_PAPERS);
        return { term, key, weight, papers, score: Math.fround(ratio * bonus) };
      })
      .filter(({ key, score }) => key !== "" && score > 0)
      .sort((a, b) => +(b.papers > 1) - +(a.papers > 1) || b.score - a.score || compareText(a.key, b.key));
    const texts = spellings(distinctTerms(ranked.slice(0, CANDIDATES)), samples[cluster], vocabulary);
    return { label: labelOf(texts, labels), terms: texts };
  });
}
