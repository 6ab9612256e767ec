// Turns what the library stores into the input of the relevance score.
import { indexKeys } from "../../domain/common/sparse-rows.js";
import { hashRecordText } from "../../domain/keywords/terms.js";
import type { RelevanceInput } from "../../domain/ranking/relevance.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { isSameVoter } from "../../domain/screening/votes.js";
import type { LibraryReader } from "../ports.js";
import { buildCitations } from "./citations.js";
import type { RankingData } from "./ports.js";

/** A work that is scored as if it were a paper, though it is not in the library yet. */
export type Candidate = { work: number; cites: number[]; record: SourceRecord };

export async function readRankingData(library: LibraryReader): Promise<RankingData> {
  const [papers, citations] = await library.readBoth(
    ({ ranking }) => ranking.readPapers(),
    ({ ranking }) => ranking.readCitations(),
  );
  return { ...papers, ...citations };
}

/** The papers that the score rests on, as 1 or 0 for each paper. `areAccepted` is false if seeds stand in for accepted papers. */
export type Examples = { isRelevant: Int32Array; isRejected: Int32Array; areAccepted: boolean };

/**
 * The decided papers, and those that `voter` has voted on. Nobody else's vote counts until it decides a paper, so that
 * the order of a blind sheet cannot give it away. While no paper is accepted, the undecided seeds count as relevant.
 */
export async function readExamples(library: LibraryReader, source: RankingData, voter?: string): Promise<Examples> {
  const isAccepted = source.isAccepted.slice();
  const isRejected = source.isJudgedIrrelevant.slice();
  if (voter !== undefined) {
    const indexes = indexKeys(source.keys);
    for (const { key, votes } of await library.votes.undecided("screening")) {
      const choice = votes.find((vote) => isSameVoter(vote.voter, voter))?.choice;
      if (choice === "accepted") isAccepted[indexes[key]] = 1;
      if (choice === "rejected") isRejected[indexes[key]] = 1;
    }
  }
  if (isAccepted.includes(1)) return { isRelevant: isAccepted, isRejected, areAccepted: true };
  const isRelevant = source.isSeed.map((isSeed, paper) => (source.isDecided[paper] || isRejected[paper] ? 0 : isSeed));
  return { isRelevant, isRejected, areAccepted: false };
}

/** Call it only once for a `source`, whose citations it renumbers in place because they are too many to copy. */
export async function buildRelevanceInput(
  library: LibraryReader,
  source: RankingData,
  { isRelevant, isRejected, areAccepted }: Examples,
  candidates: readonly Candidate[] = [],
  workCount = source.workCount,
): Promise<RelevanceInput> {
  const texts = candidates.map(({ record }) => hashRecordText(record));
  const toFlags = (ofPapers: Int32Array, ofCandidates: number[] = []): Uint8Array => {
    const flags = new Uint8Array(ofPapers.length + candidates.length);
    flags.set(ofPapers);
    flags.set(ofCandidates, ofPapers.length);
    return flags;
  };
  const canLearn = areAccepted && isRejected.includes(1);
  const [terms, pairs] = await library.readBoth(
    ({ ranking }) => ranking.readTerms("terms", source.keys),
    async ({ ranking }) => (canLearn ? ranking.readTerms("pairs", source.keys) : undefined),
  );
  return {
    citations: buildCitations(source, candidates, workCount),
    terms: terms.append(texts.map(({ words }) => words)),
    pairs: pairs?.append(texts.map((text) => text.pairs)),
    isKnownRelevant: toFlags(isRelevant),
    isRejected: toFlags(isRejected),
    hasReviewType: toFlags(
      source.isReview,
      candidates.map(({ record }) => Number(record.type === "review")),
    ),
  };
}
