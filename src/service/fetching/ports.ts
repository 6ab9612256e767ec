import type { Trace } from "../../domain/common/trace.js";
import type { TitleQuery } from "../../domain/duplicates/title-match.js";
import type { Equation } from "../../domain/query/search/expression.js";
import type { EquationLimits } from "../../domain/query/search/parse.js";
import type { OpenAlexId } from "../../domain/records/identifiers.js";
import type { IndexName } from "../../domain/records/indexes.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Shortfall } from "../../domain/records/shortfall.js";
import type { Logger, Progress, Usage } from "../pipeline/ports.js";

/** A search as the user gave it. `native` asks that it be sent untranslated. */
export type TypedSearch = { text: string; native: boolean; limits: EquationLimits };
/** A search in the index's own syntax. `notes` say how it differs from what was typed. */
export type NativeQuery = { native: string; notes?: string[] };
export type SearchQuery = Equation | NativeQuery;

/** A record that has an OpenAlex id. */
export type Work = SourceRecord & { openalex: OpenAlexId };

/**
 * An identifier to look a work up by. `value` is normalised as in `domain/records/identifiers.ts`. A `url` is
 * the index's own page of a work that has no other identifier.
 */
export type WorkIdentifier = { kind: "openalex" | "doi" | "pmid" | "url"; value: string };

export type Matches<Found = Work> = {
  /** Best first. */
  works: Found[];
  total: number;
  /** False where `total` is only an upper bound. */
  exact: boolean;
  /** How the index understood the search, if it says: its own wording, the words that it dropped, and each change. */
  reading?: { query: string; dropped: string[]; changes: string[] };
};

export type Lookup<Found = Work> = {
  /** Keyed by the identifier that was requested. The work has a different id if that is a former id or an alias. */
  found: Map<string, Found>;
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

/** A work's citers, the most cited first, and whether it has more. */
export type CiterList<Found = Work> = { works: Found[]; truncated: boolean };

export type Citers = {
  byWork: Map<OpenAlexId, CiterList>;
  /** Maps the former id of each merged work to its current id. */
  merged: Map<OpenAlexId, OpenAlexId>;
};

/** An index's API, or local files in OpenAlex's format. `domain/records/indexes.ts` says what each index can do. */
export interface WorkIndex {
  lookUp(names: readonly WorkIdentifier[]): Promise<Lookup<SourceRecord>>;
  search?(query: SearchQuery, most: number): Promise<Matches<SourceRecord>>;
  /** The index's best hits for a title. They may all be other works. */
  findByTitle?(query: TitleQuery): Promise<SourceRecord[]>;
  /** What each of these works cites. The works are records that this index returned in this run. */
  listReferences?(works: readonly SourceRecord[]): Promise<WorkIdentifier[][]>;
  listCiters?(works: readonly SourceRecord[], limits: CiterLimits): Promise<CiterList<SourceRecord>[]>;

  // Only OpenAlex has the methods below. The library keeps its ids and references, so it needs no records to chain
  // from.
  citers?(cited: readonly CitationTarget[], limits: CiterLimits): Promise<Citers>;
  /**
   * Fetches at least the author, year and title of each work. Ids that a batch does not return are not tried singly.
   */
  describe?(ids: readonly OpenAlexId[]): Promise<Lookup["found"]>;
  /** Returns the same works with complete author lists, which list requests may cut short. */
  withAllAuthors?(works: readonly Work[]): Promise<Work[]>;
}

export type FetchContext = {
  signal: AbortSignal;
  log?: Logger;
  trace?: Trace;
  progress(update: Progress): void;
  warn(message: string): void;
  /** Reports how many works a list announced and how many came. It counts only if fewer came. */
  noteShortfall(counts: Shortfall | undefined): void;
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

/** One call's use of the indexes' APIs. */
export interface OnlineRun {
  open(index: IndexName, fetchContext: FetchContext): Promise<WorkIndex>;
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
  /** Parses a search for an index that can search. */
  readSearch(index: IndexName, typed: TypedSearch): Promise<SearchQuery>;
  /** The query that a search would send and the most that it would cost. Nothing is requested or read. */
  planSearch(index: IndexName, query: SearchQuery, most: number, local: boolean): Promise<SearchPlan>;
  /** Estimates the OpenAlex credits for this many look-ups, plus those for the citers of `cited`. */
  estimate(lookUps: number, cited?: readonly CitationTarget[], limits?: CiterLimits): Promise<number>;
  online(request: RunRequest): Promise<OnlineRun>;
  /** `path` is absolute, and names a file or a folder. */
  local(path: string, fetchContext: FetchContext): Promise<WorkIndex>;
  /** The runs that stopped or are still going, oldest first. */
  unfinishedRuns(cache: string): Promise<UnfinishedRun[]>;
}

/** The same index, whose methods throw what `replace` returns in place of each failure. */
export function replaceFailures(index: WorkIndex, replace: (thrown: unknown) => unknown): WorkIndex {
  const methods = Object.entries(index).map(([name, method]) => [
    name,
    (...args: unknown[]) => method(...args).catch((thrown: unknown) => Promise.reject(replace(thrown))),
  ]);
  return Object.fromEntries(methods);
}
