// Finds the runs of up to four words that many papers have. A run can be frequent only if the run of all its words but
// the last is, so runs grow one word at a time, and rare ones are never stored.

import { sortByFrequency } from "../common/collections.js";
import { dedupeRows, groupIndexes, rowAt, type SparseRows } from "../common/sparse-rows.js";
import { compareText } from "../common/text.js";
import { createTextReader } from "./abstract-words.js";
import { LONGEST_PHRASE, type Phrase } from "./phrases.js";

export type Text = { title: string | null; abstract: string | null };

/** Terms in the order of their ids, and those of each paper. */
export type Terms = { ids: string[]; names: string[]; ofPapers: SparseRows };

/** All the texts end to end. Each position holds an index into `spellings`, or 0 where a phrase must end. */
type Words = { tokens: Int32Array; paperAt: Int32Array; spellings: Phrase[] };

const SPELLING_SAMPLE = 25;
/** Past participles and adverbs may be part of a term, as in `patterned media`, but a term does not end in one. */
const NOT_A_NOUN =
  /(?:\w{3}[^e]ed(?<!watershed|infrared|seabed|testbed)|(?:al|ic|ous|ive|nt|te|ed|ing|ful|ct|ar|gh|id|ng|se|asi|ari|ge|ve|ow)ly)$/;

function readWords(texts: readonly Text[]): Words {
  const readText = createTextReader();
  const numbers = new Map<Phrase | null, number>([[null, 0]]);
  const ofPapers = texts.map(({ title, abstract }) => {
    const own: number[] = [];
    for (const word of readText(title, abstract)) {
      const number = numbers.get(word) ?? numbers.set(word, numbers.size).size - 1;
      if (number > 0 || own.at(-1) !== 0) own.push(number);
    }
    return Int32Array.from(own);
  });
  const tokens = new Int32Array(ofPapers.reduce((sum, own) => sum + own.length, 0));
  const paperAt = new Int32Array(tokens.length);
  for (let paper = 0, at = 0; paper < ofPapers.length; at += ofPapers[paper++].length) {
    tokens.set(ofPapers[paper], at);
    paperAt.fill(paper, at, at + ofPapers[paper].length);
  }
  return { tokens, paperAt, spellings: [...numbers.keys()].map((word) => word ?? { key: "", text: "" }) };
}

/** `positions` must be ascending. */
function countPapers(positions: Int32Array, paperAt: Int32Array): number {
  let papers = 0;
  for (let at = 0; at < positions.length; at++)
    if (at === 0 || paperAt[positions[at]] !== paperAt[positions[at - 1]]) papers++;
  return papers;
}

/** For each length from 1, the runs that at least `minimum` papers have. A run is the positions at which it starts. */
function findFrequentRuns({ tokens, paperAt, spellings }: Words, minimum: number): Int32Array[][] {
  const numbers = new Map(spellings.map(({ key }, at) => [key, at] as const).reverse());
  const wordOfSpelling = Int32Array.from(spellings, ({ key }) => numbers.get(key) ?? 0);
  const words = tokens.map((spelling) => wordOfSpelling[spelling]);
  const byWord = groupIndexes(words, spellings.length);
  const isFrequent = (run: Int32Array): boolean => run.length >= minimum && countPapers(run, paperAt) >= minimum;
  const runs = [
    spellings
      .map((_, word) => rowAt(byWord, word))
      .slice(1)
      .filter(isFrequent),
  ];

  const counts = new Int32Array(spellings.length);
  function extendRun(run: Int32Array, length: number): Int32Array[] {
    const longer = new Map<number, number[]>();
    for (const position of run) counts[words[position + length]]++;
    for (const position of run) {
      const next = words[position + length];
      if (next > 0 && counts[next] >= minimum && !longer.get(next)?.push(position)) longer.set(next, [position]);
    }
    for (const position of run) counts[words[position + length]] = 0;
    return [...longer.values()].map((starts) => Int32Array.from(starts)).filter(isFrequent);
  }
  for (let length = 1; length < LONGEST_PHRASE; length++)
    runs.push(runs[length - 1].flatMap((run) => extendRun(run, length)));
  return runs;
}

/** The terms of at least `minimum` papers. A shorter term counts only where it stands outside a longer one. */
export function findFrequentTerms(texts: readonly Text[], minimum: number): Terms {
  const words = readWords(texts);
  const { tokens, paperAt, spellings } = words;
  const spell = (position: number, length: number, form: keyof Phrase): string =>
    Array.from(tokens.subarray(position, position + length), (spelling) => spellings[spelling][form]).join(" ");

  // For each position, how many words from there on belong to a term.
  const taken = new Uint8Array(tokens.length);
  const found: { id: string; name: string; starts: Int32Array }[] = [];
  for (const [index, runs] of [...findFrequentRuns(words, minimum).entries()].reverse()) {
    const length = index + 1;
    for (const run of runs) {
      if (NOT_A_NOUN.test(spellings[tokens[run[0] + index]].key)) continue;
      const starts = run.filter((position) => taken[position] < length);
      if (countPapers(starts, paperAt) < minimum) continue;
      for (const position of starts)
        for (let at = 0; at < length; at++) taken[position + at] = Math.max(taken[position + at], length - at);
      const sample = Array.from(starts.subarray(0, SPELLING_SAMPLE), (position) => spell(position, length, "text"));
      found.push({ id: spell(starts[0], length, "key"), name: sortByFrequency(sample)[0], starts });
    }
  }

  // Two runs can have one id, as `x-ray imaging` and `x-ray-imaging` do.
  const names = new Map(found.toSorted((a, b) => a.starts.length - b.starts.length).map(({ id, name }) => [id, name]));
  const ids = [...names.keys()].sort(compareText);
  const numbers = new Map(ids.map((id, term) => [id, term]));
  const papers = new Int32Array(found.reduce((sum, { starts }) => sum + starts.length, 0));
  const terms = new Int32Array(papers.length);
  let next = 0;
  for (const { id, starts } of found) {
    terms.fill(numbers.get(id) ?? 0, next, next + starts.length);
    for (const position of starts) papers[next++] = paperAt[position];
  }
  const { start, items } = groupIndexes(papers, texts.length);
  const ofPapers = dedupeRows({ start, items: items.map((at) => terms[at]) }, ids.length);
  return { ids, names: ids.map((id) => names.get(id) ?? id), ofPapers };
}
