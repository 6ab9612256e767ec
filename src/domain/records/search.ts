/** `resolve` only completes papers that are already there: it finds nothing and is never counted. */
export type SearchKind = "equation" | "file" | "ids" | "chain" | "resolve";

export const SEED_KINDS: readonly SearchKind[] = ["equation", "file", "ids"];

/** One way in which records reached the library. */
export type Search = {
  kind: SearchKind;
  /** What makes a repeat the same search, whose records are then not counted again. */
  identity: string;
  /** How `records` and the report name it: the file's name, or the equation as typed. */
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
