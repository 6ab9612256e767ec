/*
 * Papers as TF-IDF vectors of length 1, for the regression. A feature is a word, a word pair or a citation link. Its
 * value is its emphasis times the square root of its rarity, and a feature of only one paper is left out.
 *
 * A paper's links come in an order that depends on the order of imports. So rarities and weights are integers, whose
 * sums are exact in any order.
 *
 * Each long loop has a small function of its own. V8 compiles a function while its first loop runs, and throws that
 * code away on reaching a second, which in a command this short would take most of the time.
 */

import { EMPHASIS_BITS, getEmphasis } from "../keywords/terms.js";

export type Features = {
  /** One or more lists of terms for each paper, such as its words and its word pairs: `lists[list][paper]`. */
  lists: Uint32Array[][];
  /** A term's feature is `term >>> shift`, which is less than `count`. */
  shift: number;
  count: number;
};

/*
 * Reading the features' entries from memory is most of the work, so an entry is one 32-bit integer. Its low bits hold
 * the rarity. Its high bits first hold the feature's number among those of the examples, and then its weight.
 */
const RARITY_BITS = 10;
const RARITY_MASK = 2 ** RARITY_BITS - 1;
const RARITY_UNITS = 64;
const WEIGHT_UNITS = 2 ** 13;
const HEAVIEST = 2 ** (31 - RARITY_BITS) - 1;
/** While the regression is solved, weights are kept this much more precisely. */
const EXTRA_PRECISION = 2 ** 10;

/** The features that the examples have, numbered from 1: where each one's entry is, its rarity and its weight. */
type ExampleFeatures = { size: number; slots: Int32Array; rarities: Int32Array; weights: Float64Array };

// `| 0` keeps a term a small integer, which is much faster.

function countFeatures(terms: Uint32Array, shift: number, table: Int32Array): void {
  for (let at = 0; at < terms.length; at++) table[(terms[at] | 0) >>> shift]++;
}

/** A count can exceed the number of papers through a mutual citation, or two words with the same hash. */
function replaceCountsByRarities(entries: Int32Array, rarities: Int32Array): void {
  for (let at = 0, most = rarities.length - 1; at < entries.length; at++)
    entries[at] = rarities[Math.min(entries[at], most)];
}

/** Appends the terms to `items` from `next` on, with each feature replaced by its number. Returns the next free index. */
function numberTerms(
  terms: Uint32Array,
  shift: number,
  offset: number,
  entries: Int32Array,
  known: ExampleFeatures,
  items: Int32Array,
  next: number,
): number {
  let end = next;
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] | 0;
    const slot = offset + (term >>> shift);
    const entry = entries[slot];
    if (entry === 0) continue;
    if (entry >>> RARITY_BITS === 0) {
      entries[slot] |= known.size << RARITY_BITS;
      known.slots[known.size] = slot;
      known.rarities[known.size++] = entry;
    }
    items[end++] = ((entries[slot] >>> RARITY_BITS) << EMPHASIS_BITS) | getEmphasis(term);
  }
  return end;
}

function measureLength(items: Int32Array, rarities: Int32Array): number {
  let squares = 0;
  for (let at = 0; at < items.length; at++) {
    const emphasis = getEmphasis(items[at]);
    squares += emphasis * emphasis * rarities[items[at] >> EMPHASIS_BITS];
  }
  return Math.sqrt(squares) || 1;
}

function addToWeights(items: Int32Array, amount: number, weights: Float64Array): void {
  for (let at = 0; at < items.length; at++) weights[items[at] >> EMPHASIS_BITS] += getEmphasis(items[at]) * amount;
}

function multiplyByRarities({ size, weights, rarities }: ExampleFeatures): void {
  for (let at = 0; at < size; at++) weights[at] = Math.trunc(weights[at] * rarities[at]);
}

function sumWeights(items: Int32Array, weights: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < items.length; at++) sum += getEmphasis(items[at]) * weights[items[at] >> EMPHASIS_BITS];
  return sum;
}

