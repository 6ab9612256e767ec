import { distinctBy, groupBy } from "../common/collections.js";
import { type Order, takeFirst } from "../common/take-first.js";
import { fold } from "../common/text.js";
import { computeLinkStrength } from "./cluster-link-strength.js";
import type { Cluster, Network, NetworkNode } from "./network.js";

/** `title` is the label where a node has no title. */
export type Prominent = Pick<
  NetworkNode,
  "id" | "year" | "degree_centrality" | "strength" | "occurrences" | "community" | "is_retracted"
> & { title: string };

export type Pair = { source: string; source_title: string; target: string; target_title: string; weight: number };

/** The head of each of a network's rankings: small enough to read at once, however large the network. */
export type Overview = Pick<Network, "modularity" | "pruned"> & {
  nodes: number;
  edges: number;
  central: Prominent[];
  /** Of co-citation only. */
  pairs: Pair[];
  clusters: (Cluster & { top: Prominent[]; central: Prominent[] })[];
};

/** How far down each ranking a build keeps. */
export const KEPT_DEPTH = 50;
const TOP_OF_CLUSTER = 5;

const titleOf = (node: NetworkNode): string => node.title ?? node.label;

function prominent(node: NetworkNode): Prominent {
  const { id, year, degree_centrality, strength, occurrences, community, is_retracted } = node;
  return { id, title: titleOf(node), year, degree_centrality, strength, occurrences, community, is_retracted };
}

/** Papers stand for their coupling cluster by their links within it; all other nodes by how often they occur. */
function byStanding({ kind, nodes, edges }: Network): Order {
  if (kind !== "bibliographic_coupling") {
    return (a, b) => nodes[b].occurrences - nodes[a].occurrences || nodes[b].strength - nodes[a].strength;
  }
  const { strength } = computeLinkStrength(
    edges,
    Int32Array.from(nodes, ({ community = 0 }) => community),
  ).inner;
  return (a, b) => strength[b] - strength[a];
}

function strongestPairs({ nodes, edges }: Network, count: number): Pair[] {
  const { source, target, weight } = edges;
  return takeFirst(weight.length, count, (a, b) => weight[b] - weight[a]).map((edge) => ({
    source: nodes[source[edge]].id,
    source_title: titleOf(nodes[source[edge]]),
    target: nodes[target[edge]].id,
    target_title: titleOf(nodes[target[edge]]),
    weight: weight[edge],
  }));
}

export function summarizeNetwork(network: Network, depth: number): Overview {
  const { kind, nodes, edges, clusters, modularity, pruned } = network;
  const members = groupBy(nodes.keys(), (node) => nodes[node].community);
  const standing = byStanding(network);
  const centrality: Order = (a, b) =>
    nodes[b].degree_centrality - nodes[a].degree_centrality || nodes[b].strength - nodes[a].strength;
  const leading = (among: readonly number[], count: number, order: Order): Prominent[] =>
    takeFirst(among.length, count, (a, b) => order(among[a], among[b])).map((at) => prominent(nodes[among[at]]));
  return {
    nodes: nodes.length,
    edges: edges.source.length,
    modularity,
    pruned,
    central: leading([...nodes.keys()], depth, centrality),
    pairs: kind === "cocitation" ? strongestPairs(network, depth) : [],
    clusters: clusters.map((cluster) => {
      const own = members.get(cluster.cluster) ?? [];
      // Editions and preprints share their references, and would fill the list with one title.
      const top = distinctBy(leading(own, 2 * TOP_OF_CLUSTER, standing), ({ title }) => fold(title));
      return { ...cluster, top: top.slice(0, TOP_OF_CLUSTER), central: leading(own, depth, centrality) };
    }),
  };
}
