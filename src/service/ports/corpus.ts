import type { NetworkKind } from "../../domain/network.js";
import type { Paper, Scope } from "../../domain/paper.js";
import type { PaperAttribute } from "../../domain/recipe.js";
import type { SparseRows } from "../../graph/lists.js";

export type CorpusPaper = Pick<
  Paper,
  | "id"
  | "title"
  | "year"
  | "doi"
  | "source_id"
  | "venue"
  | "cited_by_count"
  | "is_seed"
  | "curation_status"
  | "is_retracted"
>;

export type EntityKind = "authors" | "institutions" | "keywords";

/** Numbered in id order. A paper lists each of its own once, in its own order. */
export type Entities = { ids: string[]; names: string[]; countries: (string | null)[]; ofPapers: SparseRows };

export type References = {
  /** Works are numbered in id order. */
  ofPapers: SparseRows;
  /** For each work, its place among the papers, or −1. */
  paperOfWork: Int32Array;
};

/** What is not known is `null` or absent. */
export type CitedWorkLabel = {
  id: string;
  openalex: number | null;
  doi?: string | null;
  author?: string | null;
  year?: number | null;
  title?: string | null;
  venue?: string | null;
};

/** How many papers of a scope have something, and what could supply it for the others. */
export type Coverage = {
  papers: number;
  having: number;
  /** With a DOI, PMID or OpenAlex id, so that `chain` can start from them. */
  identified: number;
  /** Those that lack it and whose OpenAlex record could still be fetched. */
  resolvable: number;
};

/** The whole library in the shapes that networks are made from. A paper's number is its place in id order. */
export interface CorpusReader {
  papers(): Promise<CorpusPaper[]>;
  values(attribute: PaperAttribute): Promise<(string | null)[]>;
  entities(kind: EntityKind): Promise<Entities>;
  references(): Promise<References>;
  /** Looks up works outside the library that at least two papers cite. It goes on working once the library is closed. */
  sharedWorks(): Promise<(work: number) => CitedWorkLabel>;
  /** The ids of the papers that are reviews, by their type or their title. */
  reviews(): Promise<string[]>;
  /** For each of the papers `ids`, the places in `ids` of those that it cites. */
  citationsAmong(ids: readonly string[]): Promise<SparseRows>;
}

/** What can be said of a build without making it, at little cost however large the library. */
export interface BuildChecks {
  /** Those of `kinds` that would have no link. */
  unlinked(kinds: readonly NetworkKind[], scope: Scope): Promise<NetworkKind[]>;
  coverage(what: EntityKind | "references", scope: Scope): Promise<Coverage>;
  /** Changes whenever more is known of the works outside the library. */
  descriptionsHash(): Promise<string>;
}
