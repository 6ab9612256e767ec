/** Compares the items at two indexes, as a comparator for `Array.prototype.sort` does. */
export type Order = (a: number, b: number) => number;

/**
 * The first `count` of the indexes 0 … `total` − 1 in the order of `compare`, found without sorting them all. Ties go
 * to the lower index.
 */
export function takeFirst(total: number, count: number, compare: Order): number[] {
  let best: number[] = [];
  let last = -1;
  for (let at = 0; at < total; at++) {
    if (last >= 0 && compare(at, last) >= 0) continue;
    if (best.push(at) < 2 * count) continue;
    best = best.sort(compare).slice(0, count);
    last = best[count - 1];
  }
  return best.sort(compare).slice(0, count);
}
