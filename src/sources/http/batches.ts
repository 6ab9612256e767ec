// Helpers for asking an index about many works.
import type { FetchContext } from "../../service/fetching/ports.js";
import { HttpError } from "./http-error.js";

export const splitInHalf = <Item>(items: readonly Item[]): Item[][] => [
  items.slice(0, items.length >> 1),
  items.slice(items.length >> 1),
];

export const asksToHalve = (error: unknown): boolean => error instanceof HttpError && error.recovery.remedy === "halve";

/** Runs a batch. If the index finds it too long or too slow, runs each half in turn, halving again as needed. */
export async function runWithHalving<Item>(
  batch: readonly Item[],
  run: (batch: readonly Item[]) => Promise<void>,
): Promise<void> {
  try {
    await run(batch);
  } catch (error) {
    if (!asksToHalve(error) || batch.length === 1) throw error;
    for (const half of splitInHalf(batch)) await runWithHalving(half, run);
  }
}

/** Splits items into batches of at most `most.items`, whose sizes add up to at most `most.size`. */
export function packBatches<Item>(
  items: readonly Item[],
  getSize: (item: Item) => number,
  most: { items: number; size: number },
): Item[][] {
  const batches: Item[][] = [];
  let filled = 0;
  for (const item of items) {
    const [batch, size] = [batches.at(-1), getSize(item)];
    const fits = batch !== undefined && batch.length < most.items && filled + size <= most.size;
    if (fits) batch.push(item);
    else batches.push([item]);
    filled = (fits ? filled : 0) + size;
  }
  return batches;
}

/** Starts reporting a task's progress. Call the returned function with the number of items just completed. */
export function trackProgress(context: FetchContext, label: string, total: number): (done: number) => void {
  let sum = 0;
  if (total > 0) context.progress({ label, done: 0, total });
  return (done) => {
    sum += done;
    context.progress({ label, done: Math.min(sum, total), total });
  };
}

/** Runs the batches one after the other, halving those that are refused as too large, and reports the progress. */
export async function runBatches<Item>(
  context: FetchContext,
  label: string,
  batches: readonly (readonly Item[])[],
  run: (batch: readonly Item[]) => Promise<void>,
): Promise<void> {
  const advance = trackProgress(context, label, batches.flat().length);
  for (const batch of batches) {
    await runWithHalving(batch, run);
    advance(batch.length);
  }
}
