/** Helpers for the edges of a network, which are stored as three parallel typed arrays. */

import { computeRowStarts, countOccurrences, type SparseRows } from "../common/sparse-rows.js";
import type { Edges } from "./network.js";

/** Each node's neighbours, with the weight of each link. A link is listed under both of its ends. */
export type Adjacency = SparseRows & { weights: Float64Array };

export const emptyEdges = (count: number): Edges => ({
  source: new Int32Array(count),
  target: new Int32Array(count),
  weight: new Float64Array(count),
});

export const firstEdges = ({ source, target, weight }: Edges, count: number): Edges => ({
  source: source.subarray(0, count),
  target: target.subarray(0, count),
  weight: weight.subarray(0, count),
});

/** Rounds a fractional weight to twelve decimals, so that 0.1 + 0.2 equals 0.3 in files, ties and thresholds. */
export const roundWeight = (sum: number): number => (Number.isInteger(sum) ? sum : Math.round(sum * 1e12) / 1e12);

/** The most that `roundWeight` adds. A sum that falls short of a threshold by no more than this still reaches it. */
export const WEIGHT_TOLERANCE = 5e-13;

/** Rounds a sum of many weights to eleven significant digits, because it has more rounding error than one weight. */
export const roundSum = (sum: number): number => (Number.isInteger(sum) ? sum : Number(sum.toPrecision(11)));

export function totalWeight({ weight }: Edges): number {
  let sum = 0;
  for (let edge = 0; edge < weight.length; edge++) sum += weight[edge];
  return roundSum(sum);
}

/** Sorts edges by their sources, with a stable counting sort, and returns them with source and target swapped. */
function sortAndSwap({ source, target, weight }: Edges, nodeCount: number): Edges {
  const start = computeRowStarts(countOccurrences(source, nodeCount));
  const sorted = emptyEdges(source.length);
  for (let node = 0; node < nodeCount; node++) {
    for (let at = start[node]; at < start[node + 1]; at++) sorted.target[at] = node;
  }
  for (let edge = 0; edge < source.length; edge++) {
    const at = start[source[edge]]++;
    sorted.source[at] = target[edge];
    sorted.weight[at] = weight[edge];
  }
  return sorted;
}

const swapEnds = ({ source, target, weight }: Edges): Edges => ({ source: target, target: source, weight });

function areSorted({ source, target }: Edges): boolean {
  for (let edge = 1; edge < source.length; edge++) {
    if ((source[edge - 1] - source[edge] || target[edge - 1] - target[edge]) > 0) return false;
  }
  return true;
}

/**
 * Sorts edges by source, then target. Repeated edges become one, and `merge` combines their weights. The arrays of
 * `edges` may be overwritten.
 */
export function sortEdges(edges: Edges, nodeCount: number, merge: (a: number, b: number) => number): Edges {
  const sorted = areSorted(edges) ? edges : swapEnds(sortAndSwap(sortAndSwap(swapEnds(edges), nodeCount), nodeCount));
  const { source, target, weight } = sorted;
  let count = 0;
  for (let edge = 0; edge < source.length; edge++) {
    if (count > 0 && source[edge] === source[count - 1] && target[edge] === target[count - 1]) {
      weight[count - 1] = merge(weight[count - 1], weight[edge]);
    } else {
      source[count] = source[edge];
      target[count] = target[edge];
      weight[count++] = weight[edge];
    }
  }
  return firstEdges(sorted, count);
}

/** Turns directed edges into undirected links. Two papers that cite each other get one link of weight 2. */
export function toUndirected({ source, target, weight }: Edges, nodeCount: number): Edges {
  const links = { source: source.slice(), target: target.slice(), weight: weight.slice() };
  for (let edge = 0; edge < source.length; edge++) {
    links.source[edge] = Math.min(source[edge], target[edge]);
    links.target[edge] = Math.max(source[edge], target[edge]);
  }
  return sortEdges(links, nodeCount, (a, b) => a + b);
}

export function countDegrees({ source, target }: Edges, nodeCount: number): Int32Array {
  const degrees = countOccurrences(source, nodeCount);
  for (let edge = 0; edge < target.length; edge++) degrees[target[edge]]++;
  return degrees;
}

function fillAdjacency(
  { source, target, weight }: Edges,
  next: Int32Array,
  items: Int32Array,
  weights: Float64Array,
): void {
  for (let edge = 0; edge < source.length; edge++) {
    const forth = next[source[edge]]++;
    const back = next[target[edge]]++;
    items[forth] = target[edge];
    items[back] = source[edge];
    weights[forth] = weight[edge];
    weights[back] = weight[edge];
  }
}

/** Lists each node's neighbours in ascending order. `links` must be undirected and sorted. */
export function buildAdjacency(links: Edges, nodeCount: number): Adjacency {
  const start = computeRowStarts(countDegrees(links, nodeCount));
  const items = new Int32Array(start[nodeCount]);
  const weights = new Float64Array(start[nodeCount]);
  fillAdjacency(links, start.slice(), items, weights);
  return { start, items, weights };
}

/** Each node's strength, which is the sum of the weights of its links. */
export function sumStrengths({ start, weights }: Adjacency): Float64Array {
  const strengths = new Float64Array(start.length - 1);
  for (let node = 0; node < strengths.length; node++) {
    let sum = 0;
    for (let at = start[node]; at < start[node + 1]; at++) sum += weights[at];
    strengths[node] = sum;
  }
  return strengths;
}

/** Whether every weight is an integer no greater than `highest`. */
export function hasWholeWeights({ weight }: Edges, highest = 2 ** 31 - 1): boolean {
  for (let edge = 0; edge < weight.length; edge++) {
    if (weight[edge] !== (weight[edge] | 0) || weight[edge] > highest) return false;
  }
  return true;
}
