/** Chooses the label and terms of each cluster from the titles and keywords of its papers. */

import { distinct, distinctBy, sortByFrequency } from "../common/collections.js";
import { GOLDEN_RATIO } from "../common/random.js";
import { takeFirst } from "../common/take-first.js";
import { compareText, shorten } from "../common/text.js";
import { findSpelling, type Vocabulary } from "../keywords/vocabulary.js";
import { type ClusterPaper, type ScoredTerm, TermScorer } from "./term-scores.js";

export type Theme = { label: string; terms: string[] };

/** The papers of a cluster, and the `share` of each (see `ClusterPaper`). */
export type ClusterPapers = { papers: Int32Array; shares: Float64Array };

/**
 * How many papers are sampled to name a cluster: `ofCluster`, or an equal share of `ofNetwork` if that is more. The
 * papers that belong most to a cluster show its theme as well as all of them would.
 */
const SAMPLE = { ofCluster: 150, ofNetwork: 2000 };
/**
 * A term is a fragment if a longer term that contains it has at least this share of its paper count. For example,
 * `mesenchymal stem` is a fragment of `mesenchymal stem cells`.
 */
const FRAGMENT_SHARE = 0.7;
/**
 * The share is higher if the term is common enough for the label and the longer one is not. Otherwise the label would
 * lose the topic altogether.
 */
const RARE_FRAGMENT_SHARE = 0.9;
/** A term can be part of a cluster's label only if at least this share of the cluster's papers have it. */
const LEAST_COVERAGE = 0.2;
/**
 * A term that scores less than this share of the cluster's best score is too common elsewhere to be part of the label,
 * however many papers have it.
 */
const LEAST_SCORE_SHARE = 0.15;
/** A cluster's terms are picked from this many with the best scores. */
const CANDIDATES = 60;
const SPELLING_SAMPLE = 15;
/** How many terms describe a cluster, and how many of them its label has at most. */
export const CLUSTER_TERMS = 8;
export const LABEL_TERMS = 3;
const LABEL_LENGTH = 64;

/**
 * A fixed order that takes papers evenly from the whole library (Fibonacci hashing). Papers are numbered by id, so the
 * first few in their own order would all come from the same publishers.
 */
const scatter = (paper: number): number => Math.imul(paper, GOLDEN_RATIO) >>> 0;

/** The papers with the largest share in the cluster. Papers with the same title count once. */
function samplePapers({ papers, shares }: ClusterPapers, size: number, vocabulary: Vocabulary): ClusterPaper[] {
  const closest = takeFirst(
    papers.length,
    size,
    (a, b) => shares[b] - shares[a] || scatter(papers[a]) - scatter(papers[b]),
  );
  return Array.from(
    distinctBy(closest, (at) => vocabulary.getTitleKey(papers[at])),
    (at) => ({
      paper: vocabulary.getPaperTerms(papers[at]),
      share: shares[at],
    }),
  );
}

/** Sorts terms by score, but puts those found in several papers before those found in only one. */
const bestFirst = (a: ScoredTerm, b: ScoredTerm): number =>
  +(b.papers > 1) - +(a.papers > 1) || b.score - a.score || compareText(a.key, b.key);

const isInside = (fragment: ScoredTerm, whole: ScoredTerm): boolean =>
  whole.key.length > fragment.key.length &&
  whole.key.includes(fragment.key) &&
  ` ${whole.key} `.includes(` ${fragment.key} `);

const isCommon = ({ coverage }: ScoredTerm): boolean => coverage >= LEAST_COVERAGE;

function isFragment(term: ScoredTerm, ranked: readonly ScoredTerm[]): boolean {
  for (let at = 0; at < ranked.length; at++) {
    const whole = ranked[at];
    if (whole.key.length <= term.key.length || !whole.key.includes(term.key)) continue;
    const share = isCommon(term) && !isCommon(whole) ? RARE_FRAGMENT_SHARE : FRAGMENT_SHARE;
    if (whole.papers >= share * term.papers && isInside(term, whole)) return true;
  }
  return false;
}

