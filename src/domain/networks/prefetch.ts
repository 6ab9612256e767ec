import type { SparseRows } from "../common/sparse-rows.js";
import type { Adjacency } from "./edges.js";

/*
 * A loop that visits short rows in no order waits for memory at the start of each. Reading a value from each of the next
 * few rows first lets the processor fetch them side by side, which halves the time of such a loop on a large network.
 */

/** How many rows are fetched together. */
export const PREFETCHED_ROWS = 32;

/** Whether rows are too many to stay in the processor's cache, and so worth fetching ahead. */
export const exceedsCache = ({ items }: SparseRows): boolean => items.length > 150_000;

/** Receives the values that were read, so that the compiler cannot leave the reading out. */
const sink = new Float64Array(1);

/** Fetches the rows whose numbers are in `order`, from index `from` up to `to`. */
export function prefetchRows({ start, items }: SparseRows, order: Int32Array, from: number, to: number): void {
  let read = 0;
  for (let at = from, end = Math.min(to, order.length); at < end; at++) {
    const first = start[order[at]];
    const last = start[order[at] + 1] - 1;
    if (last >= first) read ^= items[first] ^ items[(first + last) >>> 1] ^ items[last];
  }
  sink[0] = read;
}

/** Fetches the links of the `PREFETCHED_ROWS` nodes in `order` from index `from` on. */
export function prefetchLinks({ start, items, weights }: Adjacency, order: Int32Array, from: number): void {
  let read = 0;
  for (let at = from, end = Math.min(from + PREFETCHED_ROWS, order.length); at < end; at++) {
    const first = start[order[at]];
    const last = start[order[at] + 1] - 1;
    if (last >= first)
      read += items[first] + items[last] + weights[first] + weights[(first + last) >>> 1] + weights[last];
  }
  sink[0] = read;
}
