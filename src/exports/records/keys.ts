import { familyName } from "../../domain/authors/names.js";
import { groupBy } from "../../domain/common/collections.js";
import { fold } from "../../domain/common/text.js";
import { STOP_WORDS } from "../../domain/keywords/stop-words.js";
import type { ExportedPaper } from "../../service/export/ports.js";

export type KeyedPaper = ExportedPaper & { key: string };

const ascii = (text: string): string => text.replace(/[^a-z0-9]/g, "").slice(0, 20);

function keyOf({ id, record: { authors, year, title = "" } }: ExportedPaper, idDigits: number): string {
  const name = authors[0] && ascii(fold(familyName(authors[0])));
  const word = fold(title)
    .split(" ")
    .find((candidate) => /^[a-z]{2}/.test(candidate) && !STOP_WORDS.has(candidate));
  return `${name || "anon"}${year ?? ""}${ascii(word ?? "")}-${id.slice(id.indexOf(":") + 1).slice(0, idDigits)}`;
}

/**
 * Citation keys such as `orlu2014cold-3fa2`. The ending is from the paper's id, not a counter, so that a key in a
 * manuscript still names the same paper when the library has grown.
 */
export function withKeys(papers: ExportedPaper[]): KeyedPaper[] {
  const keys = papers.map((paper) => keyOf(paper, 4));
  const holders = groupBy(keys, (key) => key);
  return papers.map((paper, at) => ({
    ...paper,
    key: holders.get(keys[at])?.length === 1 ? keys[at] : keyOf(paper, 16),
  }));
}
