/*
 * Papers as TF-IDF vectors of length 1, for the regression. A feature is a word, a word pair or a citation link. Its
 * value is its emphasis times the square root of its rarity, and a feature of only one paper is left out.
 *
 * A paper's links come in an order that depends on the order of imports. So rarities and weights are integers, whose
 * sums are exact in any order.
 *
 * Each long loop has a small function of its own. V8 compiles a function while its first loop runs, and throws that
 * code away on reaching a second, which in a command this short would take most of the time. The loops work with local
 * copies of constants, because V8 would read and check a module's constant at every step.
 */

import type { PackedLists } from "../common/packed-lists.js";
import { EMPHASIS_BITS, EMPHASIS_MASK } from "../keywords/terms.js";

export type Features = {
  /** One or more lists of terms for each paper, such as its words and its word pairs. */
  lists: PackedLists[];
  /** A term's feature is `term >>> shift`, which is less than `count`. */
  shift: number;
  count: number;
};

/*
 * Reading the features' entries from memory is most of the work, so an entry is one 32-bit integer. Its low bits hold
 * the rarity. Its high bits first hold the feature's number among those of the examples, and then its weight.
 */
const RARITY_BITS = 10;
const RARITY_UNITS = 64;
const WEIGHT_UNITS = 2 ** 13;
/** The largest weight that fits in an entry. */
const MAX_WEIGHT = 2 ** (31 - RARITY_BITS) - 1;
/** While the regression is solved, weights are kept this much more precisely. */
const EXTRA_PRECISION = 2 ** 10;

/**
 * The features that the examples have, numbered from 1: where each one's entry is, its rarity and its weight. `items`
 * are the examples' terms, one example after another, with each feature replaced by its number.
 */
type ExampleFeatures = {
  size: number;
  slots: Int32Array;
  rarities: Int32Array;
  weights: Float64Array;
  items: Int32Array;
};

function countFeatures(terms: Int32Array, start: number, end: number, shift: number, table: Int32Array): void {
  // Four at a time, so that the processor waits for four entries at once.
  let at = start;
  for (; at + 3 < end; at += 4) {
    const first = terms[at] >>> shift;
    const second = terms[at + 1] >>> shift;
    const third = terms[at + 2] >>> shift;
    const fourth = terms[at + 3] >>> shift;
    table[first]++;
    table[second]++;
    table[third]++;
    table[fourth]++;
  }
  for (; at < end; at++) table[terms[at] >>> shift]++;
}

/** A count can exceed the number of papers through a mutual citation, or two words with the same hash. */
function replaceCountsByRarities(entries: Int32Array, rarities: Int32Array): void {
  for (let at = 0, most = rarities.length - 1; at < entries.length; at++)
    if (entries[at] > 0) entries[at] = rarities[Math.min(entries[at], most)];
}

/** Appends the terms to `known.items` from `next` on. Returns the next free index. */
function numberTerms(
  terms: Int32Array,
  start: number,
  end: number,
  shift: number,
  offset: number,
  entries: Int32Array,
  known: ExampleFeatures,
  next: number,
): number {
  const { items, slots, rarities } = known;
  const emphasisBits = EMPHASIS_BITS;
  const emphasisMask = EMPHASIS_MASK;
  let free = next;
  for (let at = start; at < end; at++) {
    const slot = offset + (terms[at] >>> shift);
    const entry = entries[slot];
    if (entry === 0) continue;
    let number = entry >>> RARITY_BITS;
    if (number === 0) {
      number = known.size++;
      entries[slot] = entry | (number << RARITY_BITS);
      slots[number] = slot;
      rarities[number] = entry;
    }
    items[free++] = (number << emphasisBits) | (terms[at] & emphasisMask);
  }
  return free;
}

function measureLength({ items, rarities }: ExampleFeatures, start: number, end: number): number {
  const emphasisBits = EMPHASIS_BITS;
  const emphasisMask = EMPHASIS_MASK;
  let squares = 0;
  for (let at = start; at < end; at++) {
    const emphasis = items[at] & emphasisMask;
    squares += emphasis * emphasis * rarities[items[at] >> emphasisBits];
  }
  return Math.sqrt(squares) || 1;
}

function addToWeights({ items, weights }: ExampleFeatures, start: number, end: number, amount: number): void {
  const emphasisBits = EMPHASIS_BITS;
  const emphasisMask = EMPHASIS_MASK;
  for (let at = start; at < end; at++) {
    const item = items[at];
    weights[item >> emphasisBits] += (item & emphasisMask) * amount;
  }
}

function multiplyByRarities({ size, weights, rarities }: ExampleFeatures): void {
  for (let at = 0; at < size; at++) weights[at] = Math.trunc(weights[at] * rarities[at]);
}

function sumWeights({ items, weights }: ExampleFeatures, start: number, end: number): number {
  const emphasisBits = EMPHASIS_BITS;
  const emphasisMask = EMPHASIS_MASK;
  let sum = 0;
  for (let at = start; at < end; at++) {
    const item = items[at];
    sum += (item & emphasisMask) * weights[item >> emphasisBits];
  }
  return sum;
}

function storeWeights({ size, slots, rarities, weights }: ExampleFeatures, entries: Int32Array): void {
  for (let at = 1; at < size; at++) {
    const weight = Math.max(-MAX_WEIGHT, Math.min(MAX_WEIGHT, Math.round(weights[at] / EXTRA_PRECISION)));
    entries[slots[at]] = (weight << RARITY_BITS) | rarities[at];
  }
}

