import type { Trace } from "../../domain/common/trace.js";
import type { Equation } from "../../domain/query/search/expression.js";
import type { OpenAlexId } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Logger, Progress, Usage } from "../pipeline/ports.js";

/** An equation, or a filter in OpenAlex's own syntax. */
export type SearchQuery = Equation | { native: string };

/** A record that has an OpenAlex id. */
export type Work = SourceRecord & { openalex: OpenAlexId };

/** An identifier to look a work up by. `value` is normalised as in `domain/records/identifiers.ts`. */
export type WorkIdentifier = { kind: "openalex" | "doi" | "pmid"; value: string };

export type Matches = {
  /** Best first. */
  works: Work[];
  total: number;
  /** False where `total` is only an upper bound. */
  exact: boolean;
};

export type Lookup = {
  /** Keyed by the identifier that was requested. The work has a different id if OpenAlex merged the two. */
  found: Map<string, Work>;
  notFound: string[];
  /**
   * Identifiers that a batch request did not return, and that were not tried singly because the run had reached its
   * limit of single look-ups.
   */
  unchecked: string[];
};

/** A work whose citers are wanted. `citations` is its last known citation count, and is used only to plan requests. */
export type CitationTarget = { id: OpenAlexId; citations?: number };
export type CiterLimits = { most: number; since?: string };

export type Citers = {
  /** For each cited work, its most cited citers first, and whether it has more. */
  byWork: Map<OpenAlexId, { works: Work[]; truncated: boolean }>;
  /** Maps the former id of each merged work to its current id. */
  merged: Map<OpenAlexId, OpenAlexId>;
};

/** A searchable set of works: the OpenAlex API, or local files in its format. */
export interface WorkIndex {
  search(query: SearchQuery, most: number): Promise<Matches>;
  lookUp(names: readonly WorkIdentifier[]): Promise<Lookup>;
  /**
   * Fetches at least the author, year and title of each work. Ids that a batch does not return are not tried singly.
   */
  describe(ids: readonly OpenAlexId[]): Promise<Lookup["found"]>;
  citers(cited: readonly CitationTarget[], limits: CiterLimits): Promise<Citers>;
  /** Returns the same works with complete author lists, which list requests may cut short. */
  withAllAuthors(works: readonly Work[]): Promise<Work[]>;
}

export type FetchContext = {
  signal: AbortSignal;
  log?: Logger;
  trace?: Trace;
  progress(update: Progress): void;
  warn(message: string): void;
};

/** Settings for a run: the requests of one command, whose replies are saved so that it can be resumed. */
export type RunRequest = {
  /** The workspace's `cache/`. Without one, nothing is saved. */
  cache: string | undefined;
  /** A call with the same identity as an earlier one resumes that run. */
  identity: string;
  /** The arguments after `b2g` that resume the run, without `--max-credits`. */
  command: string[];
  refresh: boolean;
  maxCredits: number | undefined;
  /** Keep half of the single look-ups for OpenAlex ids. */
  reserveLookupsForIds?: boolean;
};

/** One call's use of the API. */
export interface OnlineRun {
  index: WorkIndex;
  /** When the run first started, however often it was resumed. */
  startedAt: Date;
  usage(): Usage;
  /**
   * Call this last. `committed` means that the library has stored what was fetched, which finishes the run. `answered`
   * is for a call that stores nothing, such as `seed --count`.
   */
  close(outcome: "committed" | "answered" | "failed"): Promise<void>;
}

export type UnfinishedRun = { command: string[]; started_at: string; saved_replies: number };

export type SearchPlan = { executed_query: string; translation_report: string[]; credits: number };

export interface WorkIndexes {
  /** The query that a search would send and the most that it would cost. Nothing is requested or read. */
  planSearch(query: SearchQuery, most: number, local: boolean): Promise<SearchPlan>;
  /** Estimates the credits for this many look-ups, plus those for the citers of `cited`. */
  estimate(lookUps: number, cited?: readonly CitationTarget[], limits?: CiterLimits): Promise<number>;
  online(request: RunRequest, fetchContext: FetchContext): Promise<OnlineRun>;
  /** `path` is absolute, and names a file or a folder. */
  local(path: string, fetchContext: FetchContext): Promise<WorkIndex>;
  /** The runs that stopped or are still going, oldest first. */
  unfinishedRuns(cache: string): Promise<UnfinishedRun[]>;
}
