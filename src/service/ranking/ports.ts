/** What scent is computed from. The papers are in id order, with one entry each in the first arrays. */
export type RankingData = {
  keys: Int32Array;
  /** Each paper's number among all works. */
  works: Int32Array;
  /** 1 or 0. */
  isAccepted: Int32Array;
  isRejected: Int32Array;
  isSeed: Int32Array;
  isReview: Int32Array;
  terms: Uint32Array[];
  workCount: number;
  /** Pairs of a paper's key and a work that it cites. */
  citing: Int32Array;
  cited: Int32Array;
};

export interface RankingReader {
  source(): Promise<RankingData>;
  /** The work that each OpenAlex number stands for, where the library holds or cites it. */
  worksOf(openalex: readonly number[]): Promise<Map<number, number>>;
}
