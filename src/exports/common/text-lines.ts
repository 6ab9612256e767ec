/** Yields the items' text in chunks, so that a large file is never held in memory as one string. */
export function* joinInChunks<Item>(items: readonly Item[], formatItem: (item: Item) => string): Generator<string> {
  const BATCH = 500;
  for (let at = 0; at < items.length; at += BATCH)
    yield items
      .slice(at, at + BATCH)
      .map(formatItem)
      .join("");
}
