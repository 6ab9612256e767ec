/**
 * Leiden clustering (Traag, Waltman and van Eck 2019, doi:10.1038/s41598-019-41695-z) on modularity with a resolution γ:
 * Q = Σ over clusters of w(C) / W − γ · (k(C) / 2W)², for inner weight w, strength k and total weight W.
 */
import { type Random, seededRandom } from "../common/random.js";
import { frequencies, placesIn, sequence } from "../common/sparse-rows.js";
import { type Adjacency, strengthsOf } from "./edges.js";
import { aggregate, compact, type Level, moveNodes, refine } from "./leiden-steps.js";

export type Clustering = {
  /** Each node's cluster, from 0, largest first. */
  clusters: Int32Array;
  modularity: number;
};

const SEED = 42;
const MOST_PASSES = 12;
/** A run ends with the pass that adds less than this to the modularity. */
const LEAST_GAIN = 2e-4;
/** On a large graph, a pass is not worth its time once fewer than this share of the nodes would move. */
const LEAST_MOVES = 0.002;
const LARGE_GRAPH = 1_500_000;
/** Runs differ by chance, so the best of several is kept: up to `runs`, or until `agreeing` have found the same. */
const RESTARTS = [
  { upToCost: 60_000, runs: 10, agreeing: 3 },
  { upToCost: LARGE_GRAPH, runs: 4, agreeing: 2 },
  { upToCost: 2_500_000, runs: 2, agreeing: 2 },
];

/** The work of one pass, in visits to a link. */
const costOf = ({ items, strengths }: Level): number => items.length + 20 * strengths.length;

const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);

/** Of a graph with one node for each cluster: the links that it still has are those between clusters. */
function modularityOf({ weights, strengths }: Level, resolution: number): number {
  const total = sum(strengths);
  return 1 - sum(weights) / total - resolution * sum(strengths.map((strength) => (strength / total) ** 2));
}

/**
 * The rest of a pass, after the nodes of `graph` have moved to `moved`. Its clusters are the nodes of its last level,
 * which were made only by joining neighbours: so they are connected.
 */
function improve(graph: Level, moved: Int32Array, resolution: number, random: Random): Clustering {
  const scale = resolution / sum(graph.strengths);
  const nodeAtLevel = sequence(moved.length);
  let level = graph;
  let clusters = moved;
  for (;;) {
    compact(clusters);
    const parts = refine(level, clusters, scale, random);
    const count = compact(parts);
    if (count === parts.length) return { clusters: nodeAtLevel, modularity: modularityOf(level, resolution) };
    const clusterOfPart = new Int32Array(count);
    for (let node = 0; node < parts.length; node++) clusterOfPart[parts[node]] = clusters[node];
    for (let node = 0; node < nodeAtLevel.length; node++) nodeAtLevel[node] = parts[nodeAtLevel[node]];
    level = aggregate(level, parts, count);
    clusters = clusterOfPart;
    moveNodes(level, clusters, scale, random);
  }
}

function largestFirst(clusters: Int32Array): Int32Array {
  const count = compact(clusters);
  const sizes = frequencies(clusters, count);
  const bySize = sequence(count).sort((a, b) => sizes[b] - sizes[a] || a - b);
  const numbers = placesIn(bySize, count);
  return clusters.map((cluster) => numbers[cluster]);
}

function run(graph: Level, resolution: number, random: Random): Clustering {
  const nodeCount = graph.strengths.length;
  let latest = { clusters: sequence(nodeCount), modularity: Number.NEGATIVE_INFINITY };
  for (let passes = 0, gain = 1; passes < MOST_PASSES && gain >= LEAST_GAIN; passes++) {
    const clusters = latest.clusters.slice();
    const moves = moveNodes(graph, clusters, resolution / sum(graph.strengths), random);
    if (passes > 0 && costOf(graph) > LARGE_GRAPH && moves < LEAST_MOVES * nodeCount) break;
    const next = improve(graph, clusters, resolution, random);
    gain = next.modularity - latest.modularity;
    if (gain > 0) latest = next;
  }
  return latest;
}

/** The same graph, with its nodes in the same order, always gives the same clusters. It must have a link. */
export function leiden(adjacency: Adjacency, resolution: number): Clustering {
  const { start, items, weights } = adjacency;
  const graph = { start, items, weights, strengths: strengthsOf(adjacency) };
  const random = seededRandom(SEED);
  const { runs = 1, agreeing = 1 } = RESTARTS.find(({ upToCost }) => costOf(graph) <= upToCost) ?? {};
  const found: Clustering[] = [];
  while (found.length < runs) {
    found.push(run(graph, resolution, random));
    found.sort((a, b) => b.modularity - a.modularity);
    if (found.length >= agreeing && found[0].modularity - found[agreeing - 1].modularity < LEAST_GAIN) break;
  }
  return { clusters: largestFirst(found[0].clusters), modularity: found[0].modularity };
}
