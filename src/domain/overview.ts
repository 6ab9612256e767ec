import { groupBy } from "./collections.js";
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

/** The first `count` of `total` positions by `compare`, ties by position, without sorting them all. */
function firstOf(total: number, count: number, compare: (a: number, b: number) => number): number[] {
  let best: number[] = [];
  let last = -1;
  for (let at = 0; at < total; at++) {
    if (last >= 0 && compare(at, last) >= 0) continue;
    if (best.push(at) < 2 * count) continue;
    best = best.sort(compare).slice(0, count);
    last = best[count - 1];
  }
  return best.sort(compare).slice(0, count);
}

const titleOf = (node: NetworkNode): string => node.title ?? node.label;

function leading(
  nodes: readonly NetworkNode[],
  count: number,
  order: (a: NetworkNode, b: NetworkNode) => number,
): Prominent[] {
  return firstOf(nodes.length, count, (a, b) => order(nodes[a], nodes[b])).map((at) => {
    const { id, year, degree_centrality, strength, occurrences, community, is_retracted } = nodes[at];
    return { id, title: titleOf(nodes[at]), year, degree_centrality, strength, occurrences, community, is_retracted };
  });
}

type Order = (a: NetworkNode, b: NetworkNode) => number;
const byCentrality: Order = (a, b) => b.degree_centrality - a.degree_centrality || b.strength - a.strength;
const byOccurrences: Order = (a, b) => b.occurrences - a.occurrences || b.strength - a.strength;
const byStrength: Order = (a, b) => b.strength - a.strength;

function strongestPairs({ nodes, edges }: Network, count: number): Pair[] {
  const { source, target, weight } = edges;
  return firstOf(weight.length, count, (a, b) => weight[b] - weight[a]).map((edge) => ({
    source: nodes[source[edge]].id,
    source_title: titleOf(nodes[source[edge]]),
    target: nodes[target[edge]].id,
    target_title: titleOf(nodes[target[edge]]),
    weight: weight[edge],
  }));
}

export function overviewOf(network: Network, depth: number): Overview {
  const { kind, nodes, edges, clusters, modularity, pruned } = network;
  const members = groupBy(nodes, ({ community }) => community);
  return {
    nodes: nodes.length,
    edges: edges.source.length,
    modularity,
    pruned,
    central: leading(nodes, depth, byCentrality),
    pairs: kind === "cocitation" ? strongestPairs(network, depth) : [],
    clusters: clusters.map((cluster) => {
      const own = members.get(cluster.cluster) ?? [];
      const top = leading(own, TOP_OF_CLUSTER, kind === "bibliographic_coupling" ? byStrength : byOccurrences);
      return { ...cluster, top, central: leading(own, depth, byCentrality) };
    }),
  };
}
