/**
 * Measures of a whole network, for `metrics.json`. A "wedge" is a pair of neighbours of one node; if the two are
 * linked, they form a triangle with it.
 */

import { seededRandom } from "../common/random.js";
import { rowContains, rowCount, rowLength, type SparseRows } from "../common/sparse-rows.js";
import { exceedsCache, prefetchRows } from "./prefetch.js";

/**
 * Triangles are counted exactly up to this many wedges. Above it, the clustering coefficient is estimated from a
 * sample.
 */
const MAX_WEDGES = 60_000_000;
/** This many sampled wedges give a standard error of at most 0.0016. */
const SAMPLES = 100_000;

export const density = (nodes: number, edges: number, directed: boolean): number =>
  nodes < 2 ? 0 : ((directed ? 1 : 2) * edges) / (nodes * (nodes - 1));

export function countComponents({ start, items }: SparseRows): number {
  const nodeCount = start.length - 1;
  const isReached = new Uint8Array(nodeCount);
  const queue = new Int32Array(nodeCount);
  let count = 0;
  for (let first = 0, head = 0, tail = 0; tail < nodeCount; first++) {
    if (isReached[first] === 1) continue;
    count++;
    isReached[first] = 1;
    for (queue[tail++] = first; head < tail && tail < nodeCount; head++) {
      for (let at = start[queue[head]], end = start[queue[head] + 1]; at < end; at++) {
        if (isReached[items[at]] === 1) continue;
        isReached[items[at]] = 1;
        queue[tail++] = items[at];
      }
    }
  }
  return count;
}

const countWedges = (graph: SparseRows, node: number): number =>
  (rowLength(graph, node) * (rowLength(graph, node) - 1)) / 2;

/** Counts the triangles that each node is part of. Each triangle is found once, from its highest-numbered node. */
function countTriangles(graph: SparseRows): Float64Array {
  const { start, items } = graph;
  const triangles = new Float64Array(start.length - 1);
  const lastNeighbour = new Int32Array(triangles.length).fill(-1);
  for (let high = 0; high < triangles.length; high++) {
    if (exceedsCache(graph)) prefetchRows(graph, items, start[high], start[high + 1]);
    for (let at = start[high]; at < start[high + 1] && items[at] < high; at++) {
      const middle = items[at];
      lastNeighbour[middle] = high;
      let closed = 0;
      for (let next = start[middle], low = items[next]; low < middle; low = items[++next]) {
        if (lastNeighbour[low] !== high) continue;
        triangles[low]++;
        closed++;
      }
      triangles[middle] += closed;
      triangles[high] += closed;
    }
  }
  return triangles;
}

/** Estimates the average clustering coefficient by sampling wedges (Schank and Wagner 2005, doi:10.7155/jgaa.00108). */
function estimateClustering(graph: SparseRows): number {
  const random = seededRandom(1);
  let closed = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const node = Math.floor(((sample + random()) / SAMPLES) * rowCount(graph));
    const degree = rowLength(graph, node);
    if (degree < 2) continue;
    const first = Math.floor(random() * degree);
    const second = (first + 1 + Math.floor(random() * (degree - 1))) % degree;
    if (rowContains(graph, graph.items[graph.start[node] + first], graph.items[graph.start[node] + second])) closed++;
  }
  return closed / SAMPLES;
}

/**
 * The average clustering coefficient: the share of a node's wedges that form a triangle, averaged over all nodes (Watts
 * and Strogatz 1998, doi:10.1038/30918).
 */
export function averageClustering(graph: SparseRows): { value: number; estimated: boolean } {
  const wedges = new Float64Array(rowCount(graph)).map((_, node) => countWedges(graph, node));
  if (wedges.reduce((sum, count) => sum + count, 0) > MAX_WEDGES) {
    return { value: estimateClustering(graph), estimated: true };
  }
  const shares = countTriangles(graph).reduce((sum, count, node) => sum + count / Math.max(1, wedges[node]), 0);
  return { value: shares / Math.max(1, wedges.length), estimated: false };
}
