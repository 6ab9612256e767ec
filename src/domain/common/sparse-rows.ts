/**
 * Many lists of integers packed into two typed arrays (compressed sparse rows), such as the references of every paper.
 * Row `i` runs from `items[start[i]]` up to, but not including, `items[start[i + 1]]`.
 */
export type SparseRows = { start: Int32Array; items: Int32Array };

export const rowCount = (rows: SparseRows): number => rows.start.length - 1;

export const rowLength = ({ start }: SparseRows, row: number): number => start[row + 1] - start[row];

export const rowAt = ({ start, items }: SparseRows, row: number): Int32Array =>
  items.subarray(start[row], start[row + 1]);

/** The integers 0, 1, … `count` − 1. */
export function sequence(count: number): Int32Array {
  const numbers = new Int32Array(count);
  for (let at = 0; at < count; at++) numbers[at] = at;
  return numbers;
}

/** Counts how often each of 0 … `count` − 1 occurs in `items`. */
export function countOccurrences(items: Int32Array, count: number): Int32Array {
  const counts = new Int32Array(count);
  for (let at = 0; at < items.length; at++) counts[items[at]]++;
  return counts;
}

/** Computes the `start` array for rows of the given lengths. Its last entry is the total length. */
export function computeRowStarts(lengths: Int32Array): Int32Array {
  const start = new Int32Array(lengths.length + 1);
  for (let row = 0; row < lengths.length; row++) start[row + 1] = start[row] + lengths[row];
  return start;
}

/** Groups the indexes of `keys` by value: row `k` lists, ascending, the indexes at which `keys` is `k`. */
export function groupIndexes(keys: Int32Array, count: number): SparseRows {
  const start = computeRowStarts(countOccurrences(keys, count));
  const next = start.slice();
  const items = new Int32Array(keys.length);
  for (let at = 0; at < keys.length; at++) items[next[keys[at]]++] = at;
  return { start, items };
}

/** Puts each item at the `next` free place in its owner's row. */
export function fillRows(rows: Int32Array, next: Int32Array, owners: Int32Array, items: Int32Array): void {
  for (let at = 0; at < items.length; at++) rows[next[owners[at]]++] = items[at];
}

/** Groups (owner, item) pairs into one row of items for each owner, keeping the order of the pairs. */
export function groupIntoRows(owners: Int32Array, items: Int32Array, ownerCount: number): SparseRows {
  const rows = { start: computeRowStarts(countOccurrences(owners, ownerCount)), items: new Int32Array(items.length) };
  fillRows(rows.items, rows.start.slice(), owners, items);
  return rows;
}

/** Swaps rows and items: row `i` of the result lists, ascending, the rows that contain item `i`. */
export function transpose(rows: SparseRows, itemCount: number): SparseRows {
  const start = computeRowStarts(countOccurrences(rows.items, itemCount));
  const next = start.slice();
  const items = new Int32Array(rows.items.length);
  for (let row = 0, at = 0; at < items.length; row++) {
    for (const end = rows.start[row + 1]; at < end; at++) items[next[rows.items[at]]++] = row;
  }
  return { start, items };
}

/** Copies the rows with each item replaced by `numbers[item]`. Items that map to −1 are left out. */
export function renumberRows(rows: SparseRows, numbers: Int32Array): SparseRows {
  const start = new Int32Array(rows.start.length);
  const items = new Int32Array(rows.items.length + 1);
  let kept = 0;
  for (let row = 1, at = 0; row < start.length; row++) {
    for (const end = rows.start[row]; at < end; at++) {
      const number = numbers[rows.items[at]];
      items[kept] = number;
      kept += +(number >= 0);
    }
    start[row] = kept;
  }
  return { start, items: items.slice(0, kept) };
}

/** Copies the rows, keeping only the first occurrence of an item in each row. */
export function dedupeRows(rows: SparseRows, itemCount: number): SparseRows {
  const start = new Int32Array(rows.start.length);
  const items = new Int32Array(rows.items.length);
  const lastRow = new Int32Array(itemCount);
  let kept = 0;
  for (let row = 1, at = 0; row < start.length; row++) {
    for (; at < rows.start[row]; at++) {
      if (lastRow[rows.items[at]] !== row) items[kept++] = rows.items[at];
      lastRow[rows.items[at]] = row;
    }
    start[row] = kept;
  }
  return { start, items: items.slice(0, kept) };
}

/** The indexes, ascending, at which `values` is at least `minimum`. */
export function findIndexesAtLeast(values: Int32Array, minimum: number): Int32Array {
  const positions = new Int32Array(values.length);
  let count = 0;
  for (let at = 0; at < values.length; at++) if (values[at] >= minimum) positions[count++] = at;
  return positions.slice(0, count);
}

/** Replaces each value by `numbers[value]`, in place. */
export function renumber(values: Int32Array, numbers: Int32Array): void {
  for (let at = 0; at < values.length; at++) values[at] = numbers[values[at]];
}

/** Copies the `chosen` rows, in that order. */
export function selectRows(rows: SparseRows, chosen: Int32Array): SparseRows {
  const start = computeRowStarts(chosen.map((row) => rowLength(rows, row)));
  const items = new Int32Array(start[chosen.length]);
  for (let row = 0, to = 0; row < chosen.length; row++) {
    for (let at = rows.start[chosen[row]]; to < start[row + 1]; at++) items[to++] = rows.items[at];
  }
  return { start, items };
}

/** For each of 0 … `count` − 1, its index in `chosen`, or −1 if it is not there. */
export function invertIndexes(chosen: Int32Array, count: number): Int32Array {
  const indexes = new Int32Array(count).fill(-1);
  for (let at = 0; at < chosen.length; at++) indexes[chosen[at]] = at;
  return indexes;
}

/** For each number up to the highest of `keys`, its index in `keys`, or −1 if it is not there. */
export function indexKeys(keys: Int32Array): Int32Array {
  let highest = 0;
  for (let at = 0; at < keys.length; at++) highest = Math.max(highest, keys[at]);
  return invertIndexes(keys, highest + 1);
}

/** Whether a row contains `item`. The row must be sorted ascending, because this is a binary search. */
export function rowContains({ start, items }: SparseRows, row: number, item: number): boolean {
  let low = start[row];
  let high = start[row + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (items[middle] === item) return true;
    if (items[middle] < item) low = middle + 1;
    else high = middle;
  }
  return false;
}

export function listRowLengths({ start }: SparseRows): Int32Array {
  const lengths = new Int32Array(start.length - 1);
  for (let row = 0; row < lengths.length; row++) lengths[row] = start[row + 1] - start[row];
  return lengths;
}

/** Whether the items of every row are in ascending order. */
export function areRowsSorted({ start, items }: SparseRows): boolean {
  for (let row = 1; row < start.length; row++) {
    for (let at = start[row - 1] + 1, end = start[row]; at < end; at++) if (items[at - 1] > items[at]) return false;
  }
  return true;
}
