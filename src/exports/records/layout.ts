import type { KeyedPaper } from "../../service/export/ports.js";

/** A record format: each paper's text, and what stands before, between and after the papers. */
export type RecordLayout = { format(paper: KeyedPaper): string; start?: string; between?: string; end?: string };

/** Yields a file's text batch by batch, so that only one batch of papers is in memory. */
export async function* writeRecords(
  { format, start = "", between = "", end = "" }: RecordLayout,
  batches: AsyncIterable<KeyedPaper[]>,
): AsyncGenerator<string> {
  let isFirst = true;
  yield start;
  for await (const papers of batches) {
    if (papers.length === 0) continue;
    yield (isFirst ? "" : between) + papers.map(format).join(between);
    isFirst = false;
  }
  yield end;
}
