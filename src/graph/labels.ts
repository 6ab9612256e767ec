/**
 * Names each cluster by the terms that set its papers apart from those of the others: the log-likelihood ratio
 * (Dunning 1993, https://aclanthology.org/J93-1003), as CiteSpace uses it (Chen et al. 2010, doi:10.1002/asi.21309).
 */
import { commonest, sumOf } from "../domain/collections.js";
import { compareText, shorten } from "../domain/text.js";
import type { Vocabulary } from "./vocabulary.js";

/** A paper, and the share of its nodes that are in the cluster. */
export type Member = { paper: number; share: number };
export type Theme = { label: string; terms: string[] };

/** Its papers that belong to it most tell a cluster's theme as well as all of them would. */
const SAMPLE = 500;
/** Imagined papers without any term. With them, a lone cluster is named by its most frequent terms. */
const BLANK_PAPERS = 10;
/** By number of words. A phrase says more than a word. */
const LENGTH_BONUS = [0, 0.5, 1, 1.15, 1.15];
/** A term that stands this often inside a longer one is a piece of it: `mesenchymal stem` of `mesenchymal stem cells`. */
const PIECE_SHARE = 0.7;
const CANDIDATES = 60;
const TERMS = 8;
const LABEL_TERMS = 3;
const LABEL_LENGTH = 56;

type Count = { weight: number; papers: number };
type Candidate = Count & { term: number; key: string; score: number };

const xLogX = (x: number): number => (x > 0 ? x * Math.log(x) : 0);
const entropy = (hits: number, total: number): number => xLogX(total) - xLogX(hits) - xLogX(total - hits);

/** G² for `hits` of `total` here against `otherHits` of `otherTotal` elsewhere; negative where it is rarer here. */
export function logLikelihoodRatio(hits: number, total: number, otherHits: number, otherTotal: number): number {
  const ratio = entropy(hits + otherHits, total + otherTotal) - entropy(hits, total) - entropy(otherHits, otherTotal);
  return 2 * ratio * Math.sign(hits / total - otherHits / otherTotal);
}

function countTerms(members: readonly Member[], vocabulary: Vocabulary): Map<number, Count> {
  const counts = new Map<number, Count>();
  for (const { paper, share } of members) {
    for (const { term, weight } of vocabulary.ofPaper(paper)) {
      const count = counts.get(term);
      if (count) {
        count.weight += share * weight;
        count.papers++;
      } else counts.set(term, { weight: share * weight, papers: 1 });
    }
  }
  return counts;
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

function labelOf([first = "", ...rest]: readonly string[]): string {
  let label = shorten(first, LABEL_LENGTH);
  for (const term of rest.slice(0, LABEL_TERMS - 1)) {
    if (label.length + term.length + 2 > LABEL_LENGTH) break;
    label += `, ${term}`;
  }
  return /^.\S*\p{Lu}/u.test(first) ? label : label.charAt(0).toUpperCase() + label.slice(1);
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
  const samples = clusters.map((members) =>
    members.toSorted((a, b) => b.share - a.share || a.paper - b.paper).slice(0, SAMPLE),
  );
  const sizes = samples.map((members) => sumOf(members, ({ share }) => share));
  const counts = samples.map((members) => countTerms(members, vocabulary));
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
        const bonus = LENGTH_BONUS[Math.min(key.split(" ").length, LENGTH_BONUS.length - 1)];
        return { term, key, weight, papers, score: Math.fround(ratio * bonus) };
      })
      .filter(({ key, score }) => key !== "" && score > 0)
      .sort((a, b) => +(b.papers > 1) - +(a.papers > 1) || b.score - a.score || compareText(a.key, b.key));
    const texts = spellings(distinctTerms(ranked.slice(0, CANDIDATES)), samples[cluster], vocabulary);
    return { label: labelOf(texts), terms: texts };
  });
}
