import type { ClusterProfile, Metrics, Network, NetworkKind } from "../../domain/network.js";
import type { BuildOptions } from "../../domain/recipe.js";
import type { Thesaurus } from "../../domain/thesaurus.js";
import type { Overview } from "../../graph/overview.js";
import type { ClusteredGraph, ClusterTask } from "../../graph/structure.js";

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

export interface BuildInputs {
  /** The parsed YAML. */
  networksFile(path: string): Promise<unknown>;
  thesaurus(path: string): Promise<Thesaurus>;
}

/** Runs `structureOf` for each task, on other threads where that pays, and yields the results as they come. */
export type ClusterGraphs = (tasks: readonly ClusterTask[]) => AsyncIterable<[task: number, structure: ClusteredGraph]>;
