import { EMPHASIS, EMPHASIS_BITS } from "../keywords/terms.js";

/** Distinct pairs of a paper and a work that it cites. Papers are the works 0…papers−1. */
export type Citations = { papers: number; works: number; citing: Int32Array; cited: Int32Array };

/** Each paper's links as terms, so that they compare as words do. */
export type CitationLinks = {
  /** The paper itself, the works it cites, then the papers that cite it. */
  all: Uint32Array[];
  references: (paper: number) => Uint32Array;
  citers: (paper: number) => Uint32Array;
};

const termOf = (work: number): number => (work << EMPHASIS_BITS) | EMPHASIS.once;
export const workOf = (term: number): number => term >>> EMPHASIS_BITS;

/** A paper is among its own links, so that citing it is something in common with it. */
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
    terms[start] = termOf(paper);
    nextReference[paper] = start + 1;
    nextCiter[paper] = nextReference[paper] + referenceCount[paper];
    const end = nextCiter[paper] + citerCount[paper];
    all.push(terms.subarray(start, end));
    start = end;
  }
  for (let at = 0; at < citing.length; at++) {
    if (citing[at] === cited[at]) continue;
    terms[nextReference[citing[at]]++] = termOf(cited[at]);
    if (cited[at] < papers) terms[nextCiter[cited[at]]++] = termOf(citing[at]);
  }
  return {
    all,
    references: (paper) => all[paper].subarray(1, 1 + referenceCount[paper]),
    citers: (paper) => all[paper].subarray(1 + referenceCount[paper]),
  };
}
