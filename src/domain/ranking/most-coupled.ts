// Finds the relevant paper with which a paper shares the most references, for the explanation of its score.
import {
  computeRowStarts,
  renumber,
  rowContains,
  rowLength,
  type SparseRows,
  transpose,
} from "../common/sparse-rows.js";
import { type CitationLinks, decodeWork } from "./citation-links.js";

export type Coupled = { relevantPaper: number; references: number };

/** Searching a list of citers for one candidate takes about as long as reading this many of them. */
const SEARCH_COST = 8;

/** For each work, the relevant papers that cite it, ascending. */
function indexRelevantCiters(relevantPapers: Int32Array, links: CitationLinks, works: number): SparseRows {
  const start = computeRowStarts(relevantPapers.map((paper) => links.referenceCounts[paper]));
  const items = new Int32Array(start[relevantPapers.length]);
  for (let row = 0, to = 0; row < relevantPapers.length; row++) {
    const references = links.references(relevantPapers[row]);
    for (let at = 0; at < references.length; at++) items[to++] = decodeWork(references[at]);
  }
  const citers = transpose({ start, items }, works);
  renumber(citers.items, relevantPapers);
  return citers;
}

/** A paper's references that relevant papers cite too, the least cited first. */
function listSharedWorks(references: Uint32Array, citers: SparseRows): Float64Array {
  const works = citers.start.length;
  const packed = new Float64Array(references.length);
  let count = 0;
  for (let at = 0; at < references.length; at++) {
    const work = decodeWork(references[at]);
    if (rowLength(citers, work) > 0) packed[count++] = rowLength(citers, work) * works + work;
  }
  const sorted = packed.subarray(0, count).sort();
  for (let at = 0; at < count; at++) sorted[at] %= works;
  return sorted;
}

/**
 * Returns a function that finds a paper's most coupled relevant paper, and remembers it. Of two that share equally
 * many references, the earlier one is chosen.
 *
 * Counting over all the citers of a much-cited work, for each of them, takes quadratic time. So those works come last:
 * by then a paper that shares nothing yet can seldom catch up, and only the few that can are looked up among the citers.
 */
export function createCoupledFinder(
  relevantPapers: Int32Array,
  links: CitationLinks,
  works: number,
): (paper: number) => Coupled | undefined {
  const citers = indexRelevantCiters(relevantPapers, links, works);
  const { start, items } = citers;
  const papers = links.referenceCounts.length;
  const [shared, candidates] = [new Int32Array(papers), new Int32Array(papers)];
  const [bestPapers, bestCounts] = [new Int32Array(papers), new Int32Array(papers).fill(-1)];

  /** Keeps the first `count` candidates that share at least `fewest` references, and returns how many they are. */
  function keepCandidates(count: number, fewest: number): number {
    let kept = 0;
    for (let at = 0; at < count; at++) {
      if (shared[candidates[at]] >= fewest) candidates[kept++] = candidates[at];
      else shared[candidates[at]] = 0;
    }
    return kept;
  }

  function search(paper: number): void {
    const sharedWorks = listSharedWorks(links.references(paper), citers);
    let count = 0;
    let most = 0;
    for (let next = 0; next < sharedWorks.length; next++) {
      const work = sharedWorks[next] | 0;
      const left = sharedWorks.length - next;
      const canNewPaperWin = left >= most;
      if (!canNewPaperWin) count = keepCandidates(count, most - left);
      if (!canNewPaperWin && count * SEARCH_COST < rowLength(citers, work)) {
        for (let at = 0; at < count; at++)
          if (rowContains(citers, work, candidates[at])) most = Math.max(most, ++shared[candidates[at]]);
        continue;
      }
      for (let at = start[work], end = start[work + 1]; at < end; at++) {
        const other = items[at];
        if (shared[other] === 0) {
          if (!canNewPaperWin || other === paper) continue;
          candidates[count++] = other;
        }
        most = Math.max(most, ++shared[other]);
      }
    }
    let best = papers;
    for (let at = 0; at < count; at++) {
      if (shared[candidates[at]] === most) best = Math.min(best, candidates[at]);
      shared[candidates[at]] = 0;
    }
    bestPapers[paper] = best;
    bestCounts[paper] = most;
  }

  return (paper) => {
    if (bestCounts[paper] < 0) search(paper);
    return bestCounts[paper] > 0 ? { relevantPaper: bestPapers[paper], references: bestCounts[paper] } : undefined;
  };
}
