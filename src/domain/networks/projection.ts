/**
 * Links nodes that share a group: authors who share a paper, or papers that share a cited work. Full counting adds 1 to
 * the link for each shared group. Fractional counting adds 1 / (n − 1) for a group of n nodes (Perianes-Rodriguez,
 * Waltman and van Eck 2016, doi:10.1016/j.joi.2016.10.006).
 */

import {
  countOccurrences,
  renumber,
  rowCount,
  rowLength,
  type SparseRows,
  selectRows,
  transpose,
} from "../common/sparse-rows.js";
import { Accumulator } from "./accumulator.js";
import {
  collectLinks,
  countEdges,
  countHeavyLinks,
  type KeptLinks,
  type Limits,
  type LinkRules,
  type Links,
  linkedNodes,
  type NodeTotals,
  type RowSums,
  selectMostFrequent,
} from "./collect-links.js";
import { roundWeight } from "./edges.js";

/** The inputs of the sparse matrix product that gives the link weights, and an accumulator for its current row. */
type Product = RowSums & {
  /** Each node's groups in ascending order, so that both ends of a link add up its fractions in the same order. */
  groups: SparseRows;
  members: SparseRows;
  shares: Float64Array;
};

function createProduct(groups: SparseRows, shares: Float64Array, minWeight: number): Product {
  const members = transpose(groups, shares.length);
  const row = new Accumulator(rowCount(groups));
  function sumRow(node: number, floor: number): void {
    for (let at = groups.start[node]; at < groups.start[node + 1]; at++) {
      row.addRow(members, groups.items[at], floor, shares[groups.items[at]]);
    }
  }
  return { groups, members, shares, minWeight, row, sumRow };
}

/** The weight that each group adds to a link between two of its members. */
export function computeShares(memberships: SparseRows, counting: LinkRules["counting"]): Float64Array {
  const shares = new Float64Array(rowCount(memberships)).fill(1);
  for (let group = 0; counting === "fractional" && group < shares.length; group++) {
    shares[group] /= Math.max(1, rowLength(memberships, group) - 1);
  }
  return shares;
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

/** Collects only the links among `nodes`, for a network that exceeds `maxNodes`. */
function collectLinksAmong(product: Product, nodes: Int32Array, limits: Limits): KeptLinks {
  const among = createProduct(selectRows(product.groups, nodes), product.shares, product.minWeight);
  const links = collectLinks(among, computeTotals(among, limits), limits.maxEdges);
  renumber(links.edges.source, nodes);
  renumber(links.edges.target, nodes);
  return links;
}

/**
 * Builds the links of an undirected network. `memberships` lists the nodes of each group, once each and in any order.
 */
export function project(memberships: SparseRows, nodeCount: number, rules: LinkRules): Links {
  const shares = computeShares(memberships, rules.counting);
  const product = createProduct(transpose(memberships, nodeCount), shares, rules.minWeight - 5e-13);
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
