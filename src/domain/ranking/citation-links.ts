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
  all: Uint32Array[];
  referenceCounts: Int32Array;
  references: (paper: number) => Uint32Array;
  citers: (paper: number) => Uint32Array;
};

const encodeWork = (work: number): number => (work << EMPHASIS_BITS) | EMPHASIS.once;
export const decodeWork = (term: number): number => term >>> EMPHASIS_BITS;

function countLinks({ papers, citing, cited }: Citations, referenceCounts: Int32Array, citerCounts: Int32Array): void {
  for (let at = 0; at < citing.length; at++) {
    if (citing[at] === cited[at]) continue;
    referenceCounts[citing[at]]++;
    if (cited[at] < papers) citerCounts[cited[at]]++;
  }
}

/** `nextReference` and `nextCiter` hold, for each paper, where in `terms` its next link of that kind goes. */
function fillLinks(
  { papers, citing, cited }: Citations,
  terms: Uint32Array,
  nextReference: Int32Array,
  nextCiter: Int32Array,
): void {
  for (let at = 0; at < citing.length; at++) {
    if (citing[at] === cited[at]) continue;
    terms[nextReference[citing[at]]++] = encodeWork(cited[at]);
    if (cited[at] < papers) terms[nextCiter[cited[at]]++] = encodeWork(citing[at]);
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
  const terms = new Uint32Array(start[citations.papers]);
  const nextReference = referenceCounts.map((_, paper) => start[paper] + 1);
  const nextCiter = nextReference.map((first, paper) => first + referenceCounts[paper]);
  fillLinks(citations, terms, nextReference, nextCiter);
  const all = Array.from(referenceCounts, (_, paper) => {
    terms[start[paper]] = encodeWork(paper);
    return terms.subarray(start[paper], start[paper + 1]);
  });
  return {
    all,
    referenceCounts,
    references: (paper) => all[paper].subarray(1, 1 + referenceCounts[paper]),
    citers: (paper) => all[paper].subarray(1 + referenceCounts[paper]),
  };
}
