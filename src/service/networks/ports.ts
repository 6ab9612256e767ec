import type { SparseRows } from "../../domain/common/sparse-rows.js";
import type { BuildOptions, PaperAttribute } from "../../domain/networks/build-options.js";
import type { ClusteredGraph, ClusterTask } from "../../domain/networks/clustered-graph.js";
import type { ClusterProfile, Metrics, Network, NetworkKind } from "../../domain/networks/network.js";
import type { Overview } from "../../domain/networks/overview.js";
import type { Paper, Scope } from "../../domain/records/paper.js";

export type Assortativity = {
  attribute: string;
  attribute_assortativity: number | null;
  degree_assortativity: number | null;
  /** For each cluster, each value's share of the nodes that have one. */
  community_composition: Record<string, Record<string, number>>;
};

/** Why a network has no link. `fix` holds the arguments after `b2g`. */
export type EmptyNetworkReason = { reason: string; fix: string[] };

export type BuiltNetwork = {
  network: Network;
  profiles: ClusterProfile[];
  metrics: Metrics & { total_weight: number; assortativity?: Assortativity };
};

/** What can be had of a built network, each without reading the others. */
export type NetworkParts = {
  network: Network;
  overview: Overview;
  /** Each node's id and cluster. */
  membership: [id: string, cluster: number][];
};

/** The state of the library that a build was made from. */
export type InputHashes = { corpus_hash: string; descriptions_hash: string | null };

export type BuildRecord = {
  basis: InputHashes;
  recipe: BuildOptions;
  empty: (EmptyNetworkReason & { name: string; kind: NetworkKind })[];
};

/** The last build. `read` gives nothing for a part that is missing or damaged. */
export type SavedBuild = BuildRecord & {
  read<Part extends keyof NetworkParts>(name: string, part: Part): Promise<NetworkParts[Part] | undefined>;
};

export type NetworkFiles = { graphml: string; metrics_json: string; clusters_csv?: string };

/** A build's files under temporary names. */
export interface StagedBuild {
  add(built: BuiltNetwork, parts: NetworkParts): NetworkFiles;
  /** Renames them into place. Returns the files that were not ours and were set aside, and the networks that went. */
  publish(record: BuildRecord): { backups: string[]; removed: string[] };
  discard(): void;
}

/** `home` is the workspace's own folder for networks, which keeps the last build wherever its files went. */
export interface Builds {
  /** Refuses a folder where a file that is not ours is in the way. */
  stage(home: string, folder: string, recipe: BuildOptions): Promise<StagedBuild>;
  last(home: string): Promise<SavedBuild | undefined>;
}

/** Runs `structureOf` for each task, on other threads where that pays, and yields the results as they come. */
export type ClusterGraphs = (tasks: readonly ClusterTask[]) => AsyncIterable<[task: number, structure: ClusteredGraph]>;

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
>;

export type EntityKind = "authors" | "institutions" | "keywords";

/** Numbered in id order. A paper lists each of its own once, in its own order. */
export type Entities = { ids: string[]; names: string[]; countries: (string | null)[]; ofPapers: SparseRows };

export type References = {
  /** Works are numbered in id order. */
  ofPapers: SparseRows;
  /** For each work, its place among the papers, or −1. */
  paperOfWork: Int32Array;
};

/** What is not known is `null` or absent. */
export type CitedWorkLabel = {
  id: string;
  openalex: number | null;
  doi?: string | null;
  author?: string | null;
  year?: number | null;
  title?: string | null;
  venue?: string | null;
};

/** How many papers of a scope have something, and what could supply it for the others. */
export type Coverage = {
  papers: number;
  having: number;
  /** With a DOI, PMID or OpenAlex id, so that `chain` can start from them. */
  identified: number;
  /** Those that lack it and whose OpenAlex record could still be fetched. */
  resolvable: number;
};

/** The whole library in the shapes that networks are made from. A paper's number is its place in id order. */
export interface CorpusReader {
  papers(): Promise<CorpusPaper[]>;
  values(attribute: PaperAttribute): Promise<(string | null)[]>;
  entities(kind: EntityKind): Promise<Entities>;
  references(): Promise<References>;
  /** Looks up works outside the library that at least two papers cite. It goes on working once the library is closed. */
  sharedWorks(): Promise<(work: number) => CitedWorkLabel>;
  /** The ids of the papers that are reviews, by their type or their title. */
  reviews(): Promise<string[]>;
  /** For each of the papers `ids`, the places in `ids` of those that it cites. */
  citationsAmong(ids: readonly string[]): Promise<SparseRows>;
}

/** What can be said of a build without making it, at little cost however large the library. */
export interface BuildChecks {
  /** Those of `kinds` that would have no link. */
  unlinked(kinds: readonly NetworkKind[], scope: Scope): Promise<NetworkKind[]>;
  coverage(what: EntityKind | "references", scope: Scope): Promise<Coverage>;
  /** Changes whenever more is known of the works outside the library. */
  descriptionsHash(): Promise<string>;
}
