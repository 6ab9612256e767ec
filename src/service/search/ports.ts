import type { Stage, Status } from "../../domain/records/decision.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Search } from "../../domain/records/search.js";

/** Records of a large import that wait in temporary files, whose names start with `path`. */
export type SpooledBatch = {
  path: string;
  /** For each record, its position and its digest. */
  indexes: number[];
  digests: string[];
  /** In bytes. No row of the files is longer. */
  longestRow: number;
};

/** A search and what it found. */
export type SearchResult = {
  search: Search;
  /** `index` is the record's position, from 1. `status` is a decision that it brings from the Python tool. */
  records: readonly { index: number; record: SourceRecord; status?: Status }[];
  /** More records, which follow those in `records`. */
  spooled?: readonly SpooledBatch[];
  /** Whether the index was asked afresh, so that no record here can be older than the library's. */
  refreshed?: boolean;
};

/** What was learned about cited works while fetching, by OpenAlex number. None of it adds a paper. */
export type CitedWorkChanges = {
  /** Author, year and title of works outside the library. */
  described?: readonly SourceRecord[];
  merged?: readonly { former: number; survivor: number }[];
  /** Ids that OpenAlex says do not exist. */
  gone?: readonly number[];
};

/** The log's number for the running command, its round and its time. */
export type RunInfo = { run: number; round: number; at: string };

/** A decided paper that an import touched, with the decision that it has afterwards. */
export type TouchedPaper = {
  id: string;
  title: string | null;
  status: Status;
  stage: Stage;
  change: "merged" | "kept_apart" | "kept_whole" | "gained_records" | "updated";
  former_ids: string[];
};

export type ImportReport = {
  records_read: number;
  papers_added: number;
  /** Records that joined a paper or were there already. */
  duplicates: number;
  total_papers: number;
  decided_papers: TouchedPaper[];
};

export type StoredSearchResult = {
  search: number;
  /** The stored search that this one repeats, as it was named and labelled before. */
  repeats?: { name: string; label: string | null };
  /** The store's key for each of its records. */
  records: number[];
};

/** Where an import would put a record. Records of one future paper share `group`; `papers` are the ids that it takes in. */
export type DuplicateMatch = { group: number; papers: string[] };

export interface ImportReader {
  /** What `importRecords` would do with each of these records, if they came together. */
  findMatches(records: readonly SourceRecord[]): Promise<DuplicateMatch[]>;
  /** What `importRecords` would report. */
  preview(results: readonly SearchResult[]): Promise<ImportReport>;
}

export interface ImportWriter extends ImportReader {
  /** Stores the records, regroups the papers that they affect and links references. Call it once in a command. */
  importRecords(
    results: readonly SearchResult[],
    runInfo: RunInfo,
    citedWorks?: CitedWorkChanges,
  ): Promise<ImportReport & { results: StoredSearchResult[] }>;
}
