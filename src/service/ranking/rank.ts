import { distinct } from "../../domain/common/collections.js";
import { indexKeys } from "../../domain/common/sparse-rows.js";
import { computeRelevance } from "../../domain/ranking/relevance.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { LibraryReader } from "../ports.js";
import { createExplainer, type PaperText } from "./explain.js";
import { buildRelevanceInput, type Candidate, readExamples, readRankingData } from "./input.js";
import type { RankingData } from "./ports.js";

/** The relevance scores of the library's papers, by paper key. Usable only while that library is open. */
export type RelevanceScores = {
  /** The paper's score, or `null` if it is already accepted or rejected. */
  score(key: number): number | null;
  /** The explanation of each score, in the order of `keys`, or `null` for an accepted or rejected paper. */
  why(keys: readonly number[]): Promise<(string | null)[]>;
  /** As `why`, for a caller that reads the papers' text itself. The function works with the library closed. */
  prepareWhy(keys: readonly number[]): Promise<(paper: Required<PaperText>) => string | null>;
  /** Sorts papers by descending score, with the accepted and rejected papers last. Ties are in id order. */
  ranked<Paper extends { key: number }>(papers: readonly Paper[]): Paper[];
  /** The same order for keys alone, which is faster for many papers. */
  rankKeys(keys: Int32Array): Int32Array;
};

/** A score has four decimals, so score and index fit in one number, and a typed array sorts without a comparator. */
function sortByScore(keys: Int32Array, indexes: Int32Array, source: RankingData, scores: Float64Array): Int32Array {
  const size = source.keys.length;
  const ranks = new Float64Array(keys.length);
  for (let at = 0; at < keys.length; at++) {
    const index = indexes[keys[at]];
    ranks[at] = Math.round((source.isDecided[index] ? 2 : 1 - scores[index]) * 1e4) * size + index;
  }
  ranks.sort();
  return keys.map((_, at) => source.keys[ranks[at] % size]);
}

/**
 * Scores every paper from the decisions so far. With `voter`, that person's votes on undecided papers count as
 * decisions too.
 */
export async function rankPapers(library: LibraryReader, voter?: string): Promise<RelevanceScores> {
  const source = await readRankingData(library);
  const examples = await readExamples(library, source, voter);
  const input = await buildRelevanceInput(library, source, examples);
  const relevance = computeRelevance(input);
  const indexes = indexKeys(source.keys);
  const isDecided = (key: number): boolean => source.isDecided[indexes[key]] === 1;
  const score = (key: number): number | null => (isDecided(key) ? null : relevance.scores[indexes[key]]);
  const rankKeys = (keys: Int32Array): Int32Array => sortByScore(keys, indexes, source, relevance.scores);

  async function prepareWhy(keys: readonly number[], reader = library): Promise<(paper: PaperText) => string | null> {
    const hasExamples = input.isKnownRelevant.includes(1) || input.isRejected.includes(1);
    const noun = examples.areAccepted ? "accepted paper" : "seed";
    const undecided = keys.filter((key) => !isDecided(key));
    const explain = hasExamples
      ? await createExplainer(reader, { source, input, relevance, noun }, undecided)
      : () => "there is no accepted paper or seed to compare it with";
    return (paper) => (isDecided(paper.key) ? null : explain(paper));
  }

  return {
    score,
    prepareWhy,
    rankKeys,
    ranked(papers) {
      const byKey = new Map(papers.map((paper) => [paper.key, paper]));
      return Array.from(rankKeys(Int32Array.from(byKey.keys())), (key) => byKey.get(key) as (typeof papers)[number]);
    },

    async why(keys) {
      const [explain, papers] = await library.readBoth(
        (reader) => prepareWhy(keys, reader),
        ({ papers }) => papers.list(input.pairs ? ["title", "abstract"] : ["title"], { keys }),
      );
      const explanations = new Map(papers.map((paper) => [paper.key, explain(paper)]));
      return keys.map((key) => explanations.get(key) ?? null);
    },
  };
}

/**
 * The relevance score that each of these OpenAlex records would have if all of them were imported. A record that is
 * already in the library gets its paper's score, even if that paper is accepted or rejected. A record that has only an
 * id is scored by the papers that cite it.
 */
export async function rankCandidates(library: LibraryReader, records: readonly SourceRecord[]): Promise<number[]> {
  const source = await readRankingData(library);
  // A record without an id gets a negative number, which nothing cites.
  const numbers = records.map(({ openalex }, at) => (openalex ? workNumber(openalex) : -1 - at));
  const works = await library.ranking.findWorkNumbers(distinct([...numbers, ...records.flatMap(({ cites }) => cites)]));
  let workCount = source.workCount;
  const getWorkNumber = (number: number): number => {
    const work = works.get(number) ?? workCount++;
    works.set(number, work);
    return work;
  };

  const indexes = new Map(Array.from(source.works, (work, index) => [work, index]));
  const candidates: Candidate[] = [];
  for (const [at, record] of records.entries()) {
    const work = getWorkNumber(numbers[at]);
    if (indexes.has(work)) continue;
    indexes.set(work, indexes.size);
    candidates.push({ work, record, cites: distinct(record.cites.map(getWorkNumber)) });
  }
  const examples = await readExamples(library, source);
  const { scores } = computeRelevance(await buildRelevanceInput(library, source, examples, candidates, workCount));
  return numbers.map((number) => scores[indexes.get(getWorkNumber(number)) ?? -1]);
}
