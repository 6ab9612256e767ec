import { distinctBy } from "../common/collections.js";
import { groupIndexes, rowAt, sequence } from "../common/sparse-rows.js";
import { type Order, takeFirst } from "../common/take-first.js";
import { fold } from "../common/text.js";
import { computeLinkStrength } from "./cluster-link-strength.js";
import type { Cluster, Network, NetworkNode } from "./network.js";

/** A node as it appears in a ranking. If the node has no title, `title` holds its label. */
export type RankedNode = Pick<
  NetworkNode,
  "id" | "year" | "degree_centrality" | "strength" | "occurrences" | "community" | "is_retracted"
> & { title: string };

export type Pair = { source: string; source_title: string; target: string; target_title: string; weight: number };

/**
 * The top entries of a network's rankings, for `read top` and `read clusters`. An overview is quick to load however
 * large the network is.
 */
export type Overview = Pick<Network, "modularity" | "pruned"> & {
  nodes: number;
  edges: number;
  central: RankedNode[];
  /** The pairs of works most often cited together. Empty for networks other than co-citation. */
  pairs: Pair[];
  clusters: (Cluster & { top: RankedNode[]; central: RankedNode[] })[];
};

/** How many entries of each ranking a build saves. */
export const SAVED_RANKING_LENGTH = 50;
const TOP_OF_CLUSTER = 5;

const displayTitle = (node: NetworkNode): string => node.title ?? node.label;

function toRankedNode(node: NetworkNode): RankedNode {
  const { id, year, degree_centrality, strength, occurrences, community, is_retracted } = node;
  return { id, title: displayTitle(node), year, degree_centrality, strength, occurrences, community, is_retracted };
}

/** Orders nodes by a value, highest first, and then by strength. The values are copied, to lie together in memory. */
function orderByValue(nodes: readonly NetworkNode[], getValue: (node: NetworkNode) => number): Order {
  const values = new Float64Array(nodes.length);
  for (let node = 0; node < nodes.length; node++) values[node] = getValue(nodes[node]);
  return (a, b) => values[b] - values[a] || nodes[b].strength - nodes[a].strength;
}

/**
 * Orders nodes by how well they represent their cluster: in a coupling network by link strength inside the cluster, and
 * in other networks by occurrences.
 */
function orderByRepresentativeness({ kind, nodes, edges }: Network, communities: Int32Array): Order {
  if (kind !== "bibliographic_coupling") return orderByValue(nodes, ({ occurrences }) => occurrences);
  const { strength } = computeLinkStrength(edges, communities).inner;
  return (a, b) => strength[b] - strength[a];
}

function findStrongestPairs({ nodes, edges }: Network, count: number): Pair[] {
  const { source, target, weight } = edges;
  return takeFirst(weight.length, count, (a, b) => weight[b] - weight[a]).map((edge) => ({
    source: nodes[source[edge]].id,
    source_title: displayTitle(nodes[source[edge]]),
    target: nodes[target[edge]].id,
    target_title: displayTitle(nodes[target[edge]]),
    weight: weight[edge],
  }));
}

/** Makes the overview of a network, with `depth` entries in each ranking. */
export function summarizeNetwork(network: Network, depth: number): Overview {
  const { kind, nodes, edges, clusters, modularity, pruned } = network;
  const communities = new Int32Array(nodes.length);
  for (let node = 0; node < nodes.length; node++) communities[node] = nodes[node].community ?? 0;
  const members = groupIndexes(communities, clusters.length + 1);
  const representativeness = orderByRepresentativeness(network, communities);
  const centrality = orderByValue(nodes, ({ degree_centrality }) => degree_centrality);
  const takeTop = (among: Int32Array, count: number, order: Order): RankedNode[] =>
    takeFirst(among.length, count, (a, b) => order(among[a], among[b])).map((at) => toRankedNode(nodes[among[at]]));
  return {
    nodes: nodes.length,
    edges: edges.source.length,
    modularity,
    pruned,
    central: takeTop(sequence(nodes.length), depth, centrality),
    pairs: kind === "cocitation" ? findStrongestPairs(network, depth) : [],
    clusters: clusters.map((cluster) => {
      const own = rowAt(members, cluster.cluster);
      // Editions and preprints of a paper share their references and so rank alike. List each title only once.
      const top = distinctBy(takeTop(own, 2 * TOP_OF_CLUSTER, representativeness), ({ title }) => fold(title));
      return { ...cluster, top: top.slice(0, TOP_OF_CLUSTER), central: takeTop(own, depth, centrality) };
    }),
  };
}
