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

/**
 * Lists each paper's links. A paper is one of its own links, so that it shares a link with every paper that cites it.
 */
export function buildCitationLinks({ papers, citing, cited }: Citations): CitationLinks {
  const referenceCount = new Int32Array(papers);
  const citerCount = new Int32Array(papers);
  for (let at = 0; at < citing.length; at++) {
    if (citing[at] === cited[at]) continue;
    referenceCount[citing[at]]++;
    if (cited[at] < papers) citerCount[cited[at]]++;
  }

  const terms = new Uint32Array(papers + citing.length + citerCount.reduce((sum, count) => sum + count, 0));
  const nextReference = new Int32Array(papers);
  const nextCiter = new Int32Array(papers);
  const all: Uint32Array[] = [];
  for (let paper = 0, start = 0; paper < papers; paper++) {
    terms[start] = encodeWork(paper);
    nextReference[paper] = start + 1;
    nextCiter[paper] = nextReference[paper] + referenceCount[paper];
    const end = nextCiter[paper] + citerCount[paper];
    all.push(terms.subarray(start, end));
    start = end;
  }
  for (let at = 0; at < citing.length; at++) {
    if (citing[at] === cited[at]) continue;
    terms[nextReference[citing[at]]++] = encodeWork(cited[at]);
    if (cited[at] < papers) terms[nextCiter[cited[at]]++] = encodeWork(citing[at]);
  }
  return {
    all,
    referenceCounts: referenceCount,
    references: (paper) => all[paper].subarray(1, 1 + referenceCount[paper]),
    citers: (paper) => all[paper].subarray(1 + referenceCount[paper]),
  };
}
