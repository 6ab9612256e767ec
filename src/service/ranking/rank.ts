import { familyName } from "../../domain/authors/names.js";
import { distinct } from "../../domain/common/collections.js";
import { placesIn } from "../../domain/common/sparse-rows.js";
import { shorten } from "../../domain/common/text.js";
import { termsOf } from "../../domain/keywords/terms.js";
import { computeRelevance, type RelevanceInput } from "../../domain/ranking/relevance.js";
import { evidenceFinder, inWords } from "../../domain/ranking/why.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { LibraryReader } from "../ports.js";
import type { RankingData } from "./ports.js";

/** The scent of the library's papers, by their keys. It serves only while that library is open. */
export type RelevanceScores = {
  /** `null` for a paper that is decided. */
  score(key: number): number | null;
  /** In the order of `keys`; `null` for a paper that is decided. */
  why(keys: readonly number[]): Promise<(string | null)[]>;
  /** Best first, then the decided papers; ties by id. */
  ranked<Paper extends { key: number }>(papers: readonly Paper[]): Paper[];
};

/** A work that is to count as a paper though the library does not hold it. */
type Newcomer = { work: number; cites: number[]; record: SourceRecord };

const placesOfKeys = ({ keys }: RankingData): Int32Array =>
  placesIn(keys, keys.reduce((most, key) => Math.max(most, key), 0) + 1);

/** Each of `values` under its new number, followed by `more`. */
function translated(values: Int32Array, numbers: Int32Array, more: number[]): Int32Array {
  const result = new Int32Array(values.length + more.length);
  for (let at = 0; at < values.length; at++) result[at] = numbers[values[at]];
  result.set(more, values.length);
  return result;
}

/** Numbers the papers first, then the newcomers, then the works that are only cited. */
function inputOf(source: RankingData, newcomers: Newcomer[] = [], workCount = source.workCount): RelevanceInput {
  const held = source.keys.length;
  const papers = held + newcomers.length;
  const numbers = placesIn(source.works, workCount);
  for (const [at, { work }] of newcomers.entries()) numbers[work] = held + at;
  for (let work = 0, next = papers; work < workCount; work++) if (numbers[work] < 0) numbers[work] = next++;

  const places = placesOfKeys(source);
  const citing = translated(
    source.citing,
    places,
    newcomers.flatMap(({ work, cites }) => cites.map(() => numbers[work])),
  );
  const cited = translated(
    source.cited,
    numbers,
    newcomers.flatMap(({ cites }) => cites.map((work) => numbers[work])),
  );

  const flags = (isSet: (paper: number) => unknown): Uint8Array =>
    new Uint8Array(papers).map((_, paper) => (isSet(paper) ? 1 : 0));
  const anchors = source.isAccepted.includes(1) ? source.isAccepted : source.isSeed;
  return {
    citations: { papers, works: workCount, citing, cited },
    terms: [...source.terms, ...newcomers.map(({ record }) => termsOf(record))],
    isAnchor: flags((paper) => anchors[paper] && !source.isRejected[paper]),
    isRejected: flags((paper) => source.isRejected[paper]),
    typedReview: flags((paper) =>
      paper < held ? source.isReview[paper] : newcomers[paper - held].record.type === "review",
    ),
  };
}

/** `Dask 2009`, or the start of the title where no author is known. */
async function citationsOf(library: LibraryReader, keys: number[]): Promise<Map<number, string>> {
  const papers = await library.papers.list(["authors", "year", "title"], { keys: distinct(keys) });
  return new Map(
    papers.map(({ key, id, authors: [name], year, title }) => {
      const subject = name ? familyName({ name }) : title ? `"${shorten(title, 40)}"` : id;
      return [key, year === null ? subject : `${subject} ${year}`];
    }),
  );
}

/** Closeness to the anchors: the accepted papers, or the seeds while none is accepted. */
export async function rankPapers(library: LibraryReader): Promise<RelevanceScores> {
  const source = await library.ranking.source();
  const input = inputOf(source);
  const scent = computeRelevance(input);
  const places = placesOfKeys(source);
  const isDecided = (key: number): boolean => source.isAccepted[places[key]] + source.isRejected[places[key]] > 0;
  const score = (key: number): number | null => (isDecided(key) ? null : scent.scores[places[key]]);
  return {
    score,
    ranked(papers) {
      // A score has four decimals, so it packs with the place into one number, and numbers sort natively.
      const size = source.keys.length;
      const byPlace = new Array<(typeof papers)[number]>(size);
      for (const paper of papers) byPlace[places[paper.key]] = paper;
      const packed = new Float64Array(papers.length).map((_, at) => {
        const { key } = papers[at];
        return Math.round((1 - (score(key) ?? -1)) * 1e4) * size + places[key];
      });
      return Array.from(packed.sort(), (rank) => byPlace[rank % size]);
    },

    async why(keys) {
      if (!input.isAnchor.includes(1))
        return keys.map((key) => (isDecided(key) ? null : "there is no accepted paper or seed to compare it with"));
      const titled = await library.papers.list(["title"], { keys });
      const titles = new Map(titled.map(({ key, title }) => [key, title]));
      const evidenceFor = evidenceFinder(input, scent);
      const found = keys.map((key) => (isDecided(key) ? null : evidenceFor(places[key], titles.get(key) ?? "")));
      const coupled = found.flatMap((evidence) => (evidence?.coupled ? source.keys[evidence.coupled.anchor] : []));
      const citations = await citationsOf(library, coupled);
      const noun = source.isAccepted.includes(1) ? "accepted paper" : "seed";
      const nameOf = (anchor: number): string => citations.get(source.keys[anchor]) ?? "";
      return found.map((evidence) => evidence && inWords(evidence, noun, nameOf));
    },
  };
}

/**
 * The scent that each of these OpenAlex records would have if all of them joined the library. One that is there
 * already gets its paper's score, decided or not. A record with nothing but its id is scored by who cites it.
 */
export async function rankCandidates(library: LibraryReader, finds: readonly SourceRecord[]): Promise<number[]> {
  const source = await library.ranking.source();
  // A record without an id gets a negative number, which nothing cites.
  const numbers = finds.map(({ openalex }, at) => (openalex ? workNumber(openalex) : -1 - at));
  const works = await library.ranking.worksOf(distinct([...numbers, ...finds.flatMap(({ cites }) => cites)]));
  let workCount = source.workCount;
  const workOf = (number: number): number => {
    const work = works.get(number) ?? workCount++;
    works.set(number, work);
    return work;
  };

  const places = new Map(Array.from(source.works, (work, place) => [work, place]));
  const newcomers: Newcomer[] = [];
  for (const [at, record] of finds.entries()) {
    const work = workOf(numbers[at]);
    if (places.has(work)) continue;
    places.set(work, places.size);
    newcomers.push({ work, record, cites: distinct(record.cites.map(workOf)) });
  }
  const { scores } = computeRelevance(inputOf(source, newcomers, workCount));
  return numbers.map((number) => scores[places.get(workOf(number)) ?? -1]);
}
