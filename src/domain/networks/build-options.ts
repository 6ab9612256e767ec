import type { CountingChoices } from "../keywords/choice.js";
import type { Selection } from "../query/filter/selection.js";
import type { Scope } from "../records/paper.js";
import type { Counting, NetworkKind } from "./network.js";

/**
 * The attributes for which a networks file (`build --spec`) can ask for assortativity. `source` is the Python
 * bib2graph's name for `venue`.
 */
export const PAPER_ATTRIBUTES = [
  "year",
  "venue",
  "source",
  "publisher",
  "type",
  "language",
  "country",
  "round",
  "is_seed",
  "curation_status",
  "cited_by_count",
] as const;
export type PaperAttribute = (typeof PAPER_ATTRIBUTES)[number];

/** One network to build. */
export type NetworkSpec = {
  name: string;
  kind: NetworkKind;
  scope: Scope;
  /** Links that weigh less are dropped. 0 keeps every link. */
  minWeight: number;
  /** The Leiden resolution, or `null` to skip clustering. */
  resolution: number | null;
  minYear?: number;
  maxYear?: number;
  keywordFilter?: string[];
  assortativity?: PaperAttribute | "community";
  layout?: boolean;
};

/**
 * Everything that determines a build's result, apart from the papers. The options are saved as JSON with the build, so
 * that it can be computed again.
 */
export type BuildOptions = CountingChoices & {
  networks: NetworkSpec[];
  /** The widest scope among the networks. */
  scope: Scope;
  where?: Selection;
  counting: Counting;
  maxEdges: number | "all";
  maxNodes: number | "all";
  /** The `build` flags that differ from their defaults, used to print a command that repeats the build. */
  flags: Record<string, unknown>;
};

/** The papers that a term of a term map needs, unless `--min-occurrences` says otherwise. */
export const MIN_TERM_PAPERS = 10;

export const DEFAULT_LIMITS = { maxEdges: 1_000_000, maxNodes: 100_000 };

export const defaultSpec = (kind: NetworkKind, scope: Scope): NetworkSpec => ({
  name: kind,
  kind,
  scope,
  minWeight: 0,
  resolution: 1,
});

/** Whether a networks file limits this network's papers by year or keyword. */
export const isFiltered = (spec: NetworkSpec): boolean =>
  (spec.minYear ?? spec.maxYear ?? spec.keywordFilter) !== undefined;
