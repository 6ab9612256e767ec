// Renumbers the library's citations for the relevance score: papers first, then candidates, then other cited works.
import { indexKeys, renumber } from "../../domain/common/sparse-rows.js";
import type { Citations } from "../../domain/ranking/citation-links.js";
import type { RankingData } from "./ports.js";

/** The new numbers of the works from `lowest` on, as far as the last one that is a paper. */
type Numbering = { papers: number; lowest: number; numbers: Int32Array };

/** `paperWorks` holds the work of each paper. */
function numberWorks(paperWorks: Int32Array): Numbering {
  const papers = paperWorks.length;
  const lowest = paperWorks.reduce((least, work) => Math.min(least, work), paperWorks[0] ?? 0);
  const numbers = indexKeys(paperWorks.map((work) => work - lowest));
  for (let at = 0, next = papers + lowest; at < numbers.length; at++) if (numbers[at] < 0) numbers[at] = next++;
  return { papers, lowest, numbers };
}

/**
 * A work before the first paper moves up by the number of papers, and one after the last keeps its number. Only those
 * between need a look-up, which is slower.
 */
function renumberWorks(works: Int32Array, { papers, lowest, numbers }: Numbering): void {
  for (let at = 0; at < works.length; at++) {
    const place = works[at] - lowest;
    if (place < 0) works[at] += papers;
    else if (place < numbers.length) works[at] = numbers[place];
  }
}

function append(values: Int32Array, more: number[]): Int32Array {
  if (more.length === 0) return values;
  const result = new Int32Array(values.length + more.length);
  result.set(values);
  result.set(more, values.length);
  return result;
}

/** Renumbers the citations of `source` in place, because they are too many to copy. */
export function buildCitations(
  source: RankingData,
  candidates: readonly { work: number; cites: number[] }[],
  workCount: number,
): Citations {
  const numbering = numberWorks(
    append(
      source.works,
      candidates.map(({ work }) => work),
    ),
  );
  renumber(source.citing, indexKeys(source.keys));
  const citing = append(
    source.citing,
    candidates.flatMap(({ cites }, at) => cites.map(() => source.keys.length + at)),
  );
  const cited = append(
    source.cited,
    candidates.flatMap(({ cites }) => cites),
  );
  renumberWorks(cited, numbering);
  return { papers: numbering.papers, works: workCount, citing, cited };
}
