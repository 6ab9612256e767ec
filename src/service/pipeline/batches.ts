import type { Context } from "./context.js";

/** Passes on the batches of a long job. It reports the progress, and stops between two batches on Ctrl-C. */
export async function* trackBatches<Row>(
  batches: AsyncIterable<Row[]>,
  { label, total }: { label: string; total: number },
  { ports: { host } }: Context,
): AsyncGenerator<Row[]> {
  let done = 0;
  for await (const batch of batches) {
    host.signal.throwIfAborted();
    yield batch;
    done += batch.length;
    host.progress({ label, done, total });
  }
}
