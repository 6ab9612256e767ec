import { sequence } from "../common/sparse-rows.js";

/** Merges the sorted runs of `from` that go from `start` to `middle` and from there to `end`, into the same place of `to`. */
function mergeRuns(
  keys: Float64Array,
  from: Int32Array,
  to: Int32Array,
  start: number,
  middle: number,
  end: number,
): void {
  for (let at = start, left = start, right = middle; at < end; at++) {
    const isLeft = right === end || (left < middle && keys[from[left]] <= keys[from[right]]);
    to[at] = isLeft ? from[left++] : from[right++];
  }
}

/** The indexes of `keys` in the order of their values. It is a merge sort, quick where long runs are in order already. */
export function sortIndexes(keys: Float64Array): Int32Array {
  let starts = [0];
  for (let at = 1; at < keys.length; at++) if (keys[at] < keys[at - 1]) starts.push(at);
  let order = sequence(keys.length);
  let spare: Int32Array = new Int32Array(keys.length);
  for (; starts.length > 1; starts = starts.filter((_, run) => run % 2 === 0)) {
    for (let run = 0; run < starts.length; run += 2)
      mergeRuns(keys, order, spare, starts[run], starts[run + 1] ?? keys.length, starts[run + 2] ?? keys.length);
    [order, spare] = [spare, order];
  }
  return order;
}
