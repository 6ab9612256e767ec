import { PackedLists } from "../common/packed-lists.js";
import { computeRowStarts } from "../common/sparse-rows.js";
import { EMPHASIS, EMPHASIS_BITS } from "../keywords/terms.js";

/**
 * Citations as two parallel arrays: paper `citing[i]` cites work `cited[i]`, and no pair repeats. `papers` and `works`
 * are counts. The works numbered from 0 to `papers` − 1 are the library's papers.
 */
export type Citations = { papers: number; works: number; citing: Int32Array; cited: Int32Array };

/** Each paper's citation links, encoded like the terms of its text so that `computeSimilarity` can compare either. */
export type CitationLinks = {
  /** For each paper: the paper itself, then the works that it cites, then the papers that cite it. */
  all: PackedLists;
  referenceCounts: Int32Array;
  references: (paper: number) => Uint32Array;
  citers: (paper: number) => Uint32Array;
};

const encodeWork = (work: number): number => (work << EMPHASIS_BITS) | EMPHASIS.once;
export const decodeWork = (term: number): number => term >>> EMPHASIS_BITS;

// The next two functions go through a run of one paper's citations at a time, since they are mostly stored together.

function countLinks({ papers, citing, cited }: Citations, referenceCounts: Int32Array, citerCounts: Int32Array): void {
  for (let at = 0; at < citing.length; ) {
    const paper = citing[at];
    let references = 0;
    for (; at < citing.length && citing[at] === paper; at++) {
      const work = cited[at];
      if (work === paper) continue;
      references++;
      if (work < papers) citerCounts[work]++;
    }
    referenceCounts[paper] += references;
  }
}

/** `nextReference` and `nextCiter` hold, for each paper, where in `terms` its next link of that kind goes. */
function fillLinks(
  { papers, citing, cited }: Citations,
  terms: Int32Array,
  nextReference: Int32Array,
  nextCiter: Int32Array,
): void {
  const bits = EMPHASIS_BITS;
  const once = EMPHASIS.once;
  for (let at = 0; at < citing.length; ) {
    const paper = citing[at];
    let next = nextReference[paper];
    for (; at < citing.length && citing[at] === paper; at++) {
      const work = cited[at];
      if (work === paper) continue;
      terms[next++] = (work << bits) | once;
      if (work < papers) terms[nextCiter[work]++] = (paper << bits) | once;
    }
    nextReference[paper] = next;
  }
}

/**
 * Lists each paper's links. A paper is one of its own links, so that it shares a link with every paper that cites it.
 */
export function buildCitationLinks(citations: Citations): CitationLinks {
  const referenceCounts = new Int32Array(citations.papers);
  const citerCounts = new Int32Array(citations.papers);
  countLinks(citations, referenceCounts, citerCounts);

  const start = computeRowStarts(referenceCounts.map((references, paper) => 1 + references + citerCounts[paper]));
  const terms = new Int32Array(start[citations.papers]);
  const nextReference = referenceCounts.map((_, paper) => start[paper] + 1);
  const nextCiter = nextReference.map((first, paper) => first + referenceCounts[paper]);
  fillLinks(citations, terms, nextReference, nextCiter);
  const all = new PackedLists(citations.papers);
  for (let paper = 0; paper < citations.papers; paper++) {
    terms[start[paper]] = encodeWork(paper);
    all.set(paper, terms, start[paper], start[paper + 1]);
  }
  return {
    all,
    referenceCounts,
    references: (paper) => all.at(paper).subarray(1, 1 + referenceCounts[paper]),
    citers: (paper) => all.at(paper).subarray(1 + referenceCounts[paper]),
  };
}
