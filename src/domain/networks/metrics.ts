import { DisjointSets } from "../common/disjoint-sets.js";
import { seededRandom } from "../common/random.js";
import { holds, rowCount, rowLength, type SparseRows } from "../common/sparse-rows.js";
import type { Edges } from "./network.js";

/** Up to this many pairs of neighbours, triangles are counted; beyond, sampled. */
const MOST_WEDGES = 60_000_000;
/** Gives a standard error of at most 0.0016. */
const SAMPLES = 100_000;

export const density = (nodes: number, edges: number, directed: boolean): number =>
  nodes < 2 ? 0 : ((directed ? 1 : 2) * edges) / (nodes * (nodes - 1));

export function componentCount({ source, target }: Edges, nodeCount: number): number {
  const sets = new DisjointSets(nodeCount);
  let count = nodeCount;
  for (let edge = 0; edge < source.length && count > 1; edge++) {
    if (sets.root(source[edge]) === sets.root(target[edge])) continue;
    sets.join(source[edge], target[edge]);
    count--;
  }
  return count;
}

const wedgesAt = (graph: SparseRows, node: number): number =>
  (rowLength(graph, node) * (rowLength(graph, node) - 1)) / 2;

/** Finds each triangle once, from its highest node. */
function trianglesByNode({ start, items }: SparseRows): Float64Array {
  const triangles = new Float64Array(start.length - 1);
  const neighbourOf = new Int32Array(triangles.length).fill(-1);
  for (let high = 0; high < triangles.length; high++) {
    for (let at = start[high]; at < start[high + 1] && items[at] < high; at++) {
      const middle = items[at];
      neighbourOf[middle] = high;
      let closed = 0;
      for (let next = start[middle]; items[next] < middle; next++) {
        const closes = +(neighbourOf[items[next]] === high);
        triangles[items[next]] += closes;
        closed += closes;
      }
      triangles[middle] += closed;
      triangles[high] += closed;
    }
  }
  return triangles;
}

/** Wedge sampling (Schank and Wagner 2005, doi:10.7155/jgaa.00108). */
function sampledClustering(graph: SparseRows): number {
  const random = seededRandom(1);
  let closed = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const node = Math.floor(((sample + random()) / SAMPLES) * rowCount(graph));
    const degree = rowLength(graph, node);
    if (degree < 2) continue;
    const first = Math.floor(random() * degree);
    const second = (first + 1 + Math.floor(random() * (degree - 1))) % degree;
    if (holds(graph, graph.items[graph.start[node] + first], graph.items[graph.start[node] + second])) closed++;
  }
  return closed / SAMPLES;
}

/** The mean share of a node's pairs of neighbours that are linked (Watts and Strogatz 1998, doi:10.1038/30918). */
export function averageClustering(graph: SparseRows): { value: number; estimated: boolean } {
  const wedges = new Float64Array(rowCount(graph)).map((_, node) => wedgesAt(graph, node));
  if (wedges.reduce((sum, count) => sum + count, 0) > MOST_WEDGES) {
    return { value: sampledClustering(graph), estimated: true };
  }
  const shares = trianglesByNode(graph).reduce((sum, count, node) => sum + count / Math.max(1, wedges[node]), 0);
  return { value: shares / Math.max(1, wedges.length), estimated: false };
}
