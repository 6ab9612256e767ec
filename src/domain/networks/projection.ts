/**
 * Links nodes that share a group: authors who share a paper, or papers that share a cited work. Full counting adds 1 to
 * the link for each shared group. Fractional counting adds 1 / (n − 1) for a group of n nodes (Perianes-Rodriguez,
 * Waltman and van Eck 2016, doi:10.1016/j.joi.2016.10.006). To bound memory, a first pass counts the links one node at
 * a time, and a second stores those that fit the limits.
 */

import {
  countOccurrences,
  renumber,
  rowCount,
  rowLength,
  type SparseRows,
  selectRows,
  sequence,
  transpose,
} from "../common/sparse-rows.js";
import { Accumulator } from "./accumulator.js";
import { emptyEdges, roundWeight } from "./edges.js";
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

/** The inputs of the sparse matrix product that gives the link weights, and an accumulator for its current row. */
type Product = {
  /** Each node's groups in ascending order, so that both ends of a link add up its fractions in the same order. */
  groups: SparseRows;
  members: SparseRows;
  /** The weight that each group adds to a link between two of its members. */
  shares: Float64Array;
  minWeight: number;
  row: Accumulator;
};

type Limits = Pick<LinkRules, "maxNodes" | "maxEdges">;
type NodeTotals = Pick<Links, "degrees" | "strengths">;
type KeptLinks = Pick<Links, "edges" | "linksPerNode">;

/** Sums into `row` the weights of the links from `node` to the nodes numbered above `floor`. */
function sumRow({ groups, members, shares, row }: Product, node: number, floor = -1): void {
  for (let at = groups.start[node]; at < groups.start[node + 1]; at++) {
    row.addRow(members, groups.items[at], floor, shares[groups.items[at]]);
  }
}

/** Computes degrees and strengths when `minWeight` may drop links, which requires summing every link's weight. */
function countHeavyLinks(product: Product, { degrees, strengths }: NodeTotals): void {
  const { row, minWeight } = product;
  for (let node = 0; node < degrees.length; node++) {
    sumRow(product, node);
    for (let at = 0; at < row.size; at++) {
      const weight = row.take(row.keys[at]);
      if (row.keys[at] === node || weight < minWeight) continue;
      degrees[node]++;
      strengths[node] += weight;
    }
    row.size = 0;
  }
}

/** Computes strengths from the group sizes alone. This is valid only when `minWeight` drops no link. */
function sumShares({ groups, members, shares }: Product, strengths: Float64Array): void {
  for (let node = 0; node < strengths.length; node++) {
    for (let at = groups.start[node]; at < groups.start[node + 1]; at++)
      strengths[node] += shares[groups.items[at]] * (rowLength(members, groups.items[at]) - 1);
  }
}

/**
 * Computes degrees when `minWeight` drops no link, and stops once there are more than `enoughLinks` links. It marks the
 * neighbours already seen with one byte a node, which fits in the processor's cache.
 */
function countNeighbours({ groups, members }: Product, degrees: Int32Array, enoughLinks: number): void {
  const { start, items } = members;
  const marks = new Uint8Array(degrees.length);
  for (let node = 0, ends = 0; node < degrees.length && ends <= 2 * enoughLinks; node++) {
    const mark = 1 + (node % 255);
    if (mark === 1) marks.fill(0);
    marks[node] = mark;
    let degree = 0;
    for (let at = groups.start[node]; at < groups.start[node + 1]; at++) {
      const group = groups.items[at];
      for (let member = start[group], end = start[group + 1]; member < end; member++) {
        degree += +(marks[items[member]] !== mark);
        marks[items[member]] = mark;
      }
    }
    degrees[node] = degree;
    ends += degree;
  }
}

const linkedNodes = ({ strengths }: NodeTotals): Int32Array =>
  sequence(strengths.length).filter((node) => strengths[node] > 0);

const countEdges = ({ degrees }: NodeTotals): number => degrees.reduce((sum, degree) => sum + degree, 0) / 2;

/**
 * Computes each node's degree and strength. If there are too many links to keep, `degrees` may be incomplete, because
 * `collectStrongestLinks` counts them again.
 */
function computeTotals(product: Product, { maxNodes, maxEdges }: Limits): NodeTotals {
  const nodeCount = rowCount(product.groups);
  const totals = { degrees: new Int32Array(nodeCount), strengths: new Float64Array(nodeCount) };
  if (product.minWeight <= 0 || product.shares.every((share) => share >= product.minWeight)) {
    sumShares(product, totals.strengths);
    countNeighbours(product, totals.degrees, linkedNodes(totals).length > maxNodes ? Infinity : maxEdges);
  } else countHeavyLinks(product, totals);
  return totals;
}

function collectAllLinks(product: Product, totals: NodeTotals): Edges {
  const { row, minWeight } = product;
  const { source, target, weight } = emptyEdges(countEdges(totals));
  let edge = 0;
  for (let node = 0; node < totals.degrees.length; node++) {
    sumRow(product, node, node);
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
function collectStrongestLinks(product: Product, totals: NodeTotals, maxEdges: number): KeptLinks {
  const { row, minWeight } = product;
  const linked = linkedNodes(totals);
  const strongest = new StrongestLinks(totals.degrees.length, linked.length, maxEdges);
  for (let index = 0; index < linked.length; index++) {
    const node = linked[index];
    sumRow(product, node);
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

const collectLinks = (product: Product, totals: NodeTotals, maxEdges: number): KeptLinks =>
  countEdges(totals) <= maxEdges
    ? { edges: collectAllLinks(product, totals), linksPerNode: null }
    : collectStrongestLinks(product, totals, maxEdges);

/** Collects only the links among `nodes`, for a network that exceeds `maxNodes`. */
function collectLinksAmong(product: Product, nodes: Int32Array, limits: Limits): KeptLinks {
  const groups = selectRows(product.groups, nodes);
  const among = { ...product, groups, members: transpose(groups, product.shares.length) };
  const links = collectLinks(among, computeTotals(among, limits), limits.maxEdges);
  renumber(links.edges.source, nodes);
  renumber(links.edges.target, nodes);
  return links;
}

/** The `count` most frequent nodes, in ascending order. Ties go to the node with the greater strength. */
function selectMostFrequent(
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

/**
 * Builds the links of an undirected network. `memberships` lists the nodes of each group, once each and in any order.
 */
export function project(memberships: SparseRows, nodeCount: number, rules: LinkRules): Links {
  const groups = transpose(memberships, nodeCount);
  const shares = new Float64Array(rowCount(memberships)).fill(1);
  for (let group = 0; rules.counting === "fractional" && group < shares.length; group++) {
    shares[group] /= Math.max(1, rowLength(memberships, group) - 1);
  }
  const members = transpose(groups, shares.length);
  const product = { groups, members, shares, minWeight: rules.minWeight - 5e-13, row: new Accumulator(nodeCount) };
  const totals = computeTotals(product, rules);
  const occurrences = countOccurrences(memberships.items, nodeCount);
  const linked = linkedNodes(totals);
  const kept =
    linked.length > rules.maxNodes
      ? collectLinksAmong(product, selectMostFrequent(linked, occurrences, totals.strengths, rules.maxNodes), rules)
      : collectLinks(product, totals, rules.maxEdges);
  if (rules.counting === "fractional") kept.edges.weight = kept.edges.weight.map(roundWeight);
  return { ...kept, ...totals, occurrences, edgeCount: countEdges(totals) };
}