function storeWeights({ size, slots, rarities, weights }: ExampleFeatures, entries: Int32Array): void {
  for (let at = 1; at < size; at++) {
    const weight = Math.max(-HEAVIEST, Math.min(HEAVIEST, Math.round(weights[at] / EXTRA_PRECISION)));
    entries[slots[at]] = (weight << RARITY_BITS) | rarities[at];
  }
}

/** Adds the terms' share of the squared length to `sums[0]`, and of the product with the weights to `sums[1]`. */
function addTerms(terms: Uint32Array, shift: number, table: Int32Array, sums: Float64Array): void {
  const bits = RARITY_BITS;
  const mask = RARITY_MASK;
  let squares = 0;
  let product = 0;
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] | 0;
    const entry = table[term >>> shift];
    const emphasis = getEmphasis(term);
    squares += emphasis * emphasis * (entry & mask);
    product += emphasis * (entry >> bits);
  }
  sums[0] += squares;
  sums[1] += product;
}

export class FeatureVectors {
  /** The entries of every list's features, one list after another. */
  private readonly entries: Int32Array;
  /** Each list's part of `entries`. */
  private readonly tables: Int32Array[];
  private readonly known: ExampleFeatures;
  /** Each example's terms, with their features' numbers, and the length of its vector. */
  private readonly examples: { items: Int32Array; length: number }[];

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
    for (const [at, table] of this.tables.entries()) for (const terms of lists[at]) countFeatures(terms, shift, table);
    const rarityOf = (papers: number): number => Math.ceil(RARITY_UNITS * Math.log((size + 1) / papers));
    replaceCountsByRarities(
      entries,
      new Int32Array(size + 1).map((_, papers) => (papers < 2 ? 0 : rarityOf(papers))),
    );

    const termCount = lists.reduce((sum, list) => examples.reduce((own, paper) => own + list[paper].length, sum), 0);
    const all = new Int32Array(termCount);
    const most = 1 + Math.min(termCount, entries.length);
    const known = {
      size: 1,
      slots: new Int32Array(most),
      rarities: new Int32Array(most),
      weights: new Float64Array(most),
    };
    this.known = known;
    let end = 0;
    this.examples = Array.from(examples, (paper) => {
      const start = end;
      for (let at = 0; at < lists.length; at++)
        end = numberTerms(lists[at][paper], shift, at * count, entries, known, all, end);
      const items = all.subarray(start, end);
      return { items, length: measureLength(items, known.rarities) };
    });
  }

  /** Sets the weights to the sum of the examples' vectors, each multiplied by its coefficient. */
  private combineExamples(coefficients: Float64Array): void {
    const { known, examples } = this;
    known.weights.fill(0, 0, known.size);
    for (let row = 0; row < examples.length; row++) {
      const { items, length } = examples[row];
      addToWeights(items, (WEIGHT_UNITS * EXTRA_PRECISION * coefficients[row]) / length, known.weights);
    }
    multiplyByRarities(known);
  }

  /** For each example, the sum of its cosines with all the examples, each multiplied by that one's coefficient. */
  scoreExamples(coefficients: Float64Array): Float64Array {
    this.combineExamples(coefficients);
    return coefficients.map((_, row) => {
      const { items, length } = this.examples[row];
      return sumWeights(items, this.known.weights) / length / (WEIGHT_UNITS * EXTRA_PRECISION);
    });
  }

  /** The same as `scoreExamples`, for every paper. It fixes the weights that `weigh` reports. */
  scorePapers(coefficients: Float64Array): Float64Array {
    this.combineExamples(coefficients);
    storeWeights(this.known, this.entries);
    const { lists, shift } = this.features;
    const sums = new Float64Array(2);
    return new Float64Array(lists[0].length).map((_, paper) => {
      sums[0] = sums[1] = 0;
      for (let at = 0; at < lists.length; at++) addTerms(lists[at][paper], shift, this.tables[at], sums);
      return sums[1] / (Math.sqrt(sums[0]) || 1) / WEIGHT_UNITS;
    });
  }

  /** How much a term of the first list adds to its paper's score. The values are comparable only within one paper. */
  weigh(term: number): number {
    return getEmphasis(term) * (this.entries[term >>> this.features.shift] >> RARITY_BITS);
  }
}
