import type { PackedLists } from "../../domain/common/packed-lists.js";

/** Each array has one entry for each paper, in id order. */
export type RankingPapers = {
  keys: Int32Array;
  /** Each paper's number among all works. */
  works: Int32Array;
  /** This and the next four arrays hold 1 or 0. */
  isDecided: Int32Array;
  isAccepted: Int32Array;
  /** Rejected by someone who read it: not by a filter or `curate stop`, nor because its text could not be found. */
  isJudgedIrrelevant: Int32Array;
  isSeed: Int32Array;
  isReview: Int32Array;
};

export type RankingCitations = {
  workCount: number;
  /** Parallel arrays: the paper with the key `citing[i]` cites the work `cited[i]`. */
  citing: Int32Array;
  cited: Int32Array;
};

/** What relevance is computed from, apart from the terms. */
export type RankingData = RankingPapers & RankingCitations;

export interface RankingReader {
  readPapers(): Promise<RankingPapers>;
  readCitations(): Promise<RankingCitations>;
  /** The words (`terms`) or word pairs of the papers with these keys, in that order. */
  readTerms(kind: "terms" | "pairs", keys: Int32Array): Promise<PackedLists>;
  /** Maps OpenAlex numbers to the library's work numbers, for the works that the library holds or cites. */
  findWorkNumbers(openalex: readonly number[]): Promise<Map<number, number>>;
}
