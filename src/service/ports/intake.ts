import type { Status } from "../../domain/decision.js";
import type { SourceRecord } from "../../domain/record.js";
import type { Search } from "../../domain/search.js";

/** A search and what it found. `index` is the record's place in it, from 1; `status`, a decision that comes with it. */
export type Haul = { search: Search; records: readonly { index: number; record: SourceRecord; status?: Status }[] };

/** News of cited works, by OpenAlex number, that makes no papers. */
export type CitedWorkNews = {
  /** Labels for works outside the library. */
  described?: readonly SourceRecord[];
  merged?: readonly { former: number; survivor: number }[];
  /** Ids that the service denied. */
  gone?: readonly number[];
};

export type Stamp = { run: number; round: number; at: string };

export type IntakeReport = {
  records_read: number;
  papers_added: number;
  /** Records that joined a paper or were there already. */
  duplicates: number;
  total_papers: number;
};

export type StoredHaul = {
  search: number;
  /** Whether this search was in the library before. */
  repeated: boolean;
  /** The store's key for each of its records. */
  records: number[];
};

/** Where a record would go. Records that would make one paper share `group`; `papers` are those of the library that it takes in. */
export type Home = { group: number; papers: string[] };

export interface IntakeReader {
  /** What `add` would do with each of these records, if they came together. */
  homes(records: readonly SourceRecord[]): Promise<Home[]>;
  /** What `add` would report. */
  preview(hauls: readonly Haul[]): Promise<IntakeReport>;
}

export interface IntakeWriter extends IntakeReader {
  /** Stores the records, regroups the papers that they touch and links references anew. Call it once a command. */
  add(hauls: readonly Haul[], stamp: Stamp, news?: CitedWorkNews): Promise<IntakeReport & { hauls: StoredHaul[] }>;
}
