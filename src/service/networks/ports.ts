import type { SparseRows } from "../../domain/common/sparse-rows.js";
import type { KeywordChoice } from "../../domain/keywords/choice.js";
import type { Thesaurus } from "../../domain/keywords/thesaurus.js";
import type { BuildOptions, PaperAttribute } from "../../domain/networks/build-options.js";
import type { ClusteredGraph, ClusterTask } from "../../domain/networks/clustered-graph.js";
import type { ClusterProfile, Metrics, Network, NetworkKind } from "../../domain/networks/network.js";
import type { Overview } from "../../domain/networks/overview.js";
import type { Paper, Scope } from "../../domain/records/paper.js";
import type { CitedName } from "../../domain/references/cited-names.js";

export type Assortativity = {
  attribute: string;
  attribute_assortativity: number | null;
  degree_assortativity: number | null;
  /** For each cluster, the share of its nodes that have each value. Nodes without a value are not counted. */
  community_composition: Record<string, Record<string, number>>;
};

/** Why a network has no links. `fix` holds the arguments after `b2g` of a command that may help. */
export type EmptyNetworkReason = { reason: string; fix: string[] };

export type BuiltNetwork = {
  network: Network;
  profiles: ClusterProfile[];
  metrics: Metrics & { total_weight: number; assortativity?: Assortativity };
};

/** The parts in which a built network is saved. Each can be read without loading the others. */
export type NetworkParts = {
  network: Network;
  overview: Overview;
  /** Each paper's id and cluster. Empty for networks other than bibliographic coupling. */
  membership: [id: string, cluster: number][];
};

/** Hashes of the library data that a build was made from. The build is out of date once they change. */
export type InputHashes = {
  corpus_hash: string;
  descriptions_hash: string | null;
  /** Of the papers that `--where` matched. Tags and votes can change those without changing `corpus_hash`. */
  selection_hash?: string;
};

/**
 * What a build's manifest stores: input hashes (`basis`), build options (`recipe`) and the empty networks. Existing
 * workspaces have these keys on disk, so they must keep their names.
 */
export type BuildRecord = {
  basis: InputHashes;
  recipe: BuildOptions;
  empty: (EmptyNetworkReason & { name: string; kind: NetworkKind })[];
};

/** The last build as saved on disk. `read` returns `undefined` for a part that is missing or damaged. */
export type SavedBuild = BuildRecord & {
  read<Part extends keyof NetworkParts>(name: string, part: Part): Promise<NetworkParts[Part] | undefined>;
};

export type NetworkFiles = { graphml: string; metrics_json: string; clusters_csv?: string };

/** A build in progress, whose files are written under temporary names until it is published. */
export interface StagedBuild {
  add(built: BuiltNetwork, parts: NetworkParts): Promise<NetworkFiles>;
  /**
   * Gives the files their final names. Returns the backups made of other programs' files that were in the way, and the
   * names of the previous build's networks that were removed.
   */
  publish(record: BuildRecord): { backups: string[]; removed: string[] };
  discard(): void;
}

/**
 * Saves and reads builds. `defaultFolder` is the workspace's `networks/`, which holds the manifest and cache of the
 * last build even when its files were written elsewhere.
 */
export interface Builds {
  /**
   * Starts a build into `folder`. Unless that is the default folder, it fails if it would overwrite another program's
   * file.
   */
  stage(defaultFolder: string, folder: string, options: BuildOptions): Promise<StagedBuild>;
  last(defaultFolder: string): Promise<SavedBuild | undefined>;
}

export type ClusterResult = [task: number, graph: ClusteredGraph];

/** Runs `clusterGraph` for each task, on worker threads when that is faster. */
export interface ClusterQueue {
  /** Adds tasks by their numbers. They may start at once. */
  add(tasks: ReadonlyMap<number, ClusterTask>): void;
  /** Yields each result as it finishes. No task may be added after this call. */
  results(): AsyncIterable<ClusterResult>;
  /** Stops whatever is still running. */
  close(): Promise<void>;
}

export type CorpusPaper = Pick<
  Paper,
  | "id"
  | "title"
  | "year"
  | "doi"
  | "source_id"
  | "venue"
  | "cited_by_count"
  | "is_seed"
  | "curation_status"
  | "is_retracted"
> & { is_included: boolean };

export type EntityKind = "authors" | "institutions" | "keywords";

/** All that papers are counted by. A source is a journal or other venue. A country's id and name are its ISO code. */
export type CountedKind = EntityKind | "sources" | "countries";
/** What a cited work can be replaced by: its first author or its source. */
export type CitedKind = "authors" | "sources";
/** What papers must have for a network to be built from them. */
export type PaperData = CountedKind | "references" | "abstracts";

/**
 * The library's authors, institutions or keywords, numbered in id order. `ofPapers` lists those of each paper once
 * each, in the paper's own order.
 */
export type Entities = { ids: string[]; names: string[]; countries: (string | null)[]; ofPapers: SparseRows };

export type References = {
  /** The works that each paper cites. Works are numbered in id order. */
  ofPapers: SparseRows;
  /** For each work, its index among the papers, or −1 if it is not a paper of the library. */
  paperOfWork: Int32Array;
};

/** The metadata from which a cited work's label is made. Unknown fields are `null` or absent. */
export type CitedWorkLabel = {
  id: string;
  openalex: number | null;
  doi?: string | null;
  author?: string | null;
  year?: number | null;
  title?: string | null;
  venue?: string | null;
};

/**
 * Counts of the papers in a scope: all of them, those `having` some data (such as references), and those for which it
 * could be fetched.
 */
export type Coverage = {
  papers: number;
  having: number;
  /** Papers with a DOI, PMID or OpenAlex id, from which `chain` can start. */
  identified: number;
  /** Papers that lack the data and whose OpenAlex record could still be fetched. */
  resolvable: number;
};

/** Reads the whole library in the form that a build needs. Papers are referred to by their index in id order. */
export interface CorpusReader {
  papers(): Promise<CorpusPaper[]>;
  values(attribute: PaperAttribute): Promise<(string | null)[]>;
  /** `keywords` chooses the vocabulary, and applies to that kind alone. `thesaurus` applies to authors and institutions. */
  entities(kind: CountedKind, keywords?: KeywordChoice, thesaurus?: Thesaurus): Promise<Entities>;
  references(): Promise<References>;
  /**
   * Returns a function that looks up the cited works outside the library that at least two papers cite. The function
   * still works after the library is closed.
   */
  sharedWorks(): Promise<(work: number) => CitedWorkLabel>;
  /** The distinct spellings of the works' first authors or sources, and each work's index among them, or −1. */
  citedNames(kind: CitedKind): Promise<{ spellings: CitedName[]; ofWorks: Int32Array }>;
  abstracts(): Promise<(string | null)[]>;
  /** The ids of the papers that are reviews, by their type or their title. */
  reviews(): Promise<string[]>;
  /** For each paper in `ids`, the indexes in `ids` of the papers that it cites. */
  citationsAmong(ids: readonly string[]): Promise<SparseRows>;
}

/** Checks that predict a build's outcome without running it. They are cheap however large the library is. */
export interface BuildChecks {
  /** Returns those of `kinds` whose network would have no links. */
  findEmptyKinds(kinds: readonly NetworkKind[], scope: Scope): Promise<NetworkKind[]>;
  coverage(what: PaperData, scope: Scope): Promise<Coverage>;
  /** A hash that changes whenever the metadata of cited works outside the library changes. */
  descriptionsHash(): Promise<string>;
}
