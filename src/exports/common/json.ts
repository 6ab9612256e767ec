import { joinInChunks } from "./text-lines.js";

/** Streams a JSON array, one item a line. */
export function* streamJsonArray<Item>(items: readonly Item[], toValue: (item: Item) => unknown): Generator<string> {
  let count = 0;
  yield "[";
  yield* joinInChunks(items, (item) => `${count++ > 0 ? "," : ""}\n${JSON.stringify(toValue(item))}`);
  yield "\n]";
}
