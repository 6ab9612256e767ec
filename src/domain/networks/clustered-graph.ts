/**
 * Links, clusters and measures one network. Input and output are plain numbers and typed arrays, so that a worker
 * thread can do the work.
 */

import {
  countOccurrences,
  findIndexesAtLeast,
  invertIndexes,
  listRowLengths,
  renumber,
  type SparseRows,
} from "../common/sparse-rows.js";
import { buildCitationNetwork } from "./citations.js";
import type { LinkRules, Links } from "./collect-links.js";
import { buildAdjacency, countDegrees, roundSum, toUndirected } from "./edges.js";
import { coupleEntities, linkEntitiesByCitation } from "./entity-links.js";
import { leiden } from "./leiden.js";
import { averageClustering, countComponents, density } from "./metrics.js";
import type { Edges, Metrics, Network } from "./network.js";
import { project, projectByNode } from "./projection.js";

export type ClusterTask = {
  /**
   * One row for each group, listing its nodes (such as a paper's authors). If `directed`, one row for each node,
   * listing the nodes that it cites.
   */
  rows: SparseRows;
  /** If given, `rows` has one row for each node instead, listing which of this many groups it is in. */
  groupCount?: number;
  /** If given, `rows` links papers, and the network's nodes are these entities of each paper, such as its authors. */
  entities?: SparseRows;
  nodeCount: number;
  directed: boolean;
  rules: LinkRules;
  /** The Leiden resolution, or `null` to skip clustering. */
  resolution: number | null;
};

/**
 * The result of a task. `nodes` lists the task's nodes that have a link, in ascending order. `edges` and the other
 * arrays refer to nodes by their index in that list.
 */
export type ClusteredGraph = Pick<Network, "modularity" | "pruned"> & {
  nodes: Int32Array;
  edges: Edges;
  occurrences: Int32Array;
  strengths: Float64Array;
  centralities: Float64Array;
  /** Each node's cluster. Clusters are numbered from 0, largest first. */
  clusters: Int32Array | null;
  metrics: Metrics;
};

function buildLinks({ rows, groupCount, entities, nodeCount, directed, rules }: ClusterTask): Links {
  if (entities) return (directed ? linkEntitiesByCitation : coupleEntities)(rows, entities, nodeCount, rules);
  if (groupCount !== undefined) return projectByNode(rows, groupCount, rules);
  return directed ? buildCitationNetwork(rows, rules) : project(rows, nodeCount, rules);
}

function measureNodes(
  nodes: Int32Array,
  links: Links,
  nodesTotal: number,
): Pick<ClusteredGraph, "occurrences" | "strengths" | "centralities"> {
  const occurrences = new Int32Array(nodes.length);
  const strengths = new Float64Array(nodes.length);
  const centralities = new Float64Array(nodes.length);
  for (let at = 0; at < nodes.length; at++) {
    occurrences[at] = links.occurrences[nodes[at]];
    strengths[at] = roundSum(links.strengths[nodes[at]]);
    centralities[at] = links.degrees[nodes[at]] / (nodesTotal - 1);
  }
  return { occurrences, strengths, centralities };
}

export function clusterGraph(task: ClusterTask): ClusteredGraph {
  const { nodeCount, directed, resolution } = task;
  const links = buildLinks(task);
  const { edges, degrees, edgeCount } = links;
  const nodes = findIndexesAtLeast(edges.source.length === edgeCount ? degrees : countDegrees(edges, nodeCount), 1);
  const undirected = directed ? (links.undirected ?? toUndirected(edges, nodeCount)) : edges;
  if (nodes.length < nodeCount) {
    const newIndexes = invertIndexes(nodes, nodeCount);
    for (const { source, target } of new Set([edges, undirected])) {
      renumber(source, newIndexes);
      renumber(target, newIndexes);
    }
  }

  const adjacency = buildAdjacency(undirected, nodes.length);
  const clustering = resolution === null || nodes.length === 0 ? null : leiden(adjacency, resolution);
  const triangles = averageClustering(adjacency);
  const nodesTotal = findIndexesAtLeast(degrees, 1).length;
  return {
    nodes,
    edges,
    ...measureNodes(nodes, links, nodesTotal),
    clusters: clustering?.clusters ?? null,
    modularity: clustering?.modularity ?? null,
    pruned:
      edges.source.length < edgeCount
        ? { nodes_total: nodesTotal, edges_total: edgeCount, links_per_node: links.linksPerNode }
        : null,
    metrics: {
      density: density(nodes.length, edges.source.length, directed),
      num_components: countComponents(adjacency),
      avg_clustering: triangles.value,
      avg_clustering_estimated: triangles.estimated,
    },
  };
}

/** Keeping and clustering a link takes about this many times as long as only counting it. */
const CLUSTERING_EFFORT = 20;

/** Estimates how long a task will take. The unit is the time needed to count one pair of nodes. */
export function estimateEffort({ rows, groupCount, directed, rules }: ClusterTask): number {
  if (directed) return rows.items.length + CLUSTERING_EFFORT * Math.min(rows.items.length, rules.maxEdges);
  const sizes = groupCount === undefined ? listRowLengths(rows) : countOccurrences(rows.items, groupCount);
  let pairs = 0;
  for (let group = 0; group < sizes.length; group++) pairs += sizes[group] ** 2 / 2;
  return pairs + CLUSTERING_EFFORT * Math.min(pairs, rules.maxEdges);
}
