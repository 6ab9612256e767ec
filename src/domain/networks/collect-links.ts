/**
 * Collects the links of an undirected network within the limits. To bound memory, a first pass counts the links one node
 * at a time, and a second stores those that fit.
 */

import { sequence } from "../common/sparse-rows.js";
import type { Accumulator } from "./accumulator.js";
import { emptyEdges } from "./edges.js";
import type { Counting, Edges } from "./network.js";
import { StrongestLinks } from "./strongest.js";

export type LinkRules = { counting: Counting; minWeight: number; maxNodes: number; maxEdges: number };

/**
 * The links among all the given nodes, including nodes without a link. `edges` holds the links left after pruning, and
 * `linksPerNode` how many each node could keep. The other fields describe the network before pruning.
 */
export type Links = {
  edges: Edges;
  occurrences: Int32Array;
  degrees: Int32Array;
  strengths: Float64Array;
  edgeCount: number;
  linksPerNode: number | null;
};

/** A network whose links are computed one node at a time. */
export type RowSums = {
  /** Sums into `row` the weights of the links from `node` to the nodes numbered above `floor`. */
  sumRow(node: number, floor: number): void;
  row: Accumulator;
  minWeight: number;
};

export type Limits = Pick<LinkRules, "maxNodes" | "maxEdges">;
export type NodeTotals = Pick<Links, "degrees" | "strengths">;
export type KeptLinks = Pick<Links, "edges" | "linksPerNode">;

/** Computes degrees and strengths by summing every link's weight, and leaves out those below `minWeight`. */
export function countHeavyLinks(sums: RowSums, { degrees, strengths }: NodeTotals): void {
  const { row, minWeight } = sums;
  for (let node = 0; node < degrees.length; node++) {
    sums.sumRow(node, -1);
    for (let at = 0; at < row.size; at++) {
      const weight = row.take(row.keys[at]);
      if (row.keys[at] === node || weight < minWeight) continue;
      degrees[node]++;
      strengths[node] += weight;
    }
    row.size = 0;
  }
}

export const linkedNodes = ({ strengths }: NodeTotals): Int32Array =>
  sequence(strengths.length).filter((node) => strengths[node] > 0);

export const countEdges = ({ degrees }: NodeTotals): number => degrees.reduce((sum, degree) => sum + degree, 0) / 2;

function collectAllLinks(sums: RowSums, totals: NodeTotals): Edges {
  const { row, minWeight } = sums;
  const { source, target, weight } = emptyEdges(countEdges(totals));
  let edge = 0;
  for (let node = 0; node < totals.degrees.length; node++) {
    sums.sumRow(node, node);
    const others = row.keys.subarray(0, row.size).sort();
    for (let at = 0; at < others.length; at++) {
      const sum = row.take(others[at]);
      if (sum < minWeight) continue;
      source[edge] = node;
      target[edge] = others[at];
      weight[edge++] = sum;
    }
    row.size = 0;
  }
  return { source, target, weight };
}

/** Keeps each node's strongest links, and completes `totals.degrees` on the way. */
function collectStrongestLinks(sums: RowSums, totals: NodeTotals, maxEdges: number): KeptLinks {
  const { row, minWeight } = sums;
  const linked = linkedNodes(totals);
  const strongest = new StrongestLinks(totals.degrees.length, linked.length, maxEdges);
  for (let index = 0; index < linked.length; index++) {
    const node = linked[index];
    sums.sumRow(node, -1);
    let degree = 0;
    for (let at = 0; at < row.size; at++) {
      const other = row.keys[at];
      const weight = row.take(other);
      if (other === node || weight < minWeight) continue;
      strongest.offer(node, other, weight);
      degree++;
    }
    totals.degrees[node] = degree;
    row.size = 0;
    strongest.finishNode(node);
  }
  return { edges: strongest.links(), linksPerNode: strongest.perNode };
}

export const collectLinks = (sums: RowSums, totals: NodeTotals, maxEdges: number): KeptLinks =>
  countEdges(totals) <= maxEdges
    ? { edges: collectAllLinks(sums, totals), linksPerNode: null }
    : collectStrongestLinks(sums, totals, maxEdges);

/** The `count` most frequent nodes, in ascending order. Ties go to the node with the greater strength. */
export function selectMostFrequent(
  nodes: Int32Array,
  occurrences: Int32Array,
  strengths: Float64Array,
  count: number,
): Int32Array {
  const least = nodes.map((node) => occurrences[node]).sort()[nodes.length - count];
  return nodes
    .filter((node) => occurrences[node] >= least)
    .sort((a, b) => occurrences[b] - occurrences[a] || strengths[b] - strengths[a] || a - b)
    .slice(0, count)
    .sort();
}