// These two run for every term in the library, so they spell out EMPHASIS_MASK (3) and RARITY_BITS (10, or the mask 1023).
function squareTerm(term: number, entry: number): number {
  return Math.imul(Math.imul(term & 3, term & 3), entry & 1023);
}
function weighTerm(term: number, entry: number): number {
  return Math.imul(term & 3, entry >> 10);
}

/** Adds the terms' share of the squared length to `sums[2 * paper]`, and of the product with the weights to the next. */
function addTerms(
  terms: Int32Array,
  start: number,
  end: number,
  shift: number,
  table: Int32Array,
  sums: Float64Array,
  paper: number,
): void {
  let squares = 0;
  let product = 0;
  let at = start;
  for (; at + 3 < end; at += 4) {
    const a = terms[at];
    const b = terms[at + 1];
    const c = terms[at + 2];
    const d = terms[at + 3];
    const ofA = table[a >>> shift];
    const ofB = table[b >>> shift];
    const ofC = table[c >>> shift];
    const ofD = table[d >>> shift];
    squares += (squareTerm(a, ofA) + squareTerm(b, ofB) + squareTerm(c, ofC) + squareTerm(d, ofD)) | 0;
    product += (weighTerm(a, ofA) + weighTerm(b, ofB) + weighTerm(c, ofC) + weighTerm(d, ofD)) | 0;
  }
  for (; at < end; at++) {
    squares += squareTerm(terms[at], table[terms[at] >>> shift]);
    product += weighTerm(terms[at], table[terms[at] >>> shift]);
  }
  sums[2 * paper] += squares;
  sums[2 * paper + 1] += product;
}

function divideByLengths(sums: Float64Array): Float64Array {
  const scores = new Float64Array(sums.length / 2);
  for (let paper = 0; paper < scores.length; paper++)
    scores[paper] = sums[2 * paper + 1] / (Math.sqrt(sums[2 * paper]) || 1) / WEIGHT_UNITS;
  return scores;
}

export class FeatureVectors {
  /** The entries of every list's features, one list after another. */
  private readonly entries: Int32Array;
  /** Each list's part of `entries`. */
  private readonly tables: Int32Array[];
  private readonly known: ExampleFeatures;
  /** Where each example's terms are in `known.items`, and the length of its vector. */
  private readonly examples: { start: number; end: number; length: number }[];

  /** `examples` are the papers to learn from. */
  constructor(
    private readonly features: Features,
    examples: Int32Array,
  ) {
    const { lists, shift, count } = features;
    const size = lists[0].length;
    const entries = new Int32Array(lists.length * count);
    this.entries = entries;
    this.tables = lists.map((_, at) => entries.subarray(at * count, (at + 1) * count));
    for (const [at, table] of this.tables.entries())
      lists[at].readAll((terms, start, end) => countFeatures(terms, start, end, shift, table));
    const rarityOf = (papers: number): number => Math.ceil(RARITY_UNITS * Math.log((size + 1) / papers));
    replaceCountsByRarities(
      entries,
      new Int32Array(size + 1).map((_, papers) => (papers < 2 ? 0 : rarityOf(papers))),
    );

    const termCount = lists.reduce((sum, list) => examples.reduce((own, paper) => own + list.at(paper).length, sum), 0);
    const most = 1 + Math.min(termCount, entries.length);
    const known = {
      size: 1,
      slots: new Int32Array(most),
      rarities: new Int32Array(most),
      weights: new Float64Array(most),
      items: new Int32Array(termCount),
    };
    this.known = known;
    let end = 0;
    this.examples = Array.from(examples, (paper) => {
      const start = end;
      for (let at = 0; at < lists.length; at++)
        end = lists[at].read(paper, (terms, from, to) =>
          numberTerms(terms, from, to, shift, at * count, entries, known, end),
        );
      return { start, end, length: measureLength(known, start, end) };
    });
  }

  /** Sets the weights to the sum of the examples' vectors, each multiplied by its coefficient. */
  private combineExamples(coefficients: Float64Array): void {
    const { known, examples } = this;
    known.weights.fill(0, 0, known.size);
    for (let row = 0; row < examples.length; row++) {
      const { start, end, length } = examples[row];
      addToWeights(known, start, end, (WEIGHT_UNITS * EXTRA_PRECISION * coefficients[row]) / length);
    }
    multiplyByRarities(known);
  }

  /** For each example, the sum of its cosines with all the examples, each multiplied by that one's coefficient. */
  scoreExamples(coefficients: Float64Array): Float64Array {
    this.combineExamples(coefficients);
    return coefficients.map((_, row) => {
      const { start, end, length } = this.examples[row];
      return sumWeights(this.known, start, end) / length / (WEIGHT_UNITS * EXTRA_PRECISION);
    });
  }

  /** The same as `scoreExamples`, for every paper. It fixes the weights that `weigh` reports. */
  scorePapers(coefficients: Float64Array): Float64Array {
    this.combineExamples(coefficients);
    storeWeights(this.known, this.entries);
    const { lists, shift } = this.features;
    const sums = new Float64Array(2 * lists[0].length);
    for (const [at, table] of this.tables.entries())
      lists[at].readAll((terms, start, end, paper) => addTerms(terms, start, end, shift, table, sums, paper));
    return divideByLengths(sums);
  }

  /** How much a term of the first list adds to its paper's score. The values are comparable only within one paper. */
  weigh(term: number): number {
    return weighTerm(term, this.entries[term >>> this.features.shift]);
  }
}
