// What an analysis reads. Papers are numbered in id order, and only the chosen papers are present.

import type { SparseRows } from "../common/sparse-rows.js";

export type AnalysedPaper = {
  id: string;
  title: string | null;
  year: number | null;
  doi: string | null;
  /** The OpenAlex id. */
  source_id: string | null;
  cited_by_count: number | null;
};

/** Authors, keywords and the like. `ofPapers` lists each paper's once each. A name may belong to no chosen paper. */
export type Items = { names: string[]; ofPapers: SparseRows };

export type ReferenceLists = {
  workCount: number;
  /** The works that each paper cites. */
  ofPapers: SparseRows;
  /** The other papers that each paper cites. */
  citedPapers: SparseRows;
};

/** What is known of a cited work, whether or not it is a paper of the library. */
export type CitedWork = Omit<AnalysedPaper, "cited_by_count"> & { author: string | null; venue: string | null };

/** `years` has each work's year, or 0 where it is unknown. */
export type CitedWorks = { years: Int32Array; describe(work: number): CitedWork };

export type AnalysisData = {
  papers: AnalysedPaper[];
  authors: Items;
  sources: Items;
  institutions: Items;
  /** Named by ISO code, in the order of the paper's addresses. */
  countries: Items;
  /** Those of the chosen vocabulary. */
  keywords: Items;
  authorKeywords: Items;
  indexTerms: Items;
  references: ReferenceLists;
  citedWorks: CitedWorks;
  firstAuthors: (string | null)[];
  types: (string | null)[];
  /** Each paper's authors as its source spells them. */
  authorNames: string[][];
  correspondingCountries: (string | null)[];
};

/** The parts of the data that are loaded only for an analysis that asks for them. */
export type Need = Exclude<keyof AnalysisData, "papers">;

/** The fields whose coverage an analysis states. */
export type Field =
  "year" | "citations" | "authors" | "sources" | "institutions" | "countries" | "keywords" | "references";

/** How many papers were analysed, and how many of them have each field that the analysis reads. */
export type Coverage = { papers: number } & Partial<Record<`with_${Field}`, number>>;
