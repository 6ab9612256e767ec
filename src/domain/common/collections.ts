export function groupBy<Item, Key>(items: Iterable<Item>, getKey: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = getKey(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const distinct = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

/** Keeps the first item for each key, in the original order. */
export function distinctBy<Item>(items: readonly Item[], getKey: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>();
  return items.filter((item) => seen.size < seen.add(getKey(item)).size);
}

export function sumBy<Item>(items: Iterable<Item>, getAmount: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += getAmount(item);
  return sum;
}

/** Splits `items` into arrays of `size` items. The last one may be shorter. */
export function splitIntoChunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** The distinct items, most frequent first. Ties keep the order of first appearance. */
export const sortByFrequency = <Item>(items: Iterable<Item>): Item[] =>
  [...countValues(items)].sort((a, b) => b[1] - a[1]).map(([item]) => item);

/** For optional fields, which are absent rather than empty. */
export const omitIfEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

/** The item with the highest first score. Each later score breaks ties, and the earliest item wins any that remain. */
export function pickBest<Item>(items: Item[], ...scores: ((item: Item) => number | boolean)[]): Item | undefined {
  let left = items;
  for (const score of scores) {
    const highest = left.reduce((most, item) => Math.max(most, Number(score(item))), -Infinity);
    left = left.filter((item) => Number(score(item)) === highest);
  }
  return left[0];
}

/** The value that `cache` has for `key`, computed and stored on first use. */
export function memoize<Key, Value>(cache: Map<Key, Value>, key: Key, compute: () => Value): Value {
  const value = cache.get(key) ?? compute();
  cache.set(key, value);
  return value;
}

export function countValues<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Waits for all the items. Node 20 has no `Array.fromAsync`. */
export async function collect<Item>(items: AsyncIterable<Item> | Iterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

const CACHE_SIZE = 50_000;

/** Caches the results of a pure function of a text that recurs. The cache starts again when it is full. */
export function cacheRecent<Value>(compute: (text: string) => Value): (text: string) => Value {
  const cache = new Map<string, Value>();
  return (text) => {
    let value = cache.get(text);
    if (value !== undefined) return value;
    if (cache.size === CACHE_SIZE) cache.clear();
    value = compute(text);
    cache.set(text, value);
    return value;
  };
}
