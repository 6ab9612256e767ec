import { distinctBy } from "../common/collections.js";
import { positionsOf, type SparseRows, sequence } from "../common/sparse-rows.js";
import { counted, grouped } from "../common/text.js";
import { EMPHASIS, emphasisOf, termsIn, wordOf } from "../keywords/terms.js";
import { workOf } from "./citation-links.js";
import type { Relevance, RelevanceInput } from "./relevance.js";

/** The counts behind one paper's scent. */
export type Evidence = {
  citesAnchors: number;
  citedByAnchors: number;
  /** The anchor with which it shares most references. */
  coupled?: { anchor: number; references: number };
  /** Papers that cite both it and an anchor. */
  citedAlongside: number;
  /** Papers that it cites or is cited by, not anchors themselves, that are at least half as close as the closest. */
  closeNeighbours: number;
  /** How many of its words set the anchors apart, and the most telling of those in its title. */
  words: number;
  titleWords: string[];
  discounted: boolean;
};

const TITLE_WORDS_SHOWN = 3;

/** For each work, the anchors that cite it. */
function anchorsCiting({ isAnchor, citations }: RelevanceInput): SparseRows {
  const byAnchor = sequence(citations.citing.length).filter((at) => isAnchor[citations.citing[at]]);
  const { start, items } = positionsOf(
    byAnchor.map((at) => citations.cited[at]),
    citations.works,
  );
  return { start, items: items.map((at) => citations.citing[byAnchor[at]]) };
}

function countOf(terms: Uint32Array, holds: (term: number) => boolean): number {
  let count = 0;
  for (let at = 0; at < terms.length; at++) if (holds(terms[at])) count++;
  return count;
}

/** The store keeps only hashes, so the words are found again in the title. */
function tellingWords(title: string, terms: Uint32Array, worth: (term: number) => number): string[] {
  const worths = new Map<number, number>();
  for (let at = 0; at < terms.length && emphasisOf(terms[at]) === EMPHASIS.inTitle; at++)
    worths.set(wordOf(terms[at]), worth(terms[at]));
  const words = (title.toLowerCase().match(/\p{L}[\p{L}\p{M}\p{N}]*/gu) ?? []).flatMap((word) => {
    const hashes = termsIn(word);
    const value = hashes.length === 1 ? worths.get(wordOf(hashes[0])) : 0;
    return value ? { word, hash: hashes[0], value } : [];
  });
  return distinctBy(words, ({ hash }) => hash)
    .sort((a, b) => b.value - a.value)
    .slice(0, TITLE_WORDS_SHOWN)
    .map(({ word }) => word);
}

/** Gathers evidence one paper at a time, since most calls show only a few. Of two anchors that tie, the earlier is named. */
export function evidenceFinder(input: RelevanceInput, scent: Relevance): (paper: number, title: string) => Evidence {
  const { isAnchor, terms } = input;
  const { links, words, passed } = scent;
  const anchorsOf = anchorsCiting(input);

  const anchorsCited = new Int32Array(isAnchor.length);
  const { citing, cited } = input.citations;
  for (let at = 0; at < cited.length; at++) {
    if (cited[at] < isAnchor.length && cited[at] !== citing[at]) anchorsCited[citing[at]] += isAnchor[cited[at]];
  }
  const closest = passed.reduce((most, value) => Math.max(most, value), 0);
  const isClose = (work: number): boolean =>
    work < passed.length && !isAnchor[work] && passed[work] > 0 && passed[work] >= closest / 2;
  const shared = new Int32Array(isAnchor.length);

  function mostCoupled(paper: number): Evidence["coupled"] {
    const touched: number[] = [];
    for (const term of links.references(paper)) {
      for (let at = anchorsOf.start[workOf(term)]; at < anchorsOf.start[workOf(term) + 1]; at++) {
        const anchor = anchorsOf.items[at];
        if (anchor !== paper && shared[anchor]++ === 0) touched.push(anchor);
      }
    }
    let best: Evidence["coupled"];
    for (const anchor of touched) {
      const references = shared[anchor];
      shared[anchor] = 0;
      if (!best || (references - best.references || best.anchor - anchor) > 0) {
        best = { anchor, references };
      }
    }
    return best;
  }

  return (paper, title) => {
    const worth = (term: number): number => words.worth(term, paper);

    return {
      citesAnchors: anchorsCited[paper],
      citedByAnchors: countOf(links.citers(paper), (term) => isAnchor[workOf(term)] === 1),
      coupled: mostCoupled(paper),
      citedAlongside: countOf(links.citers(paper), (term) => anchorsCited[workOf(term)] > isAnchor[paper]),
      closeNeighbours: new Set(links.all[paper].subarray(1).filter((term) => isClose(workOf(term)))).size,
      words: countOf(terms[paper], (term) => worth(term) > 0),
      titleWords: tellingWords(title, terms[paper], worth),
      discounted: scent.discounted(paper),
    };
  };
}

/** `noun` is what an anchor is called (`accepted paper`, `seed`), and `nameOf` cites one (`Dask 2009`). */
export function inWords(evidence: Evidence, noun: string, nameOf: (anchor: number) => string): string {
  const { citesAnchors, citedByAnchors, coupled, citedAlongside, closeNeighbours, words, titleWords } = evidence;
  const direct = [
    citesAnchors > 0 && `cites ${counted(citesAnchors, noun)}`,
    citedByAnchors > 0 && `cited by ${counted(citedByAnchors, noun)}`,
  ].filter(Boolean);
  const examples = titleWords.length > 0 ? ` (${titleWords.join(", ")})` : "";
  const clauses = [
    ...direct,
    coupled && `shares ${counted(coupled.references, "reference")} with ${nameOf(coupled.anchor)}`,
    citedAlongside > 0 && `cited alongside ${noun}s by ${counted(citedAlongside, "paper")}`,
    direct.length === 0 &&
      closeNeighbours > 0 &&
      `linked to ${counted(closeNeighbours, "paper")} close to the ${noun}s`,
    words > 0 && `has ${grouped(words)} of the ${noun}s' typical words${examples}`,
  ].filter(Boolean);
  if (clauses.length === 0) return `no citation, reference or typical word in common with the ${noun}s`;
  return [...clauses, ...(evidence.discounted ? ["counts less as a review"] : [])].join("; ");
}
