import { familyName } from "../../domain/authors/names.js";
import { groupBy } from "../../domain/common/collections.js";
import { fold } from "../../domain/common/text.js";
import { STOP_WORDS } from "../../domain/keywords/stop-words.js";
import type { ExportedPaper } from "../../service/export/ports.js";

export type KeyedPaper = ExportedPaper & { key: string };

const keepAscii = (text: string): string => text.replace(/[^a-z0-9]/g, "").slice(0, 20);

function buildKey({ id, record: { authors, year, title = "" } }: ExportedPaper, idDigits: number): string {
  const name = authors[0] && keepAscii(fold(familyName(authors[0])));
  const word = fold(title)
    .split(" ")
    .find((candidate) => /^[a-z]{2}/.test(candidate) && !STOP_WORDS.has(candidate));
  return `${name || "anon"}${year ?? ""}${keepAscii(word ?? "")}-${id.slice(id.indexOf(":") + 1).slice(0, idDigits)}`;
}

/**
 * Gives each paper a citation key such as `orlu2014cold-3fa2`. The suffix comes from the paper's id, not from a
 * counter, so that a key in a manuscript still names the same paper after the library has grown.
 */
export function addCitationKeys(papers: ExportedPaper[]): KeyedPaper[] {
  const keys = papers.map((paper) => buildKey(paper, 4));
  const sameKeys = groupBy(keys, (key) => key);
  return papers.map((paper, index) => ({
    ...paper,
    key: sameKeys.get(keys[index])?.length === 1 ? keys[index] : buildKey(paper, 16),
  }));
}
