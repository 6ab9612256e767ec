/** A `resolve` search only fetches fuller records for papers that the library has, so PRISMA never counts it. */
export type SearchKind = "equation" | "file" | "ids" | "chain" | "resolve";

export const SEED_KINDS: readonly SearchKind[] = ["equation", "file", "ids"];

/** A query, an export file, a list of ids or a round of chaining: one way in which records reached the library. */
export type Search = {
  kind: SearchKind;
  /** A hash that is equal when the search is repeated, so that its records are not counted again. */
  identity: string;
  /** The file's name, or the equation as typed. */
  name: string;
  /** Where the records were read: `openalex`, the path of local works, or the file's format. */
  source: string;
  /** The database that was searched, for the report. */
  label?: string;
  executed_query?: string;
  /** `YYYY-MM-DD`. */
  searched_on?: string;
  /** Matches at the source, before any cap. */
  hits?: number;
  /** Set only where the cap cut the result. */
  cap?: number;
  /** Whatever else a report of this kind of search needs. */
  details?: Record<string, unknown>;
};

export type StoredSearch = Search & { search: number; round: number; stored_at: string; records: number };

export type Direction = "backward" | "forward";

/**
 * Which of the stored searches with the same identity `search` repeats, if any. Two databases can export the same
 * works, so a file with another name and another label is a search of its own.
 */
export function chooseRepeated<Stored extends { name: string; label: string | null }>(
  { kind, name, label }: Search,
  stored: readonly Stored[],
): Stored | undefined {
  if (kind !== "file") return stored[0];
  const hasLabel = (other: Stored): boolean => other.label?.trim().toLowerCase() === label?.trim().toLowerCase();
  return (
    stored.find((other) => other.name === name) ??
    stored.find(hasLabel) ??
    stored.find((other) => label === undefined || other.label === null)
  );
}
