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

/** A paper, cited work, author, institution or keyword in a network. Exported files use these field names. */
export type NetworkNode = {
  id: string;
  /** The name to display. It equals `id` for a cited work that is known only by its id. */
  label: string;
  /** The node's cluster, numbered from 1, largest first. Absent when clustering is off. */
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
  /** Means over the papers in which the node occurs, on nodes that are not themselves works. */
  mean_year?: number;
  mean_citations?: number;
  mean_normalised?: number;
  is_seed?: boolean;
  /** Present on every node that is a paper of the library, and on no other. */
  curation_status?: Status;
  is_retracted?: true;
  /** Only institutions have a country. */
  country?: string;
  /** `x` and `y` are set only when a networks file asks for a layout. */
  x?: number;
  y?: number;
};

/**
 * Edges as parallel arrays, sorted by source, then target. Both ends are indexes into the network's `nodes`. An
 * undirected link is stored once, with source < target.
 */
export type Edges = { source: Int32Array; target: Int32Array; weight: Float64Array };

export type Cluster = {
  cluster: number;
  label: string;
  size: number;
  terms: string[];
  year_min: number | null;
  year_max: number | null;
};

/** Whether a node is a cited work that is known only by its id. */
export const isUnnamed = (kind: NetworkKind, node: NetworkNode): boolean =>
  kind === "cocitation" && node.label === node.id && node.curation_status === undefined;

/**
 * A row of `clusters.csv`. The counts are of the cluster's papers or, if its nodes are not papers, of the papers in
 * which they occur.
 */
export type ClusterProfile = Cluster & {
  seed_count: number;
  candidate_count: number;
  accepted_count: number;
  year_mean: number | null;
  top_authors: string[];
  top_keywords: string[];
};

export type Network = {
  /** The same as `kind`, unless a networks file gave the network a name. */
  name: string;
  kind: NetworkKind;
  directed: boolean;
  /** Sorted by id. */
  nodes: NetworkNode[];
  edges: Edges;
  clusters: Cluster[];
  modularity: number | null;
  /** The network's size before `--max-nodes` or `--max-edges` cut it, or `null` if they did not. */
  pruned: { nodes_total: number; edges_total: number; links_per_node: number | null } | null;
};

export const COUNTINGS = ["full", "fractional"] as const;
export type Counting = (typeof COUNTINGS)[number];

/** Measures of the network after pruning. They ignore link weights. */
export type Metrics = {
  density: number;
  num_components: number;
  avg_clustering: number;
  avg_clustering_estimated: boolean;
};
