/** Lists of numbers in compressed sparse rows: list `i` is `items[start[i]]` up to `items[start[i + 1]]`. */
export type SparseRows = { start: Int32Array; items: Int32Array };

export const rowCount = (lists: SparseRows): number => lists.start.length - 1;

export const rowLength = ({ start }: SparseRows, list: number): number => start[list + 1] - start[list];

export const rowAt = ({ start, items }: SparseRows, list: number): Int32Array =>
  items.subarray(start[list], start[list + 1]);

/** 0, 1, … `count` − 1. */
export function sequence(count: number): Int32Array {
  const numbers = new Int32Array(count);
  for (let at = 0; at < count; at++) numbers[at] = at;
  return numbers;
}

/** How often each of 0 … `count` − 1 occurs. */
export function frequencies(items: Int32Array, count: number): Int32Array {
  const times = new Int32Array(count);
  for (let at = 0; at < items.length; at++) times[items[at]]++;
  return times;
}

/** Where each list begins, given their lengths, and last where they all end. */
export function startsOf(lengths: Int32Array): Int32Array {
  const start = new Int32Array(lengths.length + 1);
  for (let list = 0; list < lengths.length; list++) start[list + 1] = start[list] + lengths[list];
  return start;
}

/** For each of `count` keys, the positions in `keys` that hold it, ascending. */
export function positionsOf(keys: Int32Array, count: number): SparseRows {
  const start = startsOf(frequencies(keys, count));
  const next = start.slice();
  const items = new Int32Array(keys.length);
  for (let at = 0; at < keys.length; at++) items[next[keys[at]]++] = at;
  return { start, items };
}

/** For each of `itemCount` items, the lists that hold it, ascending. */
export function transposed(lists: SparseRows, itemCount: number): SparseRows {
  const start = startsOf(frequencies(lists.items, itemCount));
  const next = start.slice();
  const items = new Int32Array(lists.items.length);
  for (let list = 0, at = 0; at < items.length; list++) {
    for (const end = lists.start[list + 1]; at < end; at++) items[next[lists.items[at]]++] = list;
  }
  return { start, items };
}

/** Each item under its new number; those numbered −1 are left out. */
export function renumbered(lists: SparseRows, numbers: Int32Array): SparseRows {
  const start = new Int32Array(lists.start.length);
  const items = new Int32Array(lists.items.length + 1);
  let kept = 0;
  for (let list = 1, at = 0; list < start.length; list++) {
    for (const end = lists.start[list]; at < end; at++) {
      const number = numbers[lists.items[at]];
      items[kept] = number;
      kept += +(number >= 0);
    }
    start[list] = kept;
  }
  return { start, items: items.slice(0, kept) };
}

/** Each of `itemCount` items at most once in a list, where it first stands. */
export function withoutRepeats(lists: SparseRows, itemCount: number): SparseRows {
  const start = new Int32Array(lists.start.length);
  const items = new Int32Array(lists.items.length);
  const lastList = new Int32Array(itemCount);
  let kept = 0;
  for (let list = 1, at = 0; list < start.length; list++) {
    for (; at < lists.start[list]; at++) {
      if (lastList[lists.items[at]] !== list) items[kept++] = lists.items[at];
      lastList[lists.items[at]] = list;
    }
    start[list] = kept;
  }
  return { start, items: items.slice(0, kept) };
}

/** The positions, ascending, whose value is at least `least`. */
export function positionsReaching(values: Int32Array, least: number): Int32Array {
  const positions = new Int32Array(values.length);
  let count = 0;
  for (let at = 0; at < values.length; at++) if (values[at] >= least) positions[count++] = at;
  return positions.slice(0, count);
}

/** Puts each value's new number in its place. */
export function renumber(values: Int32Array, numbers: Int32Array): void {
  for (let at = 0; at < values.length; at++) values[at] = numbers[values[at]];
}

/** The `chosen` lists, in that order. */
export function selected(lists: SparseRows, chosen: Int32Array): SparseRows {
  const start = startsOf(chosen.map((list) => rowLength(lists, list)));
  const items = new Int32Array(start[chosen.length]);
  for (let list = 0, to = 0; list < chosen.length; list++) {
    for (let at = lists.start[chosen[list]]; to < start[list + 1]; at++) items[to++] = lists.items[at];
  }
  return { start, items };
}

/** For each of `count` numbers, its place in `chosen`, or −1. */
export function placesIn(chosen: Int32Array, count: number): Int32Array {
  const places = new Int32Array(count).fill(-1);
  for (let at = 0; at < chosen.length; at++) places[chosen[at]] = at;
  return places;
}

/** Whether an ascending list holds `item`. */
export function holds({ start, items }: SparseRows, list: number, item: number): boolean {
  let [low, high] = [start[list], start[list + 1]];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (items[middle] === item) return true;
    if (items[middle] < item) low = middle + 1;
    else high = middle;
  }
  return false;
}
