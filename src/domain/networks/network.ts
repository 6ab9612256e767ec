import type { Status } from "../records/decision.js";

/** The networks that `build` makes unless it is asked for others. */
export const DEFAULT_KINDS = [
  "bibliographic_coupling",
  "cocitation",
  "citation",
  "author_collab",
  "institution_collab",
  "keyword_cooccurrence",
] as const;
export const NETWORK_KINDS = [
  ...DEFAULT_KINDS,
  "country_collab",
  "author_cocitation",
  "source_cocitation",
  "author_coupling",
  "source_coupling",
  "country_coupling",
  "author_citation",
  "source_citation",
  "country_citation",
  "term_cooccurrence",
] as const;
export type NetworkKind = (typeof NETWORK_KINDS)[number];

export const isDefaultKind = (kind: NetworkKind): boolean => DEFAULT_KINDS.some((other) => other === kind);
/** Whether the network's nodes are named after cited works, which may be outside the library. */
export const isCocitationKind = (kind: NetworkKind): boolean => kind.endsWith("cocitation");

/** A paper, cited work, author, institution, source, country, keyword or term in a network. Exported files use these field names. */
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
  /** In citation between authors, sources or countries: how often one of its papers cites another of its own. */
  self_citations?: number;
  /** Only institutions and countries have a country. */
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
