import { familyName } from "../../domain/authors/names.js";
import { distinct } from "../../domain/common/collections.js";
import { invertIndexes } from "../../domain/common/sparse-rows.js";
import { shorten } from "../../domain/common/text.js";
import { hashRecordTerms } from "../../domain/keywords/terms.js";
import { computeRelevance, type RelevanceInput } from "../../domain/ranking/relevance.js";
import { createEvidenceFinder, describeEvidence } from "../../domain/ranking/why.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { LibraryReader } from "../ports.js";
import type { RankingData } from "./ports.js";

/** The relevance scores of the library's papers, by paper key. Usable only while that library is open. */
export type RelevanceScores = {
  /** The paper's score, or `null` if it is already accepted or rejected. */
  score(key: number): number | null;
  /** The explanation of each score, in the order of `keys`, or `null` for an accepted or rejected paper. */
  why(keys: readonly number[]): Promise<(string | null)[]>;
  /** Sorts papers by descending score, with the accepted and rejected papers last. Ties are in id order. */
  ranked<Paper extends { key: number }>(papers: readonly Paper[]): Paper[];
};

/** A work that is scored as if it were a paper, though it is not in the library yet. */
type Candidate = { work: number; cites: number[]; record: SourceRecord };

const indexByKey = ({ keys }: RankingData): Int32Array =>
  invertIndexes(keys, keys.reduce((most, key) => Math.max(most, key), 0) + 1);

/** Replaces each of `values` with `numbers[value]`, and appends `more`. */
function renumber(values: Int32Array, numbers: Int32Array, more: number[]): Int32Array {
  const result = new Int32Array(values.length + more.length);
  for (let at = 0; at < values.length; at++) result[at] = numbers[values[at]];
  result.set(more, values.length);
  return result;
}

/**
 * Builds the input of `computeRelevance`. Works are renumbered: papers first, then candidates, then other cited works.
 */
function buildRelevanceInput(
  source: RankingData,
  candidates: Candidate[] = [],
  workCount = source.workCount,
): RelevanceInput {
  const libraryPapers = source.keys.length;
  const papers = libraryPapers + candidates.length;
  const numbers = invertIndexes(source.works, workCount);
  for (const [at, { work }] of candidates.entries()) numbers[work] = libraryPapers + at;
  for (let work = 0, next = papers; work < workCount; work++) if (numbers[work] < 0) numbers[work] = next++;

  const indexes = indexByKey(source);
  const citing = renumber(
    source.citing,
    indexes,
    candidates.flatMap(({ work, cites }) => cites.map(() => numbers[work])),
  );
  const cited = renumber(
    source.cited,
    numbers,
    candidates.flatMap(({ cites }) => cites.map((work) => numbers[work])),
  );

  const flags = (isSet: (paper: number) => unknown): Uint8Array =>
    new Uint8Array(papers).map((_, paper) => (isSet(paper) ? 1 : 0));
  const knownRelevant = source.isAccepted.includes(1) ? source.isAccepted : source.isSeed;
  return {
    citations: { papers, works: workCount, citing, cited },
    terms: [...source.terms, ...candidates.map(({ record }) => hashRecordTerms(record))],
    isKnownRelevant: flags((paper) => knownRelevant[paper] && !source.isRejected[paper]),
    isRejected: flags((paper) => source.isRejected[paper]),
    hasReviewType: flags((paper) =>
      paper < libraryPapers ? source.isReview[paper] : candidates[paper - libraryPapers].record.type === "review",
    ),
  };
}

/** A short citation for each paper: `Dask 2009`, or the start of the title if no author is known. */
async function formatCitations(library: LibraryReader, keys: number[]): Promise<Map<number, string>> {
  const papers = await library.papers.list(["authors", "year", "title"], { keys: distinct(keys) });
  return new Map(
    papers.map(({ key, id, authors: [name], year, title }) => {
      const subject = name ? familyName({ name }) : title ? `"${shorten(title, 40)}"` : id;
      return [key, year === null ? subject : `${subject} ${year}`];
    }),
  );
}

/** Scores every paper by its similarity to the accepted papers, or to the seeds while none is accepted. */
export async function rankPapers(library: LibraryReader): Promise<RelevanceScores> {
  const source = await library.ranking.readRankingData();
  const input = buildRelevanceInput(source);
  const relevance = computeRelevance(input);
  const indexes = indexByKey(source);
  const isDecided = (key: number): boolean => source.isAccepted[indexes[key]] + source.isRejected[indexes[key]] > 0;
  const score = (key: number): number | null => (isDecided(key) ? null : relevance.scores[indexes[key]]);
  return {
    score,
    ranked(papers) {
      // A score has four decimals, so score and index fit in one number, and a typed array sorts without a comparator.
      const size = source.keys.length;
      const byIndex = new Array<(typeof papers)[number]>(size);
      for (const paper of papers) byIndex[indexes[paper.key]] = paper;
      const packed = new Float64Array(papers.length).map((_, at) => {
        const { key } = papers[at];
        return Math.round((1 - (score(key) ?? -1)) * 1e4) * size + indexes[key];
      });
      return Array.from(packed.sort(), (rank) => byIndex[rank % size]);
    },

    async why(keys) {
      if (!input.isKnownRelevant.includes(1))
        return keys.map((key) => (isDecided(key) ? null : "there is no accepted paper or seed to compare it with"));
      const titled = await library.papers.list(["title"], { keys });
      const titles = new Map(titled.map(({ key, title }) => [key, title]));
      const findEvidence = createEvidenceFinder(input, relevance);
      const found = keys.map((key) => (isDecided(key) ? null : findEvidence(indexes[key], titles.get(key) ?? "")));
      const coupled = found.flatMap((evidence) =>
        evidence?.coupled ? source.keys[evidence.coupled.relevantPaper] : [],
      );
      const citations = await formatCitations(library, coupled);
      const noun = source.isAccepted.includes(1) ? "accepted paper" : "seed";
      const getCitation = (relevantPaper: number): string => citations.get(source.keys[relevantPaper]) ?? "";
      return found.map((evidence) => evidence && describeEvidence(evidence, noun, getCitation));
    },
  };
}

/**
 * The relevance score that each of these OpenAlex records would have if all of them were imported. A record that is
 * already in the library gets its paper's score, even if that paper is accepted or rejected. A record that has only an
 * id is scored by the papers that cite it.
 */
export async function rankCandidates(library: LibraryReader, records: readonly SourceRecord[]): Promise<number[]> {
  const source = await library.ranking.readRankingData();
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
  const { scores } = computeRelevance(buildRelevanceInput(source, candidates, workCount));
  return numbers.map((number) => scores[indexes.get(getWorkNumber(number)) ?? -1]);
}
