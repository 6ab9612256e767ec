import { familyName } from "../authors/names.js";
import { groupBy } from "../common/collections.js";
import { fold } from "../common/text.js";
import { STOP_WORDS } from "../keywords/stop-words.js";
import type { SourceRecord } from "../records/record.js";

type CitedPaper = { id: string; record: Pick<SourceRecord, "authors" | "year" | "title"> };

const keepAscii = (text: string): string => text.replace(/[^a-z0-9]/g, "").slice(0, 20);

/** The end of a paper's key. Only papers that share it can have the same key. */
export const getKeySuffix = (id: string, digits = 4): string => id.slice(id.indexOf(":") + 1).slice(0, digits);

/** One paper's key. It must be the long one where another paper has the same short one. */
export function buildCitationKey({ id, record: { authors, year, title = "" } }: CitedPaper, isLong = false): string {
  const name = authors[0] && keepAscii(fold(familyName(authors[0])));
  const word = fold(title)
    .split(" ")
    .find((candidate) => /^[a-z]{2}/.test(candidate) && !STOP_WORDS.has(candidate));
  return `${name || "anon"}${year ?? ""}${keepAscii(word ?? "")}-${getKeySuffix(id, isLong ? 16 : undefined)}`;
}

/**
 * A citation key for each paper, such as `orlu2014cold-3fa2`. The suffix comes from the paper's id, not from a
 * counter, so that a key in a manuscript still names the same paper after the library has grown.
 */
export function buildCitationKeys(papers: readonly CitedPaper[]): string[] {
  const keys = papers.map((paper) => buildCitationKey(paper));
  const sameKeys = groupBy(keys, (key) => key);
  return papers.map((paper, index) =>
    sameKeys.get(keys[index])?.length === 1 ? keys[index] : buildCitationKey(paper, true),
  );
}
