// Tells whether a file is an export that the library already has, so that PRISMA counts it once.
import { sha256 } from "../common/hash.js";
import { fold } from "../common/text.js";
import type { SourceRecord } from "../records/record.js";
import { DATABASE_IDS } from "./content.js";

/** Marks identities made by `hashExport`. Format 1 hashed fewer fields, and its readers read some of them otherwise. */
export const EXPORT_HASH_PREFIX = "2:";

const IDENTIFIERS = ["doi", ...DATABASE_IDS] as const;

/**
 * A hash of the fields that say which works a file lists. It leaves out the file's name, encoding and order, and
 * what changes from one download to the next, such as citation counts.
 */
export function hashExport(format: string, records: readonly SourceRecord[]): string {
  const lines = records.map((record) => {
    const { title, year, authors, venue, volume, issue, firstPage } = record;
    const citation = [title, year, authors[0]?.name, venue, volume, issue, firstPage];
    return [record.database, ...IDENTIFIERS.map((name) => record[name]), ...citation].join("\t");
  });
  return EXPORT_HASH_PREFIX + sha256(`${format}\n${lines.sort().join("\n")}`);
}

const wordsIn = (text: string): Set<string> => new Set(fold(text).split(" "));

/** Whether at least `share` of the shorter text's words are in the other. A missing text contradicts nothing. */
function overlap(a: string | undefined, b: string | undefined, share: number): boolean {
  if (!a || !b) return true;
  const [x, y] = [wordsIn(a), wordsIn(b)];
  return [...x].filter((word) => y.has(word)).length >= share * Math.min(x.size, y.size);
}

/** Whether `stored`, which an earlier release read, and `read` can be two readings of one entry of a file. */
export function isSameEntry(stored: SourceRecord, read: SourceRecord): boolean {
  const inBoth = IDENTIFIERS.filter((name) => stored[name] && read[name]);
  if (inBoth.some((name) => stored[name] === read[name])) return true;
  // An earlier reader may have left a tail on a DOI.
  if (inBoth.some((name) => name !== "doi" || !stored.doi?.startsWith(read.doi ?? ""))) return false;
  const agree = (field: "year" | "volume" | "firstPage"): boolean =>
    stored[field] === undefined || read[field] === undefined || stored[field] === read[field];
  return (
    (["year", "volume", "firstPage"] as const).every(agree) &&
    overlap(stored.title, read.title, 0.8) &&
    overlap(stored.authors[0]?.name, read.authors[0]?.name, 0.6)
  );
}
