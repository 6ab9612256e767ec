import type { SparseRows } from "../common/sparse-rows.js";
import type { Adjacency } from "./edges.js";

/**
 * Sums positive amounts by key, for one row of a sparse product at a time (Gustavson 1978, doi:10.1145/355791.355796).
 * The reader of a row takes each sum, and then sets `size` back to zero. These loops are where a build spends its time.
 */
export class Accumulator {
  readonly sums: Float64Array;
  /** The first `size` are the keys that have a sum, in the order they came. */
  readonly keys: Int32Array;
  size = 0;

  constructor(keyCount: number) {
    this.sums = new Float64Array(keyCount);
    this.keys = new Int32Array(keyCount + 1);
  }

  /** Adds `amount` to each item of a list; of an ascending list, only to those above `floor`. */
  addList({ start, items }: SparseRows, list: number, floor: number, amount: number): void {
    const { sums, keys } = this;
    let { size } = this;
    for (let at = start[list + 1] - 1, first = start[list]; at >= first; at--) {
      const key = items[at];
      if (key <= floor) break;
      const sum = sums[key];
      // Without a branch, since whether a key is new cannot be predicted.
      keys[size] = key;
      size += +(sum === 0);
      sums[key] = sum + amount;
    }
    this.size = size;
  }

  /** Adds the weight of each link of `node` to the key of the neighbour. */
  addLinks({ start, items, weights }: Adjacency, node: number, keyOf: Int32Array): void {
    const { sums, keys } = this;
    let { size } = this;
    for (let at = start[node], end = start[node + 1]; at < end; at++) {
      const key = keyOf[items[at]];
      const sum = sums[key];
      keys[size] = key;
      size += +(sum === 0);
      sums[key] = sum + weights[at];
    }
    this.size = size;
  }

  /** The sum of a key, which is zero from then on. */
  take(key: number): number {
    const sum = this.sums[key];
    this.sums[key] = 0;
    return sum;
  }
}
