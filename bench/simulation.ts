// Simulated screening of a review whose included papers are known. docs/methods/scent.md defines the measures.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { PackedLists } from "../src/domain/common/packed-lists.js";
import { compareText } from "../src/domain/common/text.js";
import { hashRecordText } from "../src/domain/keywords/terms.js";
import { computeRelevance, type RelevanceInput } from "../src/domain/ranking/relevance.js";
import { testStopping } from "../src/domain/ranking/stopping.js";
import { workNumber } from "../src/domain/records/identifiers.js";
import { workToRecord } from "../src/sources/formats/openalex-work.js";

const BATCH = 10;
const RECALL = 0.95;
const CONFIDENCE = 0.95;

type Review = { input: Omit<RelevanceInput, "isKnownRelevant" | "isRejected">; isIncluded: boolean[] };

/** Reads a folder of the SYNERGY data set: `works.jsonl.gz`, and `labels.csv` with the id first and the label last. */
export function readReview(folder: string): Review {
  const included = new Set(readFileSync(join(folder, "labels.csv"), "utf8").match(/W\d+(?=,.*,1\r?$)/gm));
  const lines = gunzipSync(readFileSync(join(folder, "works.jsonl.gz"))).toString();
  const records = lines
    .trim()
    .split("\n")
    .map((line) => workToRecord(JSON.parse(line)))
    .sort((a, b) => compareText(a.openalex, b.openalex));
  const works = new Map(records.map(({ openalex }, paper) => [workNumber(openalex), paper]));
  for (const { cites } of records) for (const work of cites) works.set(work, works.get(work) ?? works.size);
  const texts = records.map(hashRecordText);
  const citing = Int32Array.from(records.flatMap(({ cites }, paper) => cites.map(() => paper)));
  const cited = Int32Array.from(records.flatMap(({ cites }) => cites.map((work) => works.get(work))));
  return {
    isIncluded: records.map(({ openalex }) => included.has(openalex)),
    input: {
      citations: { papers: records.length, works: works.size, citing, cited },
      terms: PackedLists.from(texts.map(({ words }) => words)),
      pairs: PackedLists.from(texts.map(({ pairs }) => pairs)),
      hasReviewType: Uint8Array.from(records, ({ type }) => Number(type === "review")),
    },
  };
}

/**
 * Starts from the included and the excluded paper at position `start`, then decides the ten best and ranks again.
 * Returns, for every paper in the order of reading, whether it is included.
 */
export function screen({ input, isIncluded }: Review, start: number): boolean[] {
  const papers = [...isIncluded.keys()];
  const [included, excluded] = [true, false].map((label) => papers.filter((paper) => isIncluded[paper] === label));
  const isKnownRelevant = new Uint8Array(papers.length);
  const isRejected = new Uint8Array(papers.length);
  const read: boolean[] = [];
  for (let batch = [included[start], excluded[start]]; ; ) {
    for (const paper of batch) {
      (isIncluded[paper] ? isKnownRelevant : isRejected)[paper] = 1;
      read.push(isIncluded[paper]);
    }
    if (included.every((paper) => isKnownRelevant[paper])) return papers.map((at) => read[at] ?? false);
    const { scores } = computeRelevance({ ...input, isKnownRelevant, isRejected });
    const undecided = papers.filter((paper) => !isKnownRelevant[paper] && !isRejected[paper]);
    batch = undecided.sort((a, b) => scores[b] - scores[a]).slice(0, BATCH);
  }
}

/** How many papers have been read when the stopping test, tried after each batch, first allows stopping. */
function findStop(read: readonly boolean[]): number {
  const target = { recall: RECALL, confidence: CONFIDENCE };
  let count = 2;
  while (count < read.length && !testStopping(read.slice(0, count), read.length - count, target).can_stop)
    count += BATCH;
  return Math.min(count, read.length);
}

type Measures = { to95: number; loss: number; readAtStop: number; stoppedShort: boolean };

export function measureOrder(read: readonly boolean[]): Measures {
  const places = [...read.keys()].filter((at) => read[at]);
  const needed = places[Math.ceil(RECALL * places.length) - 1] + 1;
  const delay = places.reduce((sum, place, found) => sum + place - found, 0);
  const stop = findStop(read);
  return {
    to95: needed / read.length,
    loss: delay / (places.length * (read.length - places.length)),
    readAtStop: stop / read.length,
    stoppedShort: stop < needed,
  };
}
