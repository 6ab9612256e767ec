import { commonest, distinctBy } from "../common/collections.js";
import { compareText, shorten } from "../common/text.js";
import type { Vocabulary } from "../keywords/vocabulary.js";
import { type Scored, scoredTerms, type TermHolder } from "./term-scores.js";

export type Theme = { label: string; terms: string[] };

/** The papers that belong to it most tell a cluster's theme as well as all of them would. */
const SAMPLE = { ofCluster: 150, ofNetwork: 2000 };
/** A term that stands this often inside a longer one is a piece of it: `mesenchymal stem` of `mesenchymal stem cells`. */
const PIECE_SHARE = 0.7;
const CANDIDATES = 60;
const SPELLING_VOTES = 15;
const TERMS = 8;
const LABEL_TERMS = 3;
const LABEL_LENGTH = 64;

function sampleOf(members: readonly TermHolder[], size: number, vocabulary: Vocabulary): TermHolder[] {
  const closest = members.toSorted((a, b) => b.share - a.share || a.paper - b.paper).slice(0, size);
  return distinctBy(closest, ({ paper }) => vocabulary.titleOf(paper));
}

/** What papers share goes before what only one has. */
const bestFirst = (a: Scored, b: Scored): number =>
  +(b.papers > 1) - +(a.papers > 1) || b.score - a.score || compareText(a.key, b.key);

const isInside = (piece: Scored, whole: Scored): boolean =>
  whole.key.length > piece.key.length && whole.key.includes(piece.key) && ` ${whole.key} `.includes(` ${piece.key} `);

/** Best first, leaving out pieces of phrases, and terms that mostly repeat the words of better ones. */
function distinctTerms(ranked: readonly Scored[]): Scored[] {
  const chosen: Scored[] = [];
  const said = new Set<string>();
  for (const next of ranked) {
    if (ranked.some((whole) => whole.papers >= PIECE_SHARE * next.papers && isInside(next, whole))) continue;
    const words = next.key.split(" ");
    if (2 * words.filter((word) => said.has(word)).length > words.length) continue;
    if (chosen.some((other) => isInside(other, next))) continue;
    for (const word of words) said.add(word);
    if (chosen.push(next) === TERMS) break;
  }
  return chosen;
}

function spellingOf(term: number, members: readonly TermHolder[], vocabulary: Vocabulary): string {
  const votes: string[] = [];
  for (const { paper } of members) {
    const { terms, spellings } = vocabulary.ofPaper(paper);
    const at = terms.indexOf(term);
    if (at >= 0 && votes.push(spellings[at]) === SPELLING_VOTES) break;
  }
  return votes.length < 3 ? votes[0] : commonest(votes)[0];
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
  return /^[a-z]+[A-Z]/.test(label) ? label : label.charAt(0).toUpperCase() + label.slice(1);
}

/**
 * Names clusters, given as their papers, by their most distinctive terms. `ownTerms`, if given, holds the only terms
 * that each may be named by. A cluster whose papers have no terms gets an empty label.
 */
export function findThemes(
  clusters: readonly (readonly TermHolder[])[],
  vocabulary: Vocabulary,
  ownTerms?: readonly ReadonlySet<number>[],
): Theme[] {
  const size = Math.max(SAMPLE.ofCluster, Math.floor(SAMPLE.ofNetwork / clusters.length));
  const samples = clusters.map((members) => sampleOf(members, size, vocabulary));
  const isEligible = (term: number, cluster: number): boolean => ownTerms?.[cluster].has(term) ?? true;
  const taken = new Set<string>();
  return Array.from(scoredTerms(samples, vocabulary, isEligible), (scored, cluster) => {
    const best = distinctTerms(scored.sort(bestFirst).slice(0, CANDIDATES));
    const terms = best.map(({ term }) => spellingOf(term, samples[cluster], vocabulary));
    return { label: labelOf(terms, taken), terms };
  });
}
