import type { Status } from "../records/decision.js";

export const NETWORK_KINDS = [
  "bibliographic_coupling",
  "cocitation",
  "citation",
  "author_collab",
  "institution_collab",
  "keyword_cooccurrence",
] as const;
export type NetworkKind = (typeof NETWORK_KINDS)[number];

/** Attribute names are those of the exported files. */
export type NetworkNode = {
  id: string;
  /** Equal to `id` where nothing else is known of a cited work. */
  label: string;
  /** The cluster, from 1, largest first; absent when clustering is off. */
  community?: number;
  occurrences: number;
  strength: number;
  degree_centrality: number;
  title?: string;
  year?: number;
  doi?: string;
  url?: string;
  venue?: string;
  authors?: string[];
  keywords?: string[];
  cited_by_count?: number;
  is_seed?: boolean;
  /** Present exactly on the library's papers. */
  curation_status?: Status;
  is_retracted?: true;
  /** Of an institution. */
  country?: string;
  /** Only where a networks file asked for a layout. */
  x?: number;
  y?: number;
};

/** Positions in `nodes`, sorted by source, then target. An undirected link stands once, with source < target. */
export type Edges = { source: Int32Array; target: Int32Array; weight: Float64Array };

export type Cluster = {
  cluster: number;
  label: string;
  size: number;
  terms: string[];
  year_min: number | null;
  year_max: number | null;
};

/** A cited work of which nothing but an id is known. */
export const isUnnamed = (kind: NetworkKind, node: NetworkNode): boolean =>
  kind === "cocitation" && node.label === node.id && node.curation_status === undefined;

/** A row of `clusters.csv`. It counts the cluster's papers, or else the papers in which its nodes occur. */
export type ClusterProfile = Cluster & {
  seed_count: number;
  candidate_count: number;
  accepted_count: number;
  year_mean: number | null;
  top_authors: string[];
  top_keywords: string[];
};

export type Network = {
  /** The kind, unless a networks file named it. */
  name: string;
  kind: NetworkKind;
  directed: boolean;
  /** In id order. */
  nodes: NetworkNode[];
  edges: Edges;
  clusters: Cluster[];
  modularity: number | null;
  pruned: { nodes_total: number; edges_total: number; links_per_node: number | null } | null;
};

export const COUNTINGS = ["full", "fractional"] as const;
export type Counting = (typeof COUNTINGS)[number];

/** Of the links that were kept, ignoring their weights. */
export type Metrics = {
  density: number;
  num_components: number;
  avg_clustering: number;
  avg_clustering_estimated: boolean;
};
