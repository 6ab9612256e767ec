import { groupBy } from "../common/collections.js";

/** A `resolve` search only fetches fuller records for papers that the library has, so PRISMA never counts it. */
export type SearchKind = "equation" | "file" | "ids" | "chain" | "resolve";

export const SEED_KINDS: readonly SearchKind[] = ["equation", "file", "ids"];

/** The box of the PRISMA diagram that a search's records are counted in. */
export const COUNTED_AS = ["database", "register", "website", "organisation", "citations"] as const;
export type CountedAs = (typeof COUNTED_AS)[number];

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
  /** The interface through which the database was searched, such as Ovid. */
  platform?: string;
  /** The search behind a file, verbatim. */
  strategy?: string;
  /** The hits that the database showed for the whole search, of which a file may hold a part. */
  reported_hits?: number;
  /** Set only where the user chose the box: see `getCountedAs`. */
  counted_as?: CountedAs;
  /** Whatever else a report of this kind of search needs. */
  details?: Record<string, unknown>;
};

export type StoredSearch = Search & {
  search: number;
  round: number;
  stored_at: string;
  records: number;
  search_group?: number;
};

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

/** The user's choice, or else what the kind of search or the file's format says. */
export function getCountedAs({ kind, counted_as, details }: Search): CountedAs {
  if (kind === "chain" || kind === "ids") return "citations";
  return counted_as ?? (details?.is_register ? "register" : "database");
}

/**
 * Equal for the files of one call that are one search. Without a label, a strategy or hits, nothing says that they are.
 */
export function getGroupKey({ label, strategy, reported_hits }: Search): string | undefined {
  const description = [label, strategy, reported_hits];
  return description.some((value) => value !== undefined) ? JSON.stringify(description) : undefined;
}

/**
 * Each search's group, as the number of the group's first search. `searches` are oldest first. A file leaves its group
 * when it alone is given another label or box.
 */
export function findGroups(searches: readonly StoredSearch[]): Map<number, number> {
  const groups = groupBy(searches, (one) =>
    JSON.stringify([one.search_group ?? one.search, one.label?.trim().toLowerCase(), getCountedAs(one)]),
  );
  return new Map([...groups.values()].flatMap((group) => group.map(({ search }) => [search, group[0].search])));
}
