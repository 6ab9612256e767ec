import { compareText } from "../common/text.js";
import type { SourceRecord } from "../records/record.js";

const withSortedKeys = (_key: string, value: unknown): unknown =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b)))
    : value;

/** The whole record as JSON with sorted keys, so that equal records give equal text. */
export const toCanonicalJson = (record: SourceRecord): string => JSON.stringify(record, withSortedKeys);

/** The ids that databases give their own records. */
export const DATABASE_IDS = ["openalex", "pmid", "wos", "scopus", "lens"] as const;
