// Tells whether a file is an export that the library already has, so that PRISMA counts it once.
import { sha256 } from "../common/hash.js";
import { fold } from "../common/text.js";
import type { SourceRecord } from "../records/record.js";
import { DATABASE_IDS } from "./content.js";

/** Marks identities made by `hashExport`. Format 1 hashed fewer fields, and its readers read some of them otherwise. */
export const EXPORT_HASH_PREFIX = "sum:";

const IDENTIFIERS = ["doi", ...DATABASE_IDS] as const;

/** The fields that say which work an entry is, without what changes between downloads, such as citation counts. */
export function describeEntry(record: SourceRecord): string {
  const { title, year, authors, venue, volume, issue, firstPage } = record;
  const citation = [title, year, authors[0]?.name, venue, volume, issue, firstPage];
  return [record.database, ...IDENTIFIERS.map((name) => record[name]), ...citation].join("\t");
}

export const hashEntry = (record: SourceRecord): bigint => BigInt(`0x${sha256(describeEntry(record)).slice(0, 32)}`);

/** A hash of which works a file lists, whatever its name, encoding and order, from the sum of their `hashEntry`. */
export const hashExport = (format: string, entryHashes: bigint): string =>
  EXPORT_HASH_PREFIX + sha256(`${format}\n${entryHashes}`);

const wordsIn = (text: string): Set<string> => new Set(fold(text).split(" "));

/** Whether at least `share` of the words of each text are in the other. A reader may have missed a text before. */
function overlap(a: string | undefined, b: string | undefined, share: number): boolean {
  if (!a || !b) return !a;
  const [x, y] = [wordsIn(a), wordsIn(b)];
  return [...x].filter((word) => y.has(word)).length >= share * Math.max(x.size, y.size);
}

/** An earlier reader may have cut a name short, or run it into the next. Initials alone are no evidence. */
function shareName(a: string, b: string): boolean {
  const [x, y] = [a, b].map((name) => [...wordsIn(name)].filter((word) => word.length > 1));
  return x.length === 0 || y.length === 0 || x.some((word) => y.includes(word));
}

/** Whether `stored`, which an earlier release read, and `read` can be two readings of one entry of a file. */
export function isSameEntry(stored: SourceRecord, read: SourceRecord): boolean {
  const inBoth = IDENTIFIERS.filter((name) => stored[name] && read[name]);
  if (inBoth.some((name) => stored[name] === read[name])) return true;
  if (IDENTIFIERS.some((name) => stored[name] && !read[name])) return false;
  // An earlier reader may have left a tail on a DOI.
  if (inBoth.some((name) => name !== "doi" || !stored.doi?.startsWith(read.doi ?? ""))) return false;
  const agree = (field: "year" | "volume" | "firstPage"): boolean =>
    stored[field] === undefined || read[field] === undefined || stored[field] === read[field];
  return (
    (["year", "volume", "firstPage"] as const).every(agree) &&
    overlap(stored.title, read.title, 0.6) &&
    (!stored.authors[0] || !read.authors[0] || shareName(stored.authors[0].name, read.authors[0].name))
  );
}
