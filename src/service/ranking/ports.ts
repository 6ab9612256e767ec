/** What relevance is computed from. The arrays from `keys` to `terms` have one entry for each paper, in id order. */
export type RankingData = {
  keys: Int32Array;
  /** Each paper's number among all works. */
  works: Int32Array;
  /** This and the next three arrays hold 1 or 0. */
  isAccepted: Int32Array;
  isRejected: Int32Array;
  isSeed: Int32Array;
  isReview: Int32Array;
  terms: Uint32Array[];
  workCount: number;
  /** Parallel arrays: the paper with the key `citing[i]` cites the work `cited[i]`. */
  citing: Int32Array;
  cited: Int32Array;
};

export interface RankingReader {
  readRankingData(): Promise<RankingData>;
  /** Maps OpenAlex numbers to the library's work numbers, for the works that the library holds or cites. */
  findWorkNumbers(openalex: readonly number[]): Promise<Map<number, number>>;
}
