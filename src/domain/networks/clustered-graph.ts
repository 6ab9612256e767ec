/** From who belongs to what, to a clustered and measured network. Numbers only, so that another thread can do it. */

import { placesIn, positionsReaching, renumber, rowCount, rowLength, type SparseRows } from "../common/sparse-rows.js";
import { citationLinks } from "./citations.js";
import { adjacencyOf, degreesOf, tidySum, undirected } from "./edges.js";
import { leiden } from "./leiden.js";
import { averageClustering, componentCount, density } from "./metrics.js";
import type { Edges, Metrics, Network } from "./network.js";
import { type LinkRules, project } from "./projection.js";

export type ClusterTask = {
  /** The nodes of each group; if `directed`, the nodes that each node points to. */
  lists: SparseRows;
  nodeCount: number;
  directed: boolean;
  rules: LinkRules;
  /** `null` for no clustering. */
  resolution: number | null;
};

/** Its arrays follow `nodes`: those of the task's nodes that have a link, ascending. */
export type ClusteredGraph = Pick<Network, "modularity" | "pruned"> & {
  nodes: Int32Array;
  edges: Edges;
  occurrences: Int32Array;
  strengths: Float64Array;
  centralities: Float64Array;
  /** From 0, largest first. */
  clusters: Int32Array | null;
  metrics: Metrics;
};

export function clusterGraph({ lists, nodeCount, directed, rules, resolution }: ClusterTask): ClusteredGraph {
  const links = directed ? citationLinks(lists, rules) : project(lists, nodeCount, rules);
  const { edges, degrees, edgeCount } = links;
  const nodes = positionsReaching(edges.source.length === edgeCount ? degrees : degreesOf(edges, nodeCount), 1);
  if (nodes.length < nodeCount) {
    const places = placesIn(nodes, nodeCount);
    renumber(edges.source, places);
    renumber(edges.target, places);
  }

  const adjacency = adjacencyOf(directed ? undirected(edges, nodes.length) : edges, nodes.length);
  const clustering = resolution === null || nodes.length === 0 ? null : leiden(adjacency, resolution);
  const triangles = averageClustering(adjacency);
  const nodesTotal = positionsReaching(degrees, 1).length;
  return {
    nodes,
    edges,
    occurrences: nodes.map((node) => links.occurrences[node]),
    strengths: Float64Array.from(nodes, (node) => tidySum(links.strengths[node])),
    centralities: Float64Array.from(nodes, (node) => degrees[node] / (nodesTotal - 1)),
    clusters: clustering?.clusters ?? null,
    modularity: clustering?.modularity ?? null,
    pruned:
      edges.source.length < edgeCount
        ? { nodes_total: nodesTotal, edges_total: edgeCount, links_per_node: links.linksPerNode }
        : null,
    metrics: {
      density: density(nodes.length, edges.source.length, directed),
      num_components: componentCount(edges, nodes.length),
      avg_clustering: triangles.value,
      avg_clustering_estimated: triangles.estimated,
    },
  };
}

/** A link that is kept and clustered takes about this many times the work of one that is only counted. */
const CLUSTERING_EFFORT = 20;

/** A rough measure of the time that a task takes, in pairs counted. */
export function estimateEffort({ lists, directed, rules }: ClusterTask): number {
  let pairs = directed ? lists.items.length : 0;
  for (let list = 0; !directed && list < rowCount(lists); list++) pairs += rowLength(lists, list) ** 2 / 2;
  return pairs + CLUSTERING_EFFORT * Math.min(pairs, rules.maxEdges);
}
