import { familyName } from "../authors/names.js";
import { groupBy } from "../common/collections.js";
import { sha256 } from "../common/hash.js";
import { fold } from "../common/text.js";
import type { SourceRecord } from "../records/record.js";
import { DATABASE_IDS, toCanonicalJson } from "./content.js";

type IdKey = { prefix: "doi" | "src" | "tt"; text: string };

/** An id is a prefix and the first 16 hex digits of the key's SHA-256. */
export const hashId = (prefix: string, key: string): string => `${prefix}:${sha256(key).slice(0, 16)}`;

/**
 * The text that is hashed for a paper's id. This follows the rule of the Python bib2graph, so that its ids stay valid.
 * That tool has no rule for a record without a title, so the last two cases are our own.
 */
function chooseKey(paper: SourceRecord): IdKey {
  if (paper.doi) return { prefix: "doi", text: paper.doi };
  if (paper.openalex) return { prefix: "src", text: paper.openalex };
  if (paper.title) return { prefix: "tt", text: `${paper.title.trim().toLowerCase()}|${paper.year ?? "None"}` };
  const database = DATABASE_IDS.find((name) => paper[name]);
  return database
    ? { prefix: "src", text: `${database}:${paper[database]}` }
    : { prefix: "tt", text: toCanonicalJson(paper) };
}

function formatCitation({ title, year, authors, venue, volume, issue, firstPage }: SourceRecord): string {
  const parts = [title, year, authors[0] && familyName(authors[0]), venue, volume, issue, firstPage];
  return parts.map((part) => fold(String(part ?? ""))).join("|");
}

/**
 * When papers have the same key, these are appended in turn until the keys differ. The least likely to change is first.
 */
const TIE_BREAKERS: ((paper: SourceRecord, index: number) => string)[] = [
  formatCitation,
  (paper) => DATABASE_IDS.map((name) => paper[name]).join("|"),
  toCanonicalJson,
  // Only identical records that the user split get this far, and they differ only in their position in the list.
  (_, index) => String(index),
];

/** Computes a distinct id for each paper. Papers that would get the same id must be passed in the same call. */
export function computePaperIds(papers: SourceRecord[]): string[] {
  const keyed = papers.map((paper) => ({ paper, ...chooseKey(paper) }));
  let clashing = keyed;
  for (const tieBreaker of TIE_BREAKERS) {
    const clashes = [...groupBy(clashing, ({ text }) => text).values()].filter((clash) => clash.length > 1);
    for (const clash of clashes) {
      for (const [index, item] of clash.entries()) item.text += `|${tieBreaker(item.paper, index)}`;
    }
    clashing = clashes.flat();
  }
  return keyed.map(({ prefix, text }) => hashId(prefix, text));
}
