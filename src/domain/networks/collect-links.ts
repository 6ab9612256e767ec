/**
 * Collects the links of an undirected network within the limits. To bound memory, a first pass counts the links one node
 * at a time, and a second stores those that fit.
 */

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
  /** For a directed network, `edges` without their direction, if those are at hand. */
  undirected?: Edges;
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
export function countLinksByWeight(sums: RowSums, { degrees, strengths }: NodeTotals): void {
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

export function linkedNodes({ strengths }: NodeTotals): Int32Array {
  const nodes = new Int32Array(strengths.length);
  let count = 0;
  for (let node = 0; node < strengths.length; node++) if (strengths[node] > 0) nodes[count++] = node;
  return nodes.subarray(0, count);
}

export function countEdges({ degrees }: NodeTotals): number {
  let ends = 0;
  for (let node = 0; node < degrees.length; node++) ends += degrees[node];
  return ends / 2;
}

/** Stores the links that have just been summed for `node`, from index `first` on. Returns the next free index. */
function storeRow({ row, minWeight }: RowSums, node: number, { source, target, weight }: Edges, first: number): number {
  const { keys, sums, size } = row;
  let edge = first;
  for (let at = 0; at < size; at++) {
    const other = keys[at];
    const sum = sums[other];
    sums[other] = 0;
    if (sum < minWeight) continue;
    source[edge] = node;
    target[edge] = other;
    weight[edge++] = sum;
  }
  row.size = 0;
  return edge;
}

function collectAllLinks(sums: RowSums, totals: NodeTotals): Edges {
  const edges = emptyEdges(countEdges(totals));
  for (let node = 0, edge = 0; node < totals.degrees.length; node++) {
    sums.sumRow(node, node);
    sums.row.sortKeys();
    edge = storeRow(sums, node, edges, edge);
  }
  return edges;
}

/** Offers every link of each of `nodes` to `strongest`, and stores the nodes' degrees. */
export type OfferLinks<Sums> = (sums: Sums, nodes: Int32Array, strongest: StrongestLinks, degrees: Int32Array) => void;

export const offerSummedLinks: OfferLinks<RowSums> = (sums, nodes, strongest, degrees) => {
  const { row, minWeight } = sums;
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index];
    sums.sumRow(node, -1);
    let degree = 0;
    for (let at = 0; at < row.size; at++) {
      const other = row.keys[at];
      const weight = row.take(other);
      if (other === node || weight < minWeight) continue;
      strongest.offer(node, other, weight);
      degree++;
    }
    degrees[node] = degree;
    row.size = 0;
    strongest.finishNode(node);
  }
};

/** Keeps every link if they fit in `maxEdges`. Otherwise it keeps each node's strongest, and completes `totals.degrees`. */
export function collectLinks<Sums extends RowSums>(
  sums: Sums,
  totals: NodeTotals,
  maxEdges: number,
  offerLinks: OfferLinks<Sums> = offerSummedLinks,
): KeptLinks {
  if (countEdges(totals) <= maxEdges) return { edges: collectAllLinks(sums, totals), linksPerNode: null };
  const linked = linkedNodes(totals);
  const strongest = new StrongestLinks(totals.degrees.length, linked.length, maxEdges);
  offerLinks(sums, linked, strongest, totals.degrees);
  return { edges: strongest.links(), linksPerNode: strongest.perNode };
}

/** The `count` most frequent nodes, in ascending order. Ties go to the node with the greater strength. */
export function selectMostFrequent(
  nodes: Int32Array,
  occurrences: Int32Array,
  strengths: Float64Array,
  count: number,
): Int32Array {
  const keepAbove = (among: Int32Array, values: Int32Array | Float64Array, room: number): [Int32Array, Int32Array] => {
    const sorted = new Float64Array(among.length);
    for (let at = 0; at < among.length; at++) sorted[at] = values[among[at]];
    const least = sorted.sort()[among.length - room];
    return [among.filter((node) => values[node] > least), among.filter((node) => values[node] === least)];
  };
  const [frequent, equallyFrequent] = keepAbove(nodes, occurrences, count);
  const [strong, equallyStrong] = keepAbove(equallyFrequent, strengths, count - frequent.length);
  return Int32Array.from([...frequent, ...strong, ...equallyStrong].slice(0, count)).sort();
}
