// Explains a paper's relevance score in words, for the `why` field. "Relevant" here means known to be relevant: the
// accepted papers, or the seeds while none is accepted.

import { sequence } from "../common/sparse-rows.js";
import { formatCount, formatNumber } from "../common/text.js";
import { createSpeller } from "../keywords/terms.js";
import { decodeWork } from "./citation-links.js";
import { type Coupled, createCoupledFinder } from "./most-coupled.js";
import type { Relevance, RelevanceInput } from "./relevance.js";

/** The counts that explain one paper's relevance score. */
export type RelevanceEvidence = {
  citesRelevant: number;
  citedByRelevant: number;
  /** The relevant paper with which this paper shares the most references. */
  coupled?: Coupled;
  /** How many papers cite both this paper and a relevant one. */
  citedAlongside: number;
  /**
   * How many papers that it cites or is cited by have at least half the highest similarity. Relevant papers are not
   * counted.
   */
  closeNeighbours: number;
  /** How many of its words are typical of the relevant papers. */
  words: number;
  /** The words of its text that raise its score most. */
  wordsFor: string[];
  /** The words of its text that lower its score most. */
  wordsAgainst: string[];
  /** How many rejected papers it cites or is cited by. */
  rejectedNeighbours: number;
  isDiscounted: boolean;
};

const WORDS_SHOWN = 3;

function countTerms(terms: Uint32Array, predicate: (term: number) => boolean): number {
  let count = 0;
  for (let at = 0; at < terms.length; at++) if (predicate(terms[at])) count++;
  return count;
}

type WeighedWord = { word: string; weight: number };

/** Adds a term to the few heaviest words, if it is heavy enough and in the text. The earlier of two equals stays ahead. */
function offerWord(
  heaviest: WeighedWord[],
  term: number,
  weight: number,
  spell: (term: number) => string | undefined,
): void {
  if (heaviest.length === WORDS_SHOWN && weight <= heaviest[WORDS_SHOWN - 1].weight) return;
  const word = spell(term);
  if (word === undefined) return;
  let place = Math.min(heaviest.length, WORDS_SHOWN - 1);
  for (; place > 0 && heaviest[place - 1].weight < weight; place--) heaviest[place] = heaviest[place - 1];
  heaviest[place] = { word, weight };
}

function weighWords(
  text: string,
  terms: Uint32Array,
  weigh: (term: number) => number,
): Pick<RelevanceEvidence, "words" | "wordsFor" | "wordsAgainst"> {
  const spell = createSpeller(text);
  const [raising, lowering]: WeighedWord[][] = [[], []];
  let words = 0;
  for (let at = 0; at < terms.length; at++) {
    // A signed term is a small integer, which is passed to a function without being boxed.
    const term = terms[at] | 0;
    const weight = weigh(term);
    if (weight > 0) {
      words++;
      offerWord(raising, term, weight, spell);
    } else if (weight < 0) offerWord(lowering, term, -weight, spell);
  }
  return { words, wordsFor: raising.map(({ word }) => word), wordsAgainst: lowering.map(({ word }) => word) };
}

/** Collects the evidence for one paper at a time, since most commands show only a few papers. */
export type EvidenceFinder = {
  findMostCoupled(paper: number): Coupled | undefined;
  findEvidence(paper: number, text: string): RelevanceEvidence;
};

export function createEvidenceFinder(input: RelevanceInput, relevance: Relevance): EvidenceFinder {
  const { isKnownRelevant, isRejected, terms } = input;
  const { links, weighWord, neighbourValues } = relevance;
  const relevantPapers = sequence(terms.length).filter((paper) => isKnownRelevant[paper]);
  const findMostCoupled = createCoupledFinder(relevantPapers, links, input.citations.works);

  const relevantCited = new Int32Array(terms.length);
  for (const paper of relevantPapers) for (const term of links.citers(paper)) relevantCited[decodeWork(term)]++;
  const highest = neighbourValues.reduce((most, value) => Math.max(most, value), 0);
  const isClose = (work: number): boolean =>
    work < neighbourValues.length &&
    !isKnownRelevant[work] &&
    neighbourValues[work] > 0 &&
    neighbourValues[work] >= highest / 2;
  const isRejectedPaper = (work: number): boolean => work < isRejected.length && isRejected[work] === 1;

  /** A paper that both cites and is cited by this one counts once. */
  function countNeighbours(linked: Uint32Array, isCounted: (work: number) => boolean): number {
    let counted: Set<number> | undefined;
    for (let at = 1; at < linked.length; at++) {
      if (!isCounted(decodeWork(linked[at]))) continue;
      counted ??= new Set();
      counted.add(linked[at]);
    }
    return counted?.size ?? 0;
  }

  function findEvidence(paper: number, text: string): RelevanceEvidence {
    const [linked, citers] = [links.all.at(paper), links.citers(paper)];
    const { words, wordsFor, wordsAgainst } = weighWords(text, terms.at(paper), (term) => weighWord(term, paper));
    return {
      citesRelevant: relevantCited[paper],
      citedByRelevant: countTerms(citers, (term) => isKnownRelevant[decodeWork(term)] === 1),
      coupled: findMostCoupled(paper),
      citedAlongside: countTerms(citers, (term) => relevantCited[decodeWork(term)] > isKnownRelevant[paper]),
      closeNeighbours: countNeighbours(linked, isClose),
      rejectedNeighbours: countNeighbours(linked, isRejectedPaper),
      words,
      wordsFor,
      wordsAgainst,
      isDiscounted: relevance.isDiscounted(paper),
    };
  }

  return { findMostCoupled, findEvidence };
}

/**
 * Writes the evidence as text. `noun` is the term for a relevant paper (`accepted paper` or `seed`), and
 * `formatCitation` names one (`Dask 2009`).
 */
export function describeEvidence(
  evidence: RelevanceEvidence,
  noun: string,
  formatCitation: (relevantPaper: number) => string,
): string {
  const { citesRelevant, citedByRelevant, coupled, citedAlongside, closeNeighbours, words, wordsFor } = evidence;
  const { wordsAgainst, rejectedNeighbours, isDiscounted } = evidence;
  const direct = [
    citesRelevant > 0 && `cites ${formatCount(citesRelevant, noun)}`,
    citedByRelevant > 0 && `cited by ${formatCount(citedByRelevant, noun)}`,
  ].filter(Boolean);
  const examples = wordsFor.length > 0 ? ` (${wordsFor.join(", ")})` : "";
  const clauses = [
    ...direct,
    coupled && `shares ${formatCount(coupled.references, "reference")} with ${formatCitation(coupled.relevantPaper)}`,
    citedAlongside > 0 && `cited alongside ${noun}s by ${formatCount(citedAlongside, "paper")}`,
    direct.length === 0 &&
      closeNeighbours > 0 &&
      `linked to ${formatCount(closeNeighbours, "paper")} close to the ${noun}s`,
    words > 0 && `has ${formatNumber(words)} of the ${noun}s' typical words${examples}`,
  ].filter(Boolean);
  return [
    clauses.join("; ") || `no citation, reference or typical word in common with the ${noun}s`,
    rejectedNeighbours > 0 && `linked to ${formatCount(rejectedNeighbours, "rejected paper")}`,
    wordsAgainst.length > 0 && `has words typical of the rejected papers (${wordsAgainst.join(", ")})`,
    isDiscounted && clauses.length > 0 && "counts less as a review",
  ]
    .filter(Boolean)
    .join("; ");
}
