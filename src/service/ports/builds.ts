import type { ClusterProfile, Metrics, Network, NetworkKind } from "../../domain/network.js";
import type { Recipe } from "../../domain/recipe.js";
import type { Thesaurus } from "../../domain/thesaurus.js";
import type { Overview } from "../../graph/overview.js";
import type { Structure, StructureTask } from "../../graph/structure.js";

export type Assortativity = {
  attribute: string;
  attribute_assortativity: number | null;
  degree_assortativity: number | null;
  /** For each cluster, each value's share of the nodes that have one. */
  community_composition: Record<string, Record<string, number>>;
};

/** Why a network has no link. `fix` holds the arguments after `b2g`. */
export type Emptiness = { reason: string; fix: string[] };

export type BuiltNetwork = {
  network: Network;
  profiles: ClusterProfile[];
  metrics: Metrics & { total_weight: number; assortativity?: Assortativity };
};

/** What can be had of a built network, each without reading the others. */
export type Parts = {
  network: Network;
  overview: Overview;
  /** Each node's id and cluster. */
  membership: [id: string, cluster: number][];
};

/** The state of the library that a build was made from. */
export type Basis = { corpus_hash: string; descriptions_hash: string | null };

export type BuildRecord = {
  basis: Basis;
  recipe: Recipe;
  empty: (Emptiness & { name: string; kind: NetworkKind })[];
};

/** The last build. `read` gives nothing for a part that is missing or damaged. */
export type KeptBuild = BuildRecord & {
  read<Part extends keyof Parts>(name: string, part: Part): Promise<Parts[Part] | undefined>;
};

export type NetworkFiles = { graphml: string; metrics_json: string; clusters_csv?: string };

/** A build's files under temporary names. */
export interface Draft {
  add(built: BuiltNetwork, parts: Parts): NetworkFiles;
  /** Renames them into place. Returns the files that were not ours and were set aside, and the networks that went. */
  publish(record: BuildRecord): { backups: string[]; removed: string[] };
  discard(): void;
}

/** `home` is the workspace's own folder for networks, which keeps the last build wherever its files went. */
export interface Builds {
  /** Refuses a folder where a file that is not ours is in the way. */
  draft(home: string, folder: string, recipe: Recipe): Promise<Draft>;
  last(home: string): Promise<KeptBuild | undefined>;
}

export interface BuildInputs {
  /** The parsed YAML. */
  networksFile(path: string): Promise<unknown>;
  thesaurus(path: string): Promise<Thesaurus>;
}

/** Runs `structureOf` for each task, on other threads where that pays, and yields the results as they come. */
export type FindStructures = (tasks: readonly StructureTask[]) => AsyncIterable<[task: number, structure: Structure]>;
