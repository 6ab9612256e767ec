import type { SourceRecord } from "../../domain/record.js";
import { shorten } from "../../domain/text.js";
import { type Draft, recordOf } from "./draft.js";
import { MAX_RECORD_SIZE, MEGABYTE } from "./limits.js";
import type { TaggedRecord } from "./tagged.js";

/** One record of a file: read, perhaps with something that the user should know, or skipped for a fault. */
export type Entry = { line: number; record: SourceRecord; remark?: string } | { line: number; fault: string };

export type Format = {
  name: string;
  /** Where the first sign of this format is in the start of a file, or -1. The format with the earliest sign wins. */
  detect(head: string): number;
  read(text: string): Iterable<Entry>;
};

export const TOO_LARGE = `it is larger than the limit of ${MAX_RECORD_SIZE / MEGABYTE} MB for one record`;

function namesAWork({ title, doi, openalex, pmid, wos, scopus, lens, authors, year }: SourceRecord): boolean {
  const identified = doi ?? openalex ?? pmid ?? wos ?? scopus ?? lens;
  return /[\p{L}\p{N}]/u.test(title ?? "") || identified !== undefined || (authors.length > 0 && year !== undefined);
}

function unreadValue({ year, dois = [] }: Draft, record: SourceRecord): string | undefined {
  if (record.year === undefined && year && /\d/.test(year))
    return `has "${shorten(year, 40)}" for a year, which was left out`;
  const doi = record.doi === undefined && dois[0];
  return doi && /\d/.test(doi) ? `has "${shorten(doi, 40)}" for a DOI, which was left out` : undefined;
}

/** The entry for a record of `size` characters. `draft` is not called on one that is too large. */
export function entryOf({ line, size }: { line: number; size: number }, draft: () => Draft, remark?: string): Entry {
  if (size > MAX_RECORD_SIZE) return { line, fault: TOO_LARGE };
  const values = draft();
  const record = recordOf(values);
  if (!namesAWork(record)) return { line, fault: "it has no title, no identifier, and no author and year" };
  return { line, record, remark: remark ?? unreadValue(values, record) };
}

/** The entries of a tagged format whose records end in `ER`. */
export function* closedEntries(
  records: Iterable<TaggedRecord>,
  draft: (record: TaggedRecord) => Draft,
): Generator<Entry> {
  for (const record of records) {
    yield entryOf(
      record,
      () => draft(record),
      record.closed ? undefined : "has no closing ER line and may be incomplete",
    );
  }
}
