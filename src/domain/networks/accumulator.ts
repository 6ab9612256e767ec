import type { SparseRows } from "../common/sparse-rows.js";
import type { Adjacency } from "./edges.js";

/** With fewer possible keys than this, the built-in sort is done before V8 has optimised ours. */
const FEW_KEYS = 4096;

const findLowestBit = (bits: number): number => 31 - Math.clz32(bits & (~bits + 1));

/**
 * Sums positive amounts by key, for one row of a sparse matrix product at a time (Gustavson 1978,
 * doi:10.1145/355791.355796). After each row, the caller must `take` every sum and set `size` back to zero. A build
 * spends most of its time in these loops.
 */
export class Accumulator {
  readonly sums: Float64Array;
  /** The first `size` entries are the keys that have a sum, in the order in which they were first added. */
  readonly keys: Int32Array;
  size = 0;
  /** For sorting: a bit for each key, and a bit for each word of those that is not zero. */
  private bits: { ofKeys: Int32Array; ofWords: Int32Array } | undefined;

  constructor(keyCount: number) {
    this.sums = new Float64Array(keyCount);
    this.keys = new Int32Array(keyCount + 1);
  }

  add(key: number, amount: number): void {
    this.keys[this.size] = key;
    this.size += +(this.sums[key] === 0);
    this.sums[key] += amount;
  }

  /**
   * Adds `amount` to the sum of each item in a row. If the row is ascending, items up to `floor` are skipped; pass −1
   * to skip none.
   */
  addRow({ start, items }: SparseRows, row: number, floor: number, amount: number): void {
    const { sums, keys } = this;
    let { size } = this;
    for (let at = start[row + 1] - 1, first = start[row]; at >= first; at--) {
      const key = items[at];
      if (key <= floor) break;
      const sum = sums[key];
      // Record a new key without an `if`, because the processor cannot predict whether a key is new.
      keys[size] = key;
      size += +(sum === 0);
      sums[key] = sum + amount;
    }
    this.size = size;
  }

  /** For each link of `node`, adds its weight to the sum for the neighbour's key, such as the neighbour's cluster. */
  addLinks({ start, items, weights }: Adjacency, node: number, keyByNode: Int32Array): void {
    const { sums, keys } = this;
    let { size } = this;
    for (let at = start[node], end = start[node + 1]; at < end; at++) {
      const key = keyByNode[items[at]];
      const sum = sums[key];
      keys[size] = key;
      size += +(sum === 0);
      sums[key] = sum + weights[at];
    }
    this.size = size;
  }

  /** Returns the sum for a key and resets it to zero. */
  take(key: number): number {
    const sum = this.sums[key];
    this.sums[key] = 0;
    return sum;
  }

  /** Resets every sum to zero. */
  clear(): void {
    for (let at = 0; at < this.size; at++) this.sums[this.keys[at]] = 0;
    this.size = 0;
  }

  /**
   * Sorts the keys. Many are sorted by setting a bit for each and reading the bits back, which needs no comparisons. A
   * word of `ofWords` covers 1,024 possible keys. If the keys are few beside those words, the built-in sort is faster.
   */
  sortKeys(): void {
    const { keys, size } = this;
    const wordCount = (this.sums.length >> 10) + 1;
    if (size < 2) return;
    if (this.sums.length < FEW_KEYS || 8 * size < wordCount) return void keys.subarray(0, size).sort();
    this.bits ??= { ofKeys: new Int32Array(32 * wordCount), ofWords: new Int32Array(wordCount) };
    const { ofKeys, ofWords } = this.bits;
    for (let at = 0; at < size; at++) {
      const key = keys[at];
      ofKeys[key >> 5] |= 1 << (key & 31);
      ofWords[key >> 10] |= 1 << ((key >> 5) & 31);
    }
    for (let high = 0, at = 0; at < size; high++) {
      for (let words = ofWords[high]; words !== 0; words &= (words - 1) | 0) {
        const word = 32 * high + findLowestBit(words);
        for (let set = ofKeys[word]; set !== 0; set &= (set - 1) | 0) keys[at++] = 32 * word + findLowestBit(set);
        ofKeys[word] = 0;
      }
      ofWords[high] = 0;
    }
  }
}
