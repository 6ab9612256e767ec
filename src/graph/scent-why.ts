import { distinctBy } from "../domain/collections.js";
import { termsIn, wordOf } from "../domain/terms.js";
import { counted, grouped } from "../domain/text.js";
import { type Lists, listAt, positionsOf, sequence } from "./lists.js";
import type { Scent, ScentInput } from "./scent.js";
import { workOf } from "./scent-links.js";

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
function anchorsCiting({ isAnchor, citations }: ScentInput): Lists {
  const byAnchor = sequence(citations.citing.length).filter((at) => isAnchor[citations.citing[at]]);
  const { start, items } = positionsOf(
    byAnchor.map((at) => citations.cited[at]),
    citations.works,
  );
  return { start, items: items.map((at) => citations.citing[byAnchor[at]]) };
}

function tellingWords(title: string, worth: (term: number) => number): string[] {
  const words = (title.toLowerCase().match(/\p{L}[\p{L}\p{M}\p{N}]*/gu) ?? [])
    .map((word) => ({ word, terms: termsIn(word) }))
    .filter(({ terms }) => terms.length === 1 && worth(terms[0]) > 0)
    .sort((a, b) => worth(b.terms[0]) - worth(a.terms[0]));
  return distinctBy(words, ({ terms }) => wordOf(terms[0]))
    .slice(0, TITLE_WORDS_SHOWN)
    .map(({ word }) => word);
}

/** Gathers evidence one paper at a time, since most calls show only a few. Of two anchors that tie, the earlier is named. */
export function evidenceFinder(input: ScentInput, scent: Scent): (paper: number, title: string) => Evidence {
  const { isAnchor, terms } = input;
  const { links, words, passed } = scent;
  const anchorsOf = anchorsCiting(input);
  const anchorsAmong = (linked: Uint32Array): number =>
    linked.reduce((sum, term) => sum + (isAnchor[workOf(term)] ?? 0), 0);
  const anchorsCited = new Int32Array(isAnchor.length);
  const { citing, cited } = input.citations;
  for (let at = 0; at < cited.length; at++) {
    if (cited[at] < isAnchor.length && cited[at] !== citing[at]) anchorsCited[citing[at]] += isAnchor[cited[at]];
  }
  const closest = passed.reduce((most, value) => Math.max(most, value), 0);
  const isClose = (work: number): boolean => !isAnchor[work] && passed[work] > 0 && passed[work] >= closest / 2;
  const shared = new Int32Array(isAnchor.length);

  function mostCoupled(paper: number): Evidence["coupled"] {
    const touched: number[] = [];
    for (const term of links.references(paper)) {
      for (const anchor of listAt(anchorsOf, workOf(term))) {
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
    const telling = new Map(Array.from(terms[paper], (term) => [wordOf(term), worth(term)]));
    return {
      citesAnchors: anchorsCited[paper],
      citedByAnchors: anchorsAmong(links.citers(paper)),
      coupled: mostCoupled(paper),
      citedAlongside: links.citers(paper).filter((term) => anchorsCited[workOf(term)] > isAnchor[paper]).length,
      closeNeighbours: new Set(links.all[paper].subarray(1).map(workOf).filter(isClose)).size,
      words: [...telling.values()].filter((value) => value > 0).length,
      titleWords: tellingWords(title, (term) => telling.get(wordOf(term)) ?? 0),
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
