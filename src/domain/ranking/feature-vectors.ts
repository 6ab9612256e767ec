/*
 * Papers as TF-IDF vectors of length 1, for the regression. A feature is a word, a word pair or a citation link. Its
 * entry is its emphasis times the square root of its rarity, and a feature of only one paper is left out.
 *
 * A paper's links come in an order that depends on the order of imports. So rarities and weights are integers, whose
 * sums are exact in any order.
 */

import { EMPHASIS_BITS, getEmphasis } from "../keywords/terms.js";

export type Features = {
  /** One or more lists of terms for each paper, such as its words and its word pairs: `lists[list][paper]`. */
  lists: Uint32Array[][];
  /** A term's feature is `term >>> shift`, which is less than `count`. */
  shift: number;
  count: number;
};

const RARITY_UNITS = 2 ** 10;
const WEIGHT_UNITS = 2 ** 16;

// The next two functions loop over every term in the library. `| 0` keeps a term a small integer, which is much faster.

function countFeatures(terms: Uint32Array, shift: number, table: Int32Array): void {
  for (let at = 0; at < terms.length; at++) table[((terms[at] | 0) >>> shift) << 1]++;
}

/** Adds the terms' share of the squared length to `sums[0]`, and of the product with the weights to `sums[1]`. */
function addTerms(terms: Uint32Array, shift: number, table: Int32Array, sums: Float64Array): void {
  let squares = 0;
  let product = 0;
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] | 0;
    const slot = (term >>> shift) << 1;
    const emphasis = getEmphasis(term);
    squares += emphasis * emphasis * table[slot];
    product += emphasis * table[slot + 1];
  }
  sums[0] += squares;
  sums[1] += product;
}

export class FeatureVectors {
  /** Each feature's rarity and weight, side by side because reading them from memory is most of the work. */
  private readonly table: Int32Array;
  /** Where in `table` each feature of the examples is. */
  private readonly slots: number[] = [];
  /** The examples' terms as sparse rows. Each holds an index into `slots` in place of its feature. */
  private readonly start: Int32Array;
  private readonly items: Int32Array;
  private readonly lengths: Float64Array;
  private readonly rarities: Int32Array;
  /** The weight of each of `slots`, as the last call of `combineExamples` left it. */
  private readonly weights: Float64Array;

  /** `examples` are the papers to learn from. */
  constructor(
    private readonly features: Features,
    examples: Int32Array,
  ) {
    const { lists, shift, count } = features;
    const size = lists[0].length;
    const table = new Int32Array(2 * count);
    for (const list of lists) for (const terms of list) countFeatures(terms, shift, table);
    // A count can exceed `size` through a mutual citation, or two words with the same hash.
    const rarityOf = new Int32Array(size + 1).map((_, papers) =>
      papers < 2 ? 0 : RARITY_UNITS * Math.log((size + 1) / papers),
    );
    for (let slot = 0; slot < table.length; slot += 2) table[slot] = rarityOf[Math.min(table[slot], size)];
    this.table = table;

    let termCount = 0;
    for (const paper of examples) for (const list of lists) termCount += list[paper].length;
    this.items = new Int32Array(termCount);
    this.start = new Int32Array(examples.length + 1);
    this.lengths = new Float64Array(examples.length);
    for (const [row, paper] of examples.entries()) this.addExample(row, paper);
    this.rarities = Int32Array.from(this.slots, (slot) => table[slot]);
    this.weights = new Float64Array(this.slots.length);
  }

  /** Until there are weights, their places in `table` hold each feature's position in `slots`, counted from 1. */
  private addExample(row: number, paper: number): void {
    const { table, slots, items } = this;
    const { lists, shift } = this.features;
    let next = this.start[row];
    let squares = 0;
    for (const list of lists) {
      const terms = list[paper];
      for (let at = 0; at < terms.length; at++) {
        const slot = (terms[at] >>> shift) << 1;
        if (table[slot] === 0) continue;
        const emphasis = getEmphasis(terms[at]);
        table[slot + 1] ||= slots.push(slot);
        items[next++] = ((table[slot + 1] - 1) << EMPHASIS_BITS) | emphasis;
        squares += emphasis * emphasis * table[slot];
      }
    }
    this.start[row + 1] = next;
    this.lengths[row] = Math.sqrt(squares) || 1;
  }

  /** Sets `weights` to the sum of the examples' vectors, each multiplied by its coefficient. */
  private combineExamples(coefficients: Float64Array): void {
    const { start, items, lengths, rarities, weights } = this;
    weights.fill(0);
    for (let row = 0; row < lengths.length; row++) {
      const amount = (WEIGHT_UNITS * coefficients[row]) / lengths[row];
      for (let at = start[row], end = start[row + 1]; at < end; at++)
        weights[items[at] >> EMPHASIS_BITS] += getEmphasis(items[at]) * amount;
    }
    for (let at = 0; at < weights.length; at++) weights[at] = Math.trunc(weights[at] * rarities[at]);
  }

  /** For each example, the sum of its cosines with all the examples, each multiplied by that one's coefficient. */
  scoreExamples(coefficients: Float64Array): Float64Array {
    this.combineExamples(coefficients);
    const { start, items, lengths, weights } = this;
    const scores = new Float64Array(lengths.length);
    for (let row = 0; row < scores.length; row++) {
      let product = 0;
      for (let at = start[row], end = start[row + 1]; at < end; at++)
        product += getEmphasis(items[at]) * weights[items[at] >> EMPHASIS_BITS];
      scores[row] = product / lengths[row] / WEIGHT_UNITS;
    }
    return scores;
  }

  /** The same as `scoreExamples`, for every paper. It fixes the weights that `weigh` reports. */
  scorePapers(coefficients: Float64Array): Float64Array {
    this.combineExamples(coefficients);
    const { table, slots, weights } = this;
    for (let at = 0; at < slots.length; at++) table[slots[at] + 1] = weights[at];
    const { lists, shift } = this.features;
    const scores = new Float64Array(lists[0].length);
    const sums = new Float64Array(2);
    for (let paper = 0; paper < scores.length; paper++) {
      sums[0] = sums[1] = 0;
      for (const list of lists) addTerms(list[paper], shift, table, sums);
      scores[paper] = sums[1] / (Math.sqrt(sums[0]) || 1) / WEIGHT_UNITS;
    }
    return scores;
  }

  /** How much a term adds to its paper's score. The values are comparable only within one paper. */
  weigh(term: number): number {
    return getEmphasis(term) * this.table[((term >>> this.features.shift) << 1) + 1];
  }
}
