import type { OpenAlexId } from "../../domain/records/identifiers.js";
import type { Paper } from "../../domain/records/paper.js";
import type { Direction } from "../../domain/records/search.js";
import type { CitationTarget, WorkName } from "../fetching/ports.js";

/** `resolved`: the library has its whole OpenAlex record. */
export type Resolvable = Pick<Paper, "key" | "id" | "title" | "doi" | "pmid" | "source_id"> & { resolved: boolean };

/** A paper or a find, as a start for chaining. `name` is anything that `papers.locate` takes. */
export type Origin = { name: string; works: CitationTarget[]; references: WorkName[] };

export type Discovered = { record: number; origin: number; direction: Direction; hop: number };

/** What one `chain` brought, and what has become of it. */
export type ChainRoundCounts = {
  search: number;
  iteration: number;
  round: number;
  new_candidates: number;
  accepted: number;
  undecided: number;
  capped: boolean;
};

/** What is about to join the library: works by their OpenAlex numbers, and one number for each citation that they make. */
export type IncomingWorks = { works: readonly number[]; cited: readonly number[] };

export interface ChainingReader {
  resolvables(keys?: readonly number[]): Promise<Resolvable[]>;
  /** By id. References are OpenAlex ids, or DOIs for a paper that has none of those. */
  origins(keys: readonly number[]): Promise<Origin[]>;
  /** Ids that OpenAlex has denied. */
  gone(): Promise<Set<string>>;
  /** Of the `most` works outside the library that are cited most, and at least twice, those that lack a label. */
  unlabelled(most: number, arriving: IncomingWorks): Promise<OpenAlexId[]>;
  saturation(): Promise<ChainRoundCounts[]>;
}

export interface ChainingWriter extends ChainingReader {
  addDiscoveries(search: number, discoveries: readonly Discovered[]): Promise<void>;
}
