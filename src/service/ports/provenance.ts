import type { Direction, StoredSearch } from "../../domain/search.js";

/** A record's place in a file or search. */
export type SearchHit = { paper: number; search: number; source: string; index: number };

export type Discovery = { search: number; direction: Direction; hop: number; origins: string[] };

export interface ProvenanceReader {
  /** Oldest first. */
  searches(): Promise<StoredSearch[]>;
  /** Ordered by source and index. Of every paper, without `papers`. */
  searchHits(papers?: readonly number[]): Promise<SearchHit[]>;
  /** From which papers chaining reached this one. */
  discoveries(paper: number): Promise<Discovery[]>;
}
