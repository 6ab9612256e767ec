// Explains a paper's relevance score in words, for the `why` field. "Relevant" here means known to be relevant: the
// accepted papers, or the seeds while none is accepted.

import { distinctBy } from "../common/collections.js";
import { groupIndexes, type SparseRows, sequence } from "../common/sparse-rows.js";
import { formatCount, formatNumber } from "../common/text.js";
import { EMPHASIS, getEmphasis, getWordHash, hashTextTerms } from "../keywords/terms.js";
import { decodeWork } from "./citation-links.js";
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
  /** The most typical of those words that are in its title. */
  titleWords: string[];
  isDiscounted: boolean;
};

const TITLE_WORDS_SHOWN = 3;

/** For each work, the relevant papers that cite it. */
function indexRelevantCiters({ isKnownRelevant, citations }: RelevanceInput): SparseRows {
  const fromRelevant = sequence(citations.citing.length).filter((at) => isKnownRelevant[citations.citing[at]]);
  const { start, items } = groupIndexes(
    fromRelevant.map((at) => citations.cited[at]),
    citations.works,
  );
  return { start, items: items.map((at) => citations.citing[fromRelevant[at]]) };
}

function countTerms(terms: Uint32Array, predicate: (term: number) => boolean): number {
  let count = 0;
  for (let at = 0; at < terms.length; at++) if (predicate(terms[at])) count++;
  return count;
}

/**
 * The title's words that add most to the score. Only hashes of words are stored, so the title is split into words
 * again.
 */
function findTypicalTitleWords(title: string, terms: Uint32Array, contribution: (term: number) => number): string[] {
  const contributions = new Map<number, number>();
  for (let at = 0; at < terms.length && getEmphasis(terms[at]) === EMPHASIS.inTitle; at++)
    contributions.set(getWordHash(terms[at]), contribution(terms[at]));
  const words = (title.toLowerCase().match(/\p{L}[\p{L}\p{M}\p{N}]*/gu) ?? []).flatMap((word) => {
    const hashes = hashTextTerms(word);
    const value = hashes.length === 1 ? contributions.get(getWordHash(hashes[0])) : 0;
    return value ? { word, hash: hashes[0], value } : [];
  });
  return distinctBy(words, ({ hash }) => hash)
    .sort((a, b) => b.value - a.value)
    .slice(0, TITLE_WORDS_SHOWN)
    .map(({ word }) => word);
}

/**
 * Returns a function that collects the evidence for one paper, since most commands show only a few papers. If two
 * relevant papers share equally many references with it, the earlier one is named.
 */
export function createEvidenceFinder(
  input: RelevanceInput,
  relevance: Relevance,
): (paper: number, title: string) => RelevanceEvidence {
  const { isKnownRelevant, terms } = input;
  const { links, words, neighbourValues } = relevance;
  const relevantCiters = indexRelevantCiters(input);

  const relevantCited = new Int32Array(isKnownRelevant.length);
  const { citing, cited } = input.citations;
  for (let at = 0; at < cited.length; at++) {
    if (cited[at] < isKnownRelevant.length && cited[at] !== citing[at])
      relevantCited[citing[at]] += isKnownRelevant[cited[at]];
  }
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

  return (paper, title) => {
    const contribution = (term: number): number => words.contribution(term, paper);

    return {
      citesRelevant: relevantCited[paper],
      citedByRelevant: countTerms(links.citers(paper), (term) => isKnownRelevant[decodeWork(term)] === 1),
      coupled: findMostCoupled(paper),
      citedAlongside: countTerms(
        links.citers(paper),
        (term) => relevantCited[decodeWork(term)] > isKnownRelevant[paper],
      ),
      closeNeighbours: new Set(links.all[paper].subarray(1).filter((term) => isClose(decodeWork(term)))).size,
      words: countTerms(terms[paper], (term) => contribution(term) > 0),
      titleWords: findTypicalTitleWords(title, terms[paper], contribution),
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
  const { citesRelevant, citedByRelevant, coupled, citedAlongside, closeNeighbours, words, titleWords } = evidence;
  const direct = [
    citesRelevant > 0 && `cites ${formatCount(citesRelevant, noun)}`,
    citedByRelevant > 0 && `cited by ${formatCount(citedByRelevant, noun)}`,
  ].filter(Boolean);
  const examples = titleWords.length > 0 ? ` (${titleWords.join(", ")})` : "";
  const clauses = [
    ...direct,
    coupled && `shares ${formatCount(coupled.references, "reference")} with ${formatCitation(coupled.relevantPaper)}`,
    citedAlongside > 0 && `cited alongside ${noun}s by ${formatCount(citedAlongside, "paper")}`,
    direct.length === 0 &&
      closeNeighbours > 0 &&
      `linked to ${formatCount(closeNeighbours, "paper")} close to the ${noun}s`,
    words > 0 && `has ${formatNumber(words)} of the ${noun}s' typical words${examples}`,
  ].filter(Boolean);
  if (clauses.length === 0) return `no citation, reference or typical word in common with the ${noun}s`;
  return [...clauses, ...(evidence.isDiscounted ? ["counts less as a review"] : [])].join("; ");
}
