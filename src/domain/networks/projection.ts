/**
 * Links nodes by the groups they share: authors by papers, papers by cited works. Full counting adds 1 for each shared
 * group; fractional counting adds 1 / (n − 1) for a group of n (Perianes-Rodriguez, Waltman and van Eck 2016,
 * doi:10.1016/j.joi.2016.10.006). Only one node's links are in memory at a time, until it is known how many fit.
 */

import {
  frequencies,
  renumber,
  rowCount,
  rowLength,
  type SparseRows,
  selected,
  sequence,
  transposed,
} from "../common/sparse-rows.js";
import { Accumulator } from "./accumulator.js";
import { emptyEdges, tidy } from "./edges.js";
import type { Counting, Edges } from "./network.js";
import { StrongestLinks } from "./strongest.js";

export type LinkRules = { counting: Counting; minWeight: number; maxNodes: number; maxEdges: number };

/** A network over all the nodes given, linked or not. All but `edges` describes it before pruning. */
export type Links = {
  edges: Edges;
  occurrences: Int32Array;
  degrees: Int32Array;
  strengths: Float64Array;
  edgeCount: number;
  linksPerNode: number | null;
};

type Product = {
  /** Each node's groups, ascending, so that a sum of fractions is the same from both ends of a link. */
  groups: SparseRows;
  members: SparseRows;
  /** What each group adds to a link. */
  shares: Float64Array;
  minWeight: number;
  row: Accumulator;
};

type Limits = Pick<LinkRules, "maxNodes" | "maxEdges">;
type Tally = Pick<Links, "degrees" | "strengths">;
type Kept = Pick<Links, "edges" | "linksPerNode">;

/** Sums into `row` the links from `node` to the nodes numbered above `floor`. */
function sumRow({ groups, members, shares, row }: Product, node: number, floor = -1): void {
  for (let at = groups.start[node]; at < groups.start[node + 1]; at++) {
    row.addList(members, groups.items[at], floor, shares[groups.items[at]]);
  }
}

function tallyByWeight(product: Product, { degrees, strengths }: Tally): void {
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

function sumShares({ groups, members, shares }: Product, strengths: Float64Array): void {
  for (let node = 0; node < strengths.length; node++) {
    for (let at = groups.start[node]; at < groups.start[node + 1]; at++)
      strengths[node] += shares[groups.items[at]] * (rowLength(members, groups.items[at]) - 1);
  }
}

/** Where every link counts, a byte a node is enough to tell new neighbours, and fits the processor's cache. */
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

const linkedNodes = ({ strengths }: Tally): Int32Array =>
  sequence(strengths.length).filter((node) => strengths[node] > 0);

const edgeCountOf = ({ degrees }: Tally): number => degrees.reduce((sum, degree) => sum + degree, 0) / 2;

/** It may leave `degrees` unfinished once links must be pruned, since `strongestLinks` counts them anyway. */
function tally(product: Product, { maxNodes, maxEdges }: Limits): Tally {
  const nodeCount = rowCount(product.groups);
  const totals = { degrees: new Int32Array(nodeCount), strengths: new Float64Array(nodeCount) };
  if (product.minWeight <= 0 || product.shares.every((share) => share >= product.minWeight)) {
    sumShares(product, totals.strengths);
    countNeighbours(product, totals.degrees, linkedNodes(totals).length > maxNodes ? Infinity : maxEdges);
  } else tallyByWeight(product, totals);
  return totals;
}

function allLinks(product: Product, totals: Tally): Edges {
  const { row, minWeight } = product;
  const { source, target, weight } = emptyEdges(edgeCountOf(totals));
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

function strongestLinks(product: Product, totals: Tally, maxEdges: number): Kept {
  const { row, minWeight } = product;
  const linked = linkedNodes(totals);
  const strongest = new StrongestLinks(totals.degrees.length, linked.length, maxEdges);
  for (let place = 0; place < linked.length; place++) {
    const node = linked[place];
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
    strongest.settle(node);
  }
  return { edges: strongest.links(), linksPerNode: strongest.perNode };
}

const linksWithin = (product: Product, totals: Tally, maxEdges: number): Kept =>
  edgeCountOf(totals) <= maxEdges
    ? { edges: allLinks(product, totals), linksPerNode: null }
    : strongestLinks(product, totals, maxEdges);

function linksAmong(product: Product, nodes: Int32Array, limits: Limits): Kept {
  const groups = selected(product.groups, nodes);
  const among = { ...product, groups, members: transposed(groups, product.shares.length) };
  const links = linksWithin(among, tally(among, limits), limits.maxEdges);
  renumber(links.edges.source, nodes);
  renumber(links.edges.target, nodes);
  return links;
}

/** Ascending. Among equally frequent nodes, the stronger stay. */
function mostFrequent(nodes: Int32Array, occurrences: Int32Array, strengths: Float64Array, count: number): Int32Array {
  const least = nodes.map((node) => occurrences[node]).sort()[nodes.length - count];
  return nodes
    .filter((node) => occurrences[node] >= least)
    .sort((a, b) => occurrences[b] - occurrences[a] || strengths[b] - strengths[a] || a - b)
    .slice(0, count)
    .sort();
}

/** `memberships` lists the nodes of each group, once each and in any order. */
export function project(memberships: SparseRows, nodeCount: number, rules: LinkRules): Links {
  const groups = transposed(memberships, nodeCount);
  const shares = new Float64Array(rowCount(memberships)).fill(1);
  for (let group = 0; rules.counting === "fractional" && group < shares.length; group++) {
    shares[group] /= Math.max(1, rowLength(memberships, group) - 1);
  }
  const members = transposed(groups, shares.length);
  const product = { groups, members, shares, minWeight: rules.minWeight - 5e-13, row: new Accumulator(nodeCount) };
  const totals = tally(product, rules);
  const occurrences = frequencies(memberships.items, nodeCount);
  const linked = linkedNodes(totals);
  const kept =
    linked.length > rules.maxNodes
      ? linksAmong(product, mostFrequent(linked, occurrences, totals.strengths, rules.maxNodes), rules)
      : linksWithin(product, totals, rules.maxEdges);
  if (rules.counting === "fractional") kept.edges.weight = kept.edges.weight.map(tidy);
  return { ...kept, ...totals, occurrences, edgeCount: edgeCountOf(totals) };
}
