import { distinctBy, groupBy } from "../common/collections.js";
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

/**
 * Orders nodes by how well they represent their cluster: in a coupling network by link strength inside the cluster, and
 * in other networks by occurrences.
 */
function orderByRepresentativeness({ kind, nodes, edges }: Network): Order {
  if (kind !== "bibliographic_coupling") {
    return (a, b) => nodes[b].occurrences - nodes[a].occurrences || nodes[b].strength - nodes[a].strength;
  }
  const { strength } = computeLinkStrength(
    edges,
    Int32Array.from(nodes, ({ community = 0 }) => community),
  ).inner;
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
  const members = groupBy(nodes.keys(), (node) => nodes[node].community);
  const representativeness = orderByRepresentativeness(network);
  const centrality: Order = (a, b) =>
    nodes[b].degree_centrality - nodes[a].degree_centrality || nodes[b].strength - nodes[a].strength;
  const takeTop = (among: readonly number[], count: number, order: Order): RankedNode[] =>
    takeFirst(among.length, count, (a, b) => order(among[a], among[b])).map((at) => toRankedNode(nodes[among[at]]));
  return {
    nodes: nodes.length,
    edges: edges.source.length,
    modularity,
    pruned,
    central: takeTop([...nodes.keys()], depth, centrality),
    pairs: kind === "cocitation" ? findStrongestPairs(network, depth) : [],
    clusters: clusters.map((cluster) => {
      const own = members.get(cluster.cluster) ?? [];
      // Editions and preprints of a paper share their references and so rank alike. List each title only once.
      const top = distinctBy(takeTop(own, 2 * TOP_OF_CLUSTER, representativeness), ({ title }) => fold(title));
      return { ...cluster, top: top.slice(0, TOP_OF_CLUSTER), central: takeTop(own, depth, centrality) };
    }),
  };
}