/** Picks the best terms, skipping fragments of longer phrases and terms that mostly repeat the words of better ones. */
function pickDistinctTerms(ranked: readonly ScoredTerm[]): ScoredTerm[] {
  const chosen: ScoredTerm[] = [];
  const usedWords = new Set<string>();
  for (let at = 0; at < ranked.length; at++) {
    const next = ranked[at];
    const words = next.key.split(" ");
    if (2 * words.filter((word) => usedWords.has(word)).length > words.length) continue;
    if (chosen.some((other) => isInside(other, next)) || isFragment(next, ranked)) continue;
    for (const word of words) usedWords.add(word);
    if (chosen.push(next) === CLUSTER_TERMS) break;
  }
  return chosen;
}

/**
 * Chooses a cluster's terms, and counts how many of the first are fit for its label: both distinctive and found in a
 * good share of its papers. If none is, the cluster has no single topic, and the label lists its widest ones.
 */
function chooseTerms(scored: ScoredTerm[]): { terms: ScoredTerm[]; labelTerms: number } {
  const ranked = scored.sort(bestFirst).slice(0, CANDIDATES);
  const distinctive = ranked.filter(({ score }) => score >= LEAST_SCORE_SHARE * ranked[0].score);
  const common = (distinctive.some(isCommon) ? distinctive : ranked).filter(isCommon);
  const leading = common.length > 0 ? common : distinctive.toSorted((a, b) => b.coverage - a.coverage);
  const terms = pickDistinctTerms(distinct(leading.concat(ranked)));
  const fit = terms.filter((term) => leading.includes(term)).length;
  return { terms, labelTerms: Math.min(fit || 1, LABEL_TERMS) };
}

/** The most common spelling of a term among the first papers that have it. */
function chooseSpelling({ term, papers }: ScoredTerm, members: readonly ClusterPaper[]): string {
  const found: string[] = [];
  let differ = false;
  for (let at = 0; at < members.length && found.length < Math.min(papers, SPELLING_SAMPLE); at++) {
    const spelling = findSpelling(members[at].paper, term);
    if (spelling === undefined) continue;
    found.push(spelling);
    differ ||= spelling !== found[0];
  }
  return differ && found.length > 2 ? sortByFrequency(found)[0] : found[0];
}

/** Joins the first `count` terms, or as many as fit. Adds more terms if a larger cluster already has that label. */
export function composeLabel(terms: readonly string[], count: number, taken: Set<string>): string {
  let label = shorten(terms[0] ?? "", LABEL_LENGTH);
  for (let at = 1; at < terms.length; at++) {
    const term = terms[at];
    const fits = at < count && label.length + term.length + 2 <= LABEL_LENGTH;
    if (!fits && !taken.has(label)) break;
    label += `, ${term}`;
  }
  taken.add(label);
  return /^[a-z]+[A-Z]/.test(label) ? label : label.charAt(0).toUpperCase() + label.slice(1);
}

/**
 * Names each cluster by the terms that best distinguish its papers, among those that many of them have. If
 * `ownTerms` is given, each cluster can be named only by the terms in its own set. A cluster whose papers have no terms
 * gets an empty label.
 */
export function findThemes(
  clusters: readonly ClusterPapers[],
  vocabulary: Vocabulary,
  ownTerms?: readonly ReadonlySet<number>[],
): Theme[] {
  const size = Math.max(SAMPLE.ofCluster, Math.floor(SAMPLE.ofNetwork / clusters.length));
  const samples = clusters.map((members) => samplePapers(members, size, vocabulary));
  const scorer = new TermScorer(samples.flat(), vocabulary);
  const taken = new Set<string>();
  return samples.map((sample, cluster) => {
    const { terms: best, labelTerms } = chooseTerms(scorer.score(sample, CANDIDATES, ownTerms?.[cluster]));
    const terms = best.map((term) => chooseSpelling(term, sample));
    return { label: composeLabel(terms, labelTerms, taken), terms };
  });
}
