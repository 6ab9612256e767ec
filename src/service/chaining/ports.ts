import type { OpenAlexId } from "../../domain/records/identifiers.js";
import type { IndexName } from "../../domain/records/indexes.js";
import type { Paper } from "../../domain/records/paper.js";
import type { Direction } from "../../domain/records/search.js";
import type { CitationTarget, WorkIdentifier } from "../fetching/ports.js";

/**
 * A paper with the identifiers that it can be looked up by. `resolved_by` are the indexes whose full record of
 * it the library has.
 */
export type Resolvable = Pick<Paper, "key" | "id" | "title" | "doi" | "pmid" | "source_id" | "year"> & {
  first_author: string | null;
  resolved_by: IndexName[];
};

/** A paper or candidate that chaining starts from. `works` and `references` are for OpenAlex. */
export type Origin = Pick<Paper, "doi" | "pmid"> & {
  name: string;
  works: CitationTarget[];
  references: WorkIdentifier[];
};

/** One link that chaining followed, from the paper `origin` to the record `record`. Both are the store's keys. */
export type DiscoveryInput = { record: number; origin: number; direction: Direction; hop: number };

/** How many candidates one index added in one `chain`, and how many of them are now accepted or undecided. */
export type ChainRoundCounts = {
  search: number;
  iteration: number;
  round: number;
  new_candidates: number;
  accepted: number;
  undecided: number;
  capped: boolean;
};

/** The works about to be imported, by OpenAlex number. `cited` has one number for each of their references. */
export type IncomingWorks = { works: readonly number[]; cited: readonly number[] };

export interface ChainingReader {
  /** The papers with these keys, or all papers if none are given. */
  listResolvable(keys?: readonly number[]): Promise<Resolvable[]>;
  /**
   * These papers as origins, ordered by id. Their references are OpenAlex ids, or DOIs for a paper that has none of
   * those.
   */
  origins(keys: readonly number[]): Promise<Origin[]>;
  /** The ids that OpenAlex reported as not found in earlier runs. */
  missingIds(): Promise<Set<string>>;
  /**
   * Takes the `most` works outside the library that are cited most often, and at least twice, and returns those without
   * a label.
   */
  findUnlabelled(most: number, incoming: IncomingWorks): Promise<OpenAlexId[]>;
  /** The counts of every chain so far. */
  countRounds(): Promise<ChainRoundCounts[]>;
}

export interface ChainingWriter extends ChainingReader {
  addDiscoveries(search: number, discoveries: readonly DiscoveryInput[]): Promise<void>;
}
