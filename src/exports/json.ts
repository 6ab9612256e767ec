/** A JSON array, one item a line, made as it is written. */
export function* jsonArray<Item>(items: Iterable<Item>, toValue: (item: Item) => unknown): Generator<string> {
  let before = "";
  yield "[";
  for (const item of items) {
    yield `${before}\n${JSON.stringify(toValue(item))}`;
    before = ",";
  }
  yield "\n]";
}
