import { plainText } from "../../domain/common/markup.js";
import { shorten } from "../../domain/common/text.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { isAmbiguousDate, isMangled } from "./fields/numbers.js";
import { MAX_RECORD_SIZE, MEGABYTE } from "./limits.js";
import { normalizeRawRecord, type RawRecord } from "./raw-record.js";
import type { TaggedRecord } from "./tagged.js";

/** One record of a file: read, perhaps with something that the user should know, or skipped for a fault. */
export type Entry = { line: number; record: SourceRecord; remarks?: string[] } | { line: number; fault: string };

export type Format = {
  name: string;
  /** Where the first sign of this format is in the start of a file, or -1. The format with the earliest sign wins. */
  detect(head: string): number;
  read(text: string): Iterable<Entry>;
};

export const TOO_LARGE = `it is larger than the limit of ${MAX_RECORD_SIZE / MEGABYTE} MB for one record`;

/** A value from the file, fit for a message. */
export const quoted = (value: string): string => `"${shorten(plainText(value.slice(0, 200)) ?? "", 40)}"`;

function namesAWork({ title, doi, openalex, pmid, wos, scopus, lens, authors, year }: SourceRecord): boolean {
  const identified = doi ?? openalex ?? pmid ?? wos ?? scopus ?? lens;
  return /[\p{L}\p{N}]/u.test(title ?? "") || identified !== undefined || (authors.length > 0 && year !== undefined);
}

/** Remarks on the values that the file has and the record does not. */
function unreadValues(draft: RawRecord, record: SourceRecord): string[] {
  const year = record.year === undefined ? (draft.year ?? draft.date) : undefined;
  const doi = record.doi === undefined ? draft.dois?.[0] : undefined;
  const mangled = [draft.volume, draft.issue, draft.pages, draft.lastPage].find((text) => text && isMangled(text));
  const day = record.date === undefined && draft.date && isAmbiguousDate(draft.date) ? draft.date : undefined;
  return [
    year && /[1-9]/.test(year) && `has ${quoted(year)} for a year, which was left out`,
    doi && /\d/.test(doi) && `has ${quoted(doi)} for a DOI, which was left out`,
    mangled &&
      `has ${quoted(mangled)} for a volume, issue or pages, which was left out (spreadsheets turn 5-9 into a date)`,
    day && `has the date ${quoted(day)}, whose day and month could be either way round, so only its year was kept`,
  ].filter((remark): remark is string => Boolean(remark));
}

/** The entry for a record of `size` characters. `draft` is not called on one that is too large. */
export function entryOf(
  { line, size }: { line: number; size: number },
  draft: () => RawRecord,
  remark?: string,
): Entry {
  if (size > MAX_RECORD_SIZE) return { line, fault: TOO_LARGE };
  const values = draft();
  const record = normalizeRawRecord(values);
  if (!namesAWork(record)) return { line, fault: "it has no title, no identifier, and no author and year" };
  return { line, record, remarks: [...(remark ? [remark] : []), ...unreadValues(values, record)] };
}

/** The entries of a tagged format whose records end in `ER`. */
export function* closedEntries(
  records: Iterable<TaggedRecord>,
  draft: (record: TaggedRecord) => RawRecord,
): Generator<Entry> {
  for (const record of records) {
    yield entryOf(
      record,
      () => draft(record),
      record.closed ? undefined : "has no closing ER line and may be incomplete",
    );
  }
}
