// Corrections to a paper's metadata. They are applied after its records are merged, so they outrank every source and
// play no part in finding duplicates or in the paper's id.
import type { SourceRecord } from "./record.js";

export const CORRECTED_FIELDS = ["title", "year", "doi", "venue", "type", "language", "abstract"] as const;
export type CorrectedField = (typeof CORRECTED_FIELDS)[number];

/** A stored correction. A `value` of null withdraws the earlier ones. */
export type Correction = { entry: number; field: CorrectedField; value: string | null };

const keepLatest = (history: readonly Correction[]): Correction[] => [
  ...new Map(history.toSorted((a, b) => a.entry - b.entry).map((one) => [one.field, one])).values(),
];

/**
 * The correction in force for each field, from the history of each record: the latest that was not withdrawn on its
 * record.
 */
export const listCurrentCorrections = (histories: readonly (readonly Correction[])[]): Correction[] =>
  keepLatest(histories.flatMap(keepLatest).filter(({ value }) => value !== null));

export function applyCorrections(record: SourceRecord, corrections: readonly Correction[]): SourceRecord {
  if (corrections.length === 0) return record;
  const values = corrections.map(({ field, value }) => [field, field === "year" ? Number(value) : value]);
  const corrected: SourceRecord = { ...record, ...Object.fromEntries(values) };
  if (corrected.year !== record.year) delete corrected.date;
  return corrected;
}
