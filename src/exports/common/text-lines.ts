/** The items' texts joined in chunks, so that no file is ever one string. */
export function* textLines<Item>(items: readonly Item[], lineOf: (item: Item) => string): Generator<string> {
  const BATCH = 500;
  for (let at = 0; at < items.length; at += BATCH)
    yield items
      .slice(at, at + BATCH)
      .map(lineOf)
      .join("");
}
