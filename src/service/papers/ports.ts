import type { Stage, Status } from "../../domain/records/decision.js";
import type { Paper, PaperField, PaperRef, Scope } from "../../domain/records/paper.js";
import type { SourceRecord } from "../../domain/records/record.js";
import type { Direction, StoredSearch } from "../../domain/records/search.js";

/** Every condition given must hold. */
export type PaperFilter = {
  keys?: readonly number[];
  ids?: readonly string[];
  scope?: Scope;
  status?: Status;
  isSeed?: boolean;
  year?: number;
  /** A piece of the title, whatever its case and accents. */
  title?: string;
  /** A piece of the title, the abstract or a keyword. */
  text?: string;
};

export type PaperPage = { sort?: "year" | "citations" | "title"; limit?: number; offset?: number };

export interface PaperReader {
  count(filter?: PaperFilter): Promise<number>;
  /** In no order, and much cheaper than `list`. */
  keys(filter?: PaperFilter): Promise<Int32Array>;
  /** Only the fields asked for are read. Ordered by id, unless sorted; ties by id. */
  list<Field extends PaperField>(
    fields: readonly Field[],
    filter?: PaperFilter,
    page?: PaperPage,
  ): Promise<(PaperRef & Pick<Paper, Field>)[]>;
  /** For each name, the papers that it stands for: by id (present or former), DOI, OpenAlex id or PMID. */
  locate(names: readonly string[]): Promise<PaperRef[][]>;
  /** Each paper's records merged into one, with every field, in the order of `keys`. */
  merged(keys: readonly number[]): Promise<SourceRecord[]>;
  /** What a paper cites and which papers cite it: OpenAlex ids where there are any, else our own. */
  links(key: number): Promise<{ references: string[]; citers: string[] }>;
  /** A hash of the papers' content and status; of the whole library without a scope. */
  corpusHash(scope?: Scope): Promise<string>;
}

/** A record's place in a file or search. */
export type SearchHit = { paper: number; search: number; source: string; index: number };

export type Discovery = { search: number; direction: Direction; hop: number; origins: string[] };

export interface ProvenanceReader {
  /** Oldest first. */
  searches(): Promise<StoredSearch[]>;
  /** Ordered by source and index. Of every paper, without `papers`. */
  searchHits(papers?: readonly number[]): Promise<SearchHit[]>;
  /** From which papers chaining reached this one. */
  discoveries(paper: number): Promise<Discovery[]>;
}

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

/** What became of the references that files spell out. `in_library` is a part of `matched`. */
export type ReferenceMatching = Record<"total" | "matched" | "in_library" | "unmatched" | "unidentified", number>;

export interface PaperStats {
  countByStatus(scope?: Scope): Promise<StatusCounts[]>;
  /** How many cited works are not papers of the library. */
  countCitedOutside(): Promise<number>;
  /** Undefined where no record spells out its references. */
  referenceMatching(): Promise<ReferenceMatching | undefined>;
  /** Papers per value: years and rounds in their order, all else by count. `null` holds the papers without a value. */
  countBy(by: Grouping, limit?: number, scope?: Scope): Promise<{ groups: GroupCount[]; count: number }>;
}
