import type { Selection } from "../../domain/query/filter/selection.js";
import type { Stage, Status } from "../../domain/records/decision.js";
import type { Paper, PaperField, PaperRef, Scope } from "../../domain/records/paper.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Direction, StoredSearch } from "../../domain/records/search.js";

/** Selects the papers that meet every condition given. */
export type PaperFilter = {
  keys?: readonly number[];
  ids?: readonly string[];
  scope?: Scope;
  status?: Status;
  isSeed?: boolean;
  year?: number;
  /** Text that the title contains, ignoring case and accents. */
  title?: string;
  /** Text that the title, the abstract or a keyword contains. */
  text?: string;
  /** From `prepareWhere`. */
  where?: Selection;
};

export type PaperPage = { sort?: "year" | "citations" | "title"; limit?: number; offset?: number };

export interface PaperReader {
  count(filter?: PaperFilter): Promise<number>;
  /** The keys of the matching papers, in no order. Much cheaper than `list`. */
  keys(filter?: PaperFilter): Promise<Int32Array>;
  /** Reads only the given fields. Papers are ordered by `page.sort`, then by id. */
  list<Field extends PaperField>(
    fields: readonly Field[],
    filter?: PaperFilter,
    page?: PaperPage,
  ): Promise<(PaperRef & Pick<Paper, Field>)[]>;
  /** For each name, the papers that it matches. A name is a paper id (present or former), DOI, OpenAlex id or PMID. */
  locate(names: readonly string[]): Promise<PaperRef[][]>;
  /** The key that each of these papers has in the BibTeX export, by id. Ids that name no paper are left out. */
  citationKeys(ids: readonly string[]): Promise<Map<string, string>>;
  /** Each paper's records merged into one, with every field, in the order of `keys`. */
  mergedRecords(keys: readonly number[]): Promise<SourceRecord[]>;
  /**
   * The works that a paper cites and the papers that cite it, by OpenAlex id where there is one, else by our own id.
   */
  links(key: number): Promise<{ references: string[]; citers: string[] }>;
  /** A hash of the content and status of the papers in `scope`, or of all papers if none is given. */
  corpusHash(scope?: Scope): Promise<string>;
}

/** A record's position in a file or search. */
export type SearchHit = { paper: number; search: number; source: string; index: number };

/** How a chain reached a paper. `origins` are the ids of the papers that it was reached from. */
export type Discovery = { search: number; direction: Direction; hop: number; origins: string[] };

export interface ProvenanceReader {
  /** Every stored search, oldest first. */
  searches(): Promise<StoredSearch[]>;
  /** The hits of these papers, or of all papers if none are given, ordered by source and index. */
  searchHits(papers?: readonly number[]): Promise<SearchHit[]>;
  /** Each way in which chaining reached this paper. */
  discoveries(paper: number): Promise<Discovery[]>;
}

/** What `countBy` can group papers by. */
export const GROUPINGS = [
  "status",
  "year",
  "is_seed",
  "venue",
  "author",
  "institution",
  "country",
  "keyword",
  "type",
  "language",
  "source",
  "round",
] as const;
export type Grouping = (typeof GROUPINGS)[number];

export type GroupCount = { key: string | number | boolean | null; count: number };

/** Papers with one status at one stage, and how many of them have each property. */
export type StatusCounts = {
  status: Status;
  stage: Stage;
  papers: number;
  with_doi: number;
  with_abstract: number;
  with_references: number;
  with_source_id: number;
  retracted: number;
};

/** How the references that files give as text were matched to works. `in_library` is a subset of `matched`. */
export type ReferenceMatching = Record<"total" | "matched" | "in_library" | "unmatched" | "unidentified", number>;

export interface PaperStats {
  countByStatus(scope?: Scope, keys?: readonly number[]): Promise<StatusCounts[]>;
  /** How many cited works are not papers of the library. */
  countCitedOutside(): Promise<number>;
  /** Undefined if no record gives its references as text. */
  referenceMatching(): Promise<ReferenceMatching | undefined>;
  /**
   * Counts papers by value. Years and rounds are in their own order, other values by count. The key `null` counts the
   * papers without a value.
   */
  countBy(
    by: Grouping,
    limit?: number,
    scope?: Scope,
    keys?: readonly number[],
  ): Promise<{ groups: GroupCount[]; count: number }>;
}
