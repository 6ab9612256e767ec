import type { Status } from "../../domain/records/decision.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Search } from "../../domain/records/search.js";

/** A search and what it found. `index` is the record's place in it, from 1; `status`, a decision that comes with it. */
export type SearchResult = {
  search: Search;
  records: readonly { index: number; record: SourceRecord; status?: Status }[];
};

/** News of cited works, by OpenAlex number, that makes no papers. */
export type CitedWorkChanges = {
  /** Labels for works outside the library. */
  described?: readonly SourceRecord[];
  merged?: readonly { former: number; survivor: number }[];
  /** Ids that the service denied. */
  gone?: readonly number[];
};

export type RunInfo = { run: number; round: number; at: string };

export type ImportReport = {
  records_read: number;
  papers_added: number;
  /** Records that joined a paper or were there already. */
  duplicates: number;
  total_papers: number;
};

export type StoredSearchResult = {
  search: number;
  /** Whether this search was in the library before. */
  repeated: boolean;
  /** The store's key for each of its records. */
  records: number[];
};

/** Where a record would go. Records that would make one paper share `group`; `papers` are those of the library that it takes in. */
export type DuplicateMatch = { group: number; papers: string[] };

export interface ImportReader {
  /** What `add` would do with each of these records, if they came together. */
  findMatches(records: readonly SourceRecord[]): Promise<DuplicateMatch[]>;
  /** What `add` would report. */
  preview(results: readonly SearchResult[]): Promise<ImportReport>;
}

export interface ImportWriter extends ImportReader {
  /** Stores the records, regroups the papers that they touch and links references anew. Call it once a command. */
  importRecords(
    results: readonly SearchResult[],
    runInfo: RunInfo,
    news?: CitedWorkChanges,
  ): Promise<ImportReport & { results: StoredSearchResult[] }>;
}
