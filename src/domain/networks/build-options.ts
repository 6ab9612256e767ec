import type { Thesaurus } from "../keywords/thesaurus.js";
import type { Scope } from "../records/paper.js";
import type { Counting, NetworkKind } from "./network.js";

/** What a networks file may measure assortativity by. `source` is the original's name for `venue`. */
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
  /** 0 keeps every link. */
  minWeight: number;
  /** `null` for no clustering. */
  resolution: number | null;
  minYear?: number;
  maxYear?: number;
  keywordFilter?: string[];
  assortativity?: PaperAttribute | "community";
  layout?: boolean;
};

/** All that decides a build besides the papers. It is kept as JSON, so that the build can be computed again. */
export type BuildOptions = {
  networks: NetworkSpec[];
  /** The widest scope among the networks. */
  scope: Scope;
  counting: Counting;
  maxEdges: number | "all";
  maxNodes: number | "all";
  thesaurus: Thesaurus | null;
  /** The flags of `build` that were not left at their defaults, for commands that repeat it. */
  flags: Record<string, unknown>;
};

export const DEFAULT_LIMITS = { maxEdges: 1_000_000, maxNodes: 100_000 };

export const plainSpec = (kind: NetworkKind, scope: Scope): NetworkSpec => ({
  name: kind,
  kind,
  scope,
  minWeight: 0,
  resolution: 1,
});

export const isFiltered = (spec: NetworkSpec): boolean =>
  (spec.minYear ?? spec.maxYear ?? spec.keywordFilter) !== undefined;
