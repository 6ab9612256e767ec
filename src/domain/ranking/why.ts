// Explains a paper's relevance score in words, for the `why` field. "Relevant" here means known to be relevant: the
// accepted papers, or the seeds while none is accepted.

import { computeRowStarts, renumber, type SparseRows, sequence, transpose } from "../common/sparse-rows.js";
import { formatCount, formatNumber } from "../common/text.js";
import { spellTerms } from "../keywords/terms.js";
import { type CitationLinks, decodeWork } from "./citation-links.js";
import type { Relevance, RelevanceInput } from "./relevance.js";

/** The counts that explain one paper's relevance score. */
export type RelevanceEvidence = {
  citesRelevant: number;
  citedByRelevant: number;
  /** The relevant paper with which this paper shares the most references. */
  coupled?: { relevantPaper: number; references: number };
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

/** For each work, the relevant papers that cite it. */
function indexRelevantCiters(relevantPapers: Int32Array, links: CitationLinks, works: number): SparseRows {
  const start = computeRowStarts(relevantPapers.map((paper) => links.referenceCounts[paper]));
  const items = new Int32Array(start[relevantPapers.length]);
  for (const [row, paper] of relevantPapers.entries()) items.set(links.references(paper).map(decodeWork), start[row]);
  const citers = transpose({ start, items }, works);
  renumber(citers.items, relevantPapers);
  return citers;
}

function countTerms(terms: Uint32Array, predicate: (term: number) => boolean): number {
  let count = 0;
  for (let at = 0; at < terms.length; at++) if (predicate(terms[at])) count++;
  return count;
}

/** The words of `text` with the highest positive weight. Only hashes of words are stored, so they are looked up in it. */
function findHeaviestWords(text: string, terms: Uint32Array, weigh: (term: number) => number): string[] {
  const heavy: { term: number; weight: number }[] = [];
  for (const term of terms) if (weigh(term) > 0) heavy.push({ term, weight: weigh(term) });
  if (heavy.length === 0) return [];
  const heaviestFirst = heavy.sort((a, b) => b.weight - a.weight).map(({ term }) => term);
  return spellTerms(heaviestFirst, text, WORDS_SHOWN);
}

/**
 * Returns a function that collects the evidence for one paper, since most commands show only a few papers. If two
 * relevant papers share equally many references with it, the earlier one is named.
 */
export function createEvidenceFinder(
  input: RelevanceInput,
  relevance: Relevance,
): (paper: number, text: string) => RelevanceEvidence {
  const { isKnownRelevant, isRejected, terms } = input;
  const { links, weighWord, neighbourValues } = relevance;
  const relevantPapers = sequence(terms.length).filter((paper) => isKnownRelevant[paper]);
  const relevantCiters = indexRelevantCiters(relevantPapers, links, input.citations.works);

  const relevantCited = new Int32Array(terms.length);
  for (const paper of relevantPapers) for (const term of links.citers(paper)) relevantCited[decodeWork(term)]++;
  const highest = neighbourValues.reduce((most, value) => Math.max(most, value), 0);
  const isClose = (work: number): boolean =>
    work < neighbourValues.length &&
    !isKnownRelevant[work] &&
    neighbourValues[work] > 0 &&
    neighbourValues[work] >= highest / 2;
  const shared = new Int32Array(isKnownRelevant.length);

  function findMostCoupled(paper: number): RelevanceEvidence["coupled"] {
    const coupledPapers: number[] = [];
    for (const term of links.references(paper)) {
      for (let at = relevantCiters.start[decodeWork(term)]; at < relevantCiters.start[decodeWork(term) + 1]; at++) {
        const relevantPaper = relevantCiters.items[at];
        if (relevantPaper !== paper && shared[relevantPaper]++ === 0) coupledPapers.push(relevantPaper);
      }
    }
    let best: RelevanceEvidence["coupled"];
    for (const relevantPaper of coupledPapers) {
      const references = shared[relevantPaper];
      shared[relevantPaper] = 0;
      if (!best || (references - best.references || best.relevantPaper - relevantPaper) > 0) {
        best = { relevantPaper, references };
      }
    }
    return best;
  }

  const countNeighbours = (paper: number, isCounted: (work: number) => unknown): number =>
    new Set(
      links.all
        .at(paper)
        .subarray(1)
        .filter((term) => isCounted(decodeWork(term))),
    ).size;

  return (paper, text) => {
    const contribution = (term: number): number => weighWord(term, paper);

    return {
      citesRelevant: relevantCited[paper],
      citedByRelevant: countTerms(links.citers(paper), (term) => isKnownRelevant[decodeWork(term)] === 1),
      coupled: findMostCoupled(paper),
      citedAlongside: countTerms(
        links.citers(paper),
        (term) => relevantCited[decodeWork(term)] > isKnownRelevant[paper],
      ),
      closeNeighbours: countNeighbours(paper, isClose),
      rejectedNeighbours: countNeighbours(paper, (work) => work < isRejected.length && isRejected[work]),
      words: countTerms(terms.at(paper), (term) => contribution(term) > 0),
      wordsFor: findHeaviestWords(text, terms.at(paper), contribution),
      wordsAgainst: findHeaviestWords(text, terms.at(paper), (term) => -contribution(term)),
      isDiscounted: relevance.isDiscounted(paper),
    };
  };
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
