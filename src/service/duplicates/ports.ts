import type { DuplicateOverride } from "../../domain/duplicates/group.js";
import type { PaperRecord } from "../../domain/duplicates/split.js";
import type { Status } from "../../domain/records/decision.js";
import type { RunInfo } from "../search/ports.js";

/** One finding of a paper: where it was found, and what the record there says. */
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

/** A paper as it stands after the user's verdicts. */
export type RegroupedPaper = { id: string; title: string | null; year: number | null; curation_status: Status };

export interface DuplicateReader {
  /** The keys of the papers that were found more than once: first those whose records differ, then by id. */
  merged(): Promise<number[]>;
  /** Ordered by source and index. */
  copies(papers: readonly number[]): Promise<FoundRecord[]>;
  /** In id order. */
  suspected(): Promise<(PaperPair & { reason: string })[]>;
  /** The pairs that the user has told apart. */
  keptApart(): Promise<PaperPair[]>;
  /** The records of these papers, with the keys that verdicts name. */
  members(papers: readonly number[]): Promise<(PaperRecord & { key: number; paper: number })[]>;
  /** The papers, in id order, that these records would be in after these verdicts. */
  preview(records: readonly number[], verdicts: readonly DuplicateOverride[]): Promise<RegroupedPaper[]>;
}

export interface DuplicateWriter extends DuplicateReader {
  /** Stores the verdicts and regroups. Returns what `preview` would have. */
  addOverrides(
    records: readonly number[],
    verdicts: readonly DuplicateOverride[],
    runInfo: RunInfo,
  ): Promise<RegroupedPaper[]>;
}
