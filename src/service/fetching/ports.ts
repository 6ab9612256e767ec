import type { Equation } from "../../domain/query/search/expression.js";
import type { OpenAlexId } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Logger, Progress, Usage } from "../pipeline/ports.js";

/** An equation, or a filter in OpenAlex's own syntax. */
export type SearchQuery = Equation | { native: string };

export type Work = SourceRecord & { openalex: OpenAlexId };

/** `value` is normalised: see `identifiers.ts`. */
export type WorkName = { kind: "openalex" | "doi" | "pmid"; value: string };

export type Matches = {
  /** Best first. */
  works: Work[];
  total: number;
  /** False where `total` is only an upper bound. */
  exact: boolean;
};

export type Lookup = {
  /** By the name's value. The work's id differs from the one asked for where OpenAlex merged the two. */
  found: Map<string, Work>;
  notFound: string[];
  /** Missing from their batch, and past the run's single look-ups. */
  unchecked: string[];
};

/** `citations` is what the library last heard, and only guides the choice of requests. */
export type CitationTarget = { id: OpenAlexId; citations?: number };
export type CiterLimits = { most: number; since?: string };

export type Citers = {
  /** For each cited work, its most cited citers first, and whether it has more. */
  byWork: Map<OpenAlexId, { works: Work[]; truncated: boolean }>;
  /** Former id to survivor. */
  merged: Map<OpenAlexId, OpenAlexId>;
};

/** OpenAlex, or local works in its format. */
export interface WorkIndex {
  search(question: SearchQuery, most: number): Promise<Matches>;
  lookUp(names: readonly WorkName[]): Promise<Lookup>;
  /** Author, year and title at least. What a batch leaves out stays without a label. */
  describe(ids: readonly OpenAlexId[]): Promise<Lookup["found"]>;
  citers(cited: readonly CitationTarget[], limits: CiterLimits): Promise<Citers>;
  /** The same works with whole author lists, where a list had cut them. */
  withAllAuthors(works: readonly Work[]): Promise<Work[]>;
}

export type FetchContext = {
  signal: AbortSignal;
  log?: Logger;
  progress(update: Progress): void;
  warn(message: string): void;
};

export type RunRequest = {
  /** The workspace's `cache/`. Without one, nothing is saved. */
  cache: string | undefined;
  /** Calls with one identity are one run. */
  identity: string;
  /** The arguments, after `b2g`, that resume it, less `--max-credits`. */
  command: string[];
  refresh: boolean;
  maxCredits: number | undefined;
  /** Keep half of the single look-ups for OpenAlex ids. */
  favoursIds?: boolean;
};

/** One call's use of the API. */
export interface OnlineRun {
  index: WorkIndex;
  /** When the run first started, however often it was resumed. */
  startedAt: Date;
  usage(): Usage;
  /** Call it last. A run is finished only once the library has what it fetched; a count is `answered`. */
  close(outcome: "committed" | "answered" | "failed"): Promise<void>;
}

export type UnfinishedRun = { command: string[]; started_at: string; saved_replies: number };

export type SearchPlan = { executed_query: string; translation_report: string[]; credits: number };

export interface WorkIndexes {
  /** What a search would send and cost at most. It reads nothing. */
  planSearch(question: SearchQuery, most: number, local: boolean): Promise<SearchPlan>;
  /** The credits for so many look-ups, and for the citers of these works. */
  estimate(lookUps: number, cited?: readonly CitationTarget[], limits?: CiterLimits): Promise<number>;
  online(request: RunRequest, surroundings: FetchContext): Promise<OnlineRun>;
  /** `path` is absolute, and names a file or a folder. */
  local(path: string, surroundings: FetchContext): Promise<WorkIndex>;
  /** Oldest first. */
  unfinishedRuns(cache: string): Promise<UnfinishedRun[]>;
}
