import { toPlainText } from "../../domain/common/markup.js";
import { shorten } from "../../domain/common/text.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { isAmbiguousDate, isDamagedBySpreadsheet } from "./fields/numbers.js";
import { SPREADSHEET_ERROR } from "./fields/placeholders.js";
import { MAX_RECORD_SIZE, MEGABYTE } from "./limits.js";
import { normalizeRawRecord, type RawRecord } from "./raw-record.js";
import type { TaggedRecord } from "./tagged.js";
import { findUnreadFields, type WrittenFields } from "./unread-fields.js";

/** The result of reading one record: the record with any warnings, or the `fault` for which it was skipped. `register` names the trial register that the record is from. */
export type Entry =
  { line: number; record: SourceRecord; warnings?: string[]; register?: string } | { line: number; fault: string };

/** A reader for one file format. Every format is listed in `index.ts`. */
export type Format = {
  name: string;
  /** What an entry's `line` counts, if not lines. XML is often one long line. */
  unit?: "record";
  /** The offset in `head`, the start of a file, of the first text typical of this format, or -1 if there is none. */
  detect(head: string): number;
  read(text: string): Iterable<Entry>;
};

export const TOO_LARGE = `it is larger than the limit of ${MAX_RECORD_SIZE / MEGABYTE} MB for one record`;

/** Shortens and quotes a value from the file for use in a message. */
export const quoteValue = (value: string): string => `"${shorten(toPlainText(value.slice(0, 200)) ?? "", 40)}"`;

function identifiesWork({ title, doi, openalex, pmid, wos, scopus, lens, authors, year }: SourceRecord): boolean {
  const identified = doi ?? openalex ?? pmid ?? wos ?? scopus ?? lens;
  return /[\p{L}\p{N}]/u.test(title ?? "") || identified !== undefined || (authors.length > 0 && year !== undefined);
}

/** Warns of values that are in the file but could not be parsed, and so are missing from the record. */
function warnOfUnreadValues(raw: RawRecord, record: SourceRecord): string[] {
  const year = record.year === undefined ? (raw.year ?? raw.date) : undefined;
  const doi = record.doi === undefined ? raw.dois?.[0] : undefined;
  const damaged = [raw.volume, raw.issue, raw.pages, raw.lastPage].find((text) => text && isDamagedBySpreadsheet(text));
  const day = record.date === undefined && raw.date && isAmbiguousDate(raw.date) ? raw.date : undefined;
  const error = [raw.title, raw.abstract, raw.venue, raw.volume, raw.issue, raw.pages].find(
    (text) => text && SPREADSHEET_ERROR.test(text),
  );
  return [
    error && `has the spreadsheet error ${quoteValue(error)} in a cell, which was left out`,
    year && /[1-9]/.test(year) && `has ${quoteValue(year)} for a year, which was left out`,
    doi && /\d/.test(doi) && `has ${quoteValue(doi)} for a DOI, which was left out`,
    damaged &&
      `has ${quoteValue(damaged)} for a volume, issue or pages, which was left out (spreadsheets turn 5-9 into a date)`,
    day && `has the date ${quoteValue(day)}, whose day and month could be either way round, so only its year was kept`,
  ].filter((warning): warning is string => Boolean(warning));
}

function warnOfUnreadFields(written: WrittenFields, raw: RawRecord, record: SourceRecord): string[] {
  return findUnreadFields(written, raw, record).map(({ label, name }) => {
    const advice = written.kind === "column" ? ` (rename it to ${label})` : "";
    return `has no ${label}: the ${written.kind} ${quoteValue(name)} seems to hold that, but was not read${advice}`;
  });
}

/** Normalises and checks one record. `size` is its length in characters; `readRaw` is not called if it is too large. */
export function createEntry(
  { line, size, written }: { line: number; size: number; written?: WrittenFields },
  readRaw: () => RawRecord,
  warning?: string,
): Entry {
  if (size > MAX_RECORD_SIZE) return { line, fault: TOO_LARGE };
  const raw = readRaw();
  const record = normalizeRawRecord(raw);
  const unread = written ? warnOfUnreadFields(written, raw, record) : [];
  if (!identifiesWork(record))
    return { line, fault: `it ${unread[0] ?? "has no title, no identifier, and no author and year"}` };
  const warnings = [...(warning ? [warning] : []), ...warnOfUnreadValues(raw, record), ...unread];
  return { line, record, warnings, register: raw.registration?.register };
}

/** Creates the entries of a format whose records end in an `ER` line, with a warning where that line is missing. */
export function* createTaggedEntries(
  records: Iterable<TaggedRecord>,
  toRawRecord: (record: TaggedRecord) => RawRecord,
): Generator<Entry> {
  for (const record of records) {
    yield createEntry(
      record,
      () => toRawRecord(record),
      record.closed ? undefined : "has no closing ER line and may be incomplete",
    );
  }
}
