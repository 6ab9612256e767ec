/**
 * Leiden clustering (Traag, Waltman and van Eck 2019, doi:10.1038/s41598-019-41695-z) on modularity with a resolution γ:
 * Q = Σ over clusters of w(C) / W − γ · (k(C) / 2W)², for inner weight w, strength k and total weight W.
 */
import { type Random, seededRandom } from "../common/random.js";
import { countOccurrences, invertIndexes, renumber, sequence } from "../common/sparse-rows.js";
import { type Adjacency, sumStrengths } from "./edges.js";
import { aggregate, compact, type Level, moveNodes, refine } from "./leiden-steps.js";

export type Clustering = {
  /** Each node's cluster. Clusters are numbered from 0, largest first. */
  clusters: Int32Array;
  modularity: number;
};

const SEED = 42;
const MAX_PASSES = 12;
/** A run stops after a pass that improves modularity by less than this. */
const MIN_GAIN = 2e-4;
/**
 * On a large graph, a run also stops when less than this share of the nodes move, because the pass would not be worth
 * its time.
 */
const MIN_MOVED_SHARE = 0.002;
const LARGE_GRAPH = 1_500_000;
/**
 * Results vary with the random order, so the best of several runs is kept. For a graph that costs at most `upToCost`,
 * Leiden runs up to `runs` times, and stops early once `agreeing` runs have reached the best modularity.
 */
const RESTARTS = [
  { upToCost: 60_000, runs: 10, agreeing: 3 },
  { upToCost: LARGE_GRAPH, runs: 4, agreeing: 2 },
  { upToCost: 2_500_000, runs: 2, agreeing: 2 },
];

/** Visiting a node takes about as long as visiting this many links. */
const NODE_COST = 20;

/** Estimates the work of one pass, counted in visits to a link. */
const estimateCost = ({ items, strengths }: Level): number => items.length + NODE_COST * strengths.length;

function sum(values: Float64Array): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

/** Each part's cluster, which is that of any of its nodes. */
function findClustersOfParts(parts: Int32Array, clusters: Int32Array, count: number): Int32Array {
  const clusterOfPart = new Int32Array(count);
  for (let node = 0; node < parts.length; node++) clusterOfPart[parts[node]] = clusters[node];
  return clusterOfPart;
}

/** Computes modularity from a graph with one node for each cluster, whose links are therefore all between clusters. */
function computeModularity({ weights, strengths }: Level, resolution: number): number {
  const total = sum(strengths);
  return 1 - sum(weights) / total - resolution * sum(strengths.map((strength) => (strength / total) ** 2));
}

/**
 * Finishes a pass after its first step has assigned the nodes of `graph` to the clusters in `moved`: refines,
 * aggregates and moves until nothing merges. The resulting clusters are connected, because they are made only by
 * joining neighbours.
 */
function finishPass(graph: Level, moved: Int32Array, resolution: number, random: Random): Clustering {
  const scale = resolution / sum(graph.strengths);
  const nodeAtLevel = sequence(moved.length);
  let level = graph;
  let clusters = moved;
  for (;;) {
    compact(clusters);
    const parts = refine(level, clusters, scale, random);
    const count = compact(parts);
    if (count === parts.length) return { clusters: nodeAtLevel, modularity: computeModularity(level, resolution) };
    renumber(nodeAtLevel, parts);
    level = aggregate(level, parts, count);
    clusters = findClustersOfParts(parts, clusters, count);
    moveNodes(level, clusters, scale, random);
  }
}

function renumberBySize(clusters: Int32Array): Int32Array {
  const count = compact(clusters);
  const sizes = countOccurrences(clusters, count);
  const bySize = sequence(count).sort((a, b) => sizes[b] - sizes[a] || a - b);
  const numbers = invertIndexes(bySize, count);
  return clusters.map((cluster) => numbers[cluster]);
}

function runOnce(graph: Level, resolution: number, random: Random): Clustering {
  const nodeCount = graph.strengths.length;
  let latest = { clusters: sequence(nodeCount), modularity: Number.NEGATIVE_INFINITY };
  for (let passes = 0, gain = 1; passes < MAX_PASSES && gain >= MIN_GAIN; passes++) {
    const clusters = latest.clusters.slice();
    const moves = moveNodes(graph, clusters, resolution / sum(graph.strengths), random);
    if (passes > 0 && estimateCost(graph) > LARGE_GRAPH && moves < MIN_MOVED_SHARE * nodeCount) break;
    const next = finishPass(graph, clusters, resolution, random);
    gain = next.modularity - latest.modularity;
    if (gain > 0) latest = next;
  }
  return latest;
}

/**
 * Clusters a graph, which must have at least one link. The same graph with the same node order always gives the same
 * clusters.
 */
export function leiden(adjacency: Adjacency, resolution: number): Clustering {
  const { start, items, weights } = adjacency;
  const graph = { start, items, weights, strengths: sumStrengths(adjacency) };
  const random = seededRandom(SEED);
  const { runs = 1, agreeing = 1 } = RESTARTS.find(({ upToCost }) => estimateCost(graph) <= upToCost) ?? {};
  const found: Clustering[] = [];
  while (found.length < runs) {
    found.push(runOnce(graph, resolution, random));
    found.sort((a, b) => b.modularity - a.modularity);
    if (found.length >= agreeing && found[0].modularity - found[agreeing - 1].modularity < MIN_GAIN) break;
  }
  return { clusters: renumberBySize(found[0].clusters), modularity: found[0].modularity };
}
