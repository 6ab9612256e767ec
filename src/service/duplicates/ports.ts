import type { DuplicateOverride } from "../../domain/duplicates/group.js";
import type { PaperRecord } from "../../domain/duplicates/split.js";
import type { Status } from "../../domain/records/decision.js";
import type { PaperRef } from "../../domain/records/paper.js";
import type { RunInfo } from "../search/ports.js";

/** One search hit of a paper: the search or file, the position in it, and what the record there says. */
export type FoundRecord = {
  paper: number;
  source: string;
  index: number;
  title: string | null;
  year: number | null;
  venue: string | null;
  doi: string | null;
};

/** Two papers, by key, the one with the lower id first. */
export type PaperPair = { a: number; b: number };

/**
 * What the user asked for: the papers that there shall be, each as the keys of its records, and the overrides to store.
 */
export type MergeOrSplit = { parts: number[][]; overrides: DuplicateOverride[] };

/** A paper after a merge or split. */
export type RegroupedPaper = PaperRef & { title: string | null; year: number | null; curation_status: Status };

export interface DuplicateReader {
  /** The keys of the papers that were found more than once: first those whose records differ, then by id. */
  merged(): Promise<number[]>;
  /** Ordered by source and index. */
  foundRecords(papers: readonly number[]): Promise<FoundRecord[]>;
  /** In id order. */
  suspected(): Promise<(PaperPair & { reason: string })[]>;
  /** The pairs that the user has said are different works. */
  keptApart(): Promise<PaperPair[]>;
  /** The records of these papers, each with its own key and its paper's. */
  members(papers: readonly number[]): Promise<(PaperRecord & { key: number; paper: number })[]>;
  /** The papers that the parts would be, in id order. */
  preview(change: MergeOrSplit): Promise<RegroupedPaper[]>;
}

export interface DuplicateWriter extends DuplicateReader {
  /** Makes the parts papers, and changes no other paper. Returns what `preview` would have. */
  apply(change: MergeOrSplit, runInfo: RunInfo): Promise<RegroupedPaper[]>;
}
