/**
 * The three steps of a Leiden pass: move nodes, refine clusters, aggregate the graph. The gain from putting node v in
 * cluster C is w(v, C) − scale · k(v) · k(C), where w is the weight of the links between them and k is strength.
 *
 * Each step's loop is in a function of its own, apart from the code that prepares it. V8 then optimises only the loop,
 * which matters because on a small network optimising takes longer than clustering.
 */
import type { Random } from "../common/random.js";
import { countOccurrences, groupIndexes, type SparseRows, sequence } from "../common/sparse-rows.js";
import { Accumulator } from "./accumulator.js";
import type { Adjacency } from "./edges.js";
import { exceedsCache, PREFETCHED_ROWS, prefetchLinks } from "./prefetch.js";

/**
 * The graph at one level of aggregation. A node may represent several original nodes, and its strength then includes
 * the links among them.
 */
export type Level = Adjacency & { strengths: Float64Array };

/** Gains below this are treated as rounding error. Otherwise a node could move back and forth forever. */
const TOLERANCE = 1e-10;
const MAX_BLOCKS = 4096;

/**
 * The nodes in random order. A large graph is shuffled in blocks of consecutive nodes, which are faster to visit
 * because they are adjacent in memory.
 */
function randomOrder(count: number, random: Random): Int32Array {
  const length = Math.ceil(count / MAX_BLOCKS);
  const blocks = new Int32Array(Math.ceil(count / length));
  for (let at = 0; at < blocks.length; at++) {
    const other = Math.floor(random() * (at + 1));
    blocks[at] = blocks[other];
    blocks[other] = at;
  }
  const order = new Int32Array(count);
  for (let block = 0, at = 0; block < blocks.length; block++) {
    for (let node = blocks[block] * length, end = Math.min(node + length, count); node < end; node++)
      order[at++] = node;
  }
  return order;
}

function sumClusterStrengths(strengths: Float64Array, clusters: Int32Array, count: number): Float64Array {
  const sums = new Float64Array(count);
  for (let node = 0; node < clusters.length; node++) sums[clusters[node]] += strengths[node];
  return sums;
}

/** Renumbers the clusters in place from 0, in the order of their first nodes. Returns the number of clusters. */
export function compact(clusters: Int32Array): number {
  const numbers = new Int32Array(clusters.length).fill(-1);
  let count = 0;
  for (let node = 0; node < clusters.length; node++) {
    if (numbers[clusters[node]] < 0) numbers[clusters[node]] = count++;
    clusters[node] = numbers[clusters[node]];
  }
  return count;
}

/** The state of `moveNodes`. `unused` is a stack of the empty clusters, and `queue` a ring of the nodes to visit. */
type Moves = {
  totals: Float64Array;
  sizes: Int32Array;
  unused: Int32Array;
  queue: Int32Array;
  isQueued: Uint8Array;
  links: Accumulator;
};

/** Lists the empty clusters in `unused` from index 1 on, and returns their number. */
function listEmptyClusters(sizes: Int32Array, unused: Int32Array): number {
  let count = 0;
  for (let cluster = 0; cluster < sizes.length; cluster++) {
    unused[count + 1] = cluster;
    count += +(sizes[cluster] === 0);
  }
  return count;
}

function visitQueue(level: Level, clusters: Int32Array, scale: number, state: Moves, emptyCount: number): number {
  const { start, items, strengths } = level;
  const { totals, sizes, unused, queue, isQueued, links } = state;
  const { keys, sums } = links;
  const count = clusters.length;
  let moves = 0;
  let top = emptyCount;
  for (let head = 0, tail = 0, waiting = count; waiting > 0; head = head + 1 === count ? 0 : head + 1) {
    const node = queue[head];
    const current = clusters[node];
    const strength = strengths[node];
    const cost = scale * strength;
    links.addLinks(level, node, clusters);
    totals[current] -= strength;
    const isEmptied = +(--sizes[current] === 0);

    let best = current;
    let bestGain = sums[current] - cost * totals[current] + TOLERANCE * strength;
    for (let at = 0, size = links.size; at < size; at++) {
      const cluster = keys[at];
      const gain = sums[cluster] - cost * totals[cluster];
      sums[cluster] = 0;
      if (gain > bestGain) {
        best = cluster;
        bestGain = gain;
      }
    }
    links.size = 0;
    // Leaving for an empty cluster is rare. If it had a branch of its own, V8 would discard this code on first taking it.
    const leaves = +(bestGain < 0) & (1 - isEmptied);
    best += leaves * (unused[top] - best);
    top -= leaves;
    totals[best] += strength;
    sizes[best]++;
    isQueued[node] = 0;
    waiting--;
    if (best === current) continue;

    clusters[node] = best;
    moves++;
    unused[top + 1] = current;
    top += isEmptied;
    for (let at = start[node], end = start[node + 1]; at < end; at++) {
      const neighbour = items[at];
      if (isQueued[neighbour] === 1 || clusters[neighbour] === best) continue;
      isQueued[neighbour] = 1;
      queue[tail] = neighbour;
      tail = tail + 1 === count ? 0 : tail + 1;
      waiting++;
    }
  }
  return moves;
}

/**
 * Moves each node to its best cluster until no move gains anything. A node is visited again when one of its neighbours
 * moves. Returns the number of moves.
 */
export function moveNodes(level: Level, clusters: Int32Array, scale: number, random: Random): number {
  const count = clusters.length;
  const state = {
    totals: sumClusterStrengths(level.strengths, clusters, count),
    sizes: countOccurrences(clusters, count),
    unused: new Int32Array(count + 1),
    queue: randomOrder(count, random),
    isQueued: new Uint8Array(count).fill(1),
    links: new Accumulator(count),
  };
  return visitQueue(level, clusters, scale, state, listEmptyClusters(state.sizes, state.unused));
}

/** The state of `refine`. A part has the number of its first node. */
type Refinement = {
  parts: Int32Array;
  totals: Float64Array;
  isJoined: Uint8Array;
  order: Int32Array;
  links: Accumulator;
};

function joinParts(level: Level, clusters: Int32Array, scale: number, state: Refinement): void {
  const { parts, totals, isJoined, order, links } = state;
  const { keys, sums } = links;
  for (let turn = 0; turn < order.length; turn++) {
    const node = order[turn];
    if (isJoined[node] === 1) continue;
    const cluster = clusters[node];
    const strength = level.strengths[node];
    const cost = scale * strength;
    links.addLinks(level, node, parts);
    let best = node;
    let bestGain = 0;
    for (let at = 0, size = links.size; at < size; at++) {
      const part = keys[at];
      const weight = sums[part];
      sums[part] = 0;
      if (weight <= bestGain) continue;
      const gain = weight - cost * totals[part];
      if (gain > bestGain && clusters[part] === cluster) {
        best = part;
        bestGain = gain;
      }
    }
    links.size = 0;
    if (best === node) continue;
    parts[node] = best;
    totals[best] += strength;
    isJoined[best] = 1;
  }
}

/**
 * Splits each cluster into connected parts. Each node starts as its own part and, if still alone at its turn, joins the
 * part of its cluster where it gains most.
 */
export function refine(level: Level, clusters: Int32Array, scale: number, random: Random): Int32Array {
  const count = clusters.length;
  const parts = sequence(count);
  const [totals, isJoined] = [level.strengths.slice(), new Uint8Array(count)];
  joinParts(level, clusters, scale, {
    parts,
    totals,
    isJoined,
    order: randomOrder(count, random),
    links: new Accumulator(count),
  });
  return parts;
}

/** Fills `merged` with the links between the parts. `members` lists each part's nodes. */
function linkParts(level: Level, parts: Int32Array, members: SparseRows, merged: Adjacency, links: Accumulator): void {
  const { start, items, weights } = merged;
  const { keys, sums } = links;
  for (let part = 0, size = 0; part + 1 < start.length; part++) {
    for (let member = members.start[part]; member < members.start[part + 1]; member++) {
      if (member % PREFETCHED_ROWS === 0 && exceedsCache(level)) prefetchLinks(level, members.items, member);
      links.addLinks(level, members.items[member], parts);
    }
    for (let at = 0; at < links.size; at++) {
      const other = keys[at];
      const weight = sums[other];
      sums[other] = 0;
      if (other === part) continue;
      items[size] = other;
      weights[size++] = weight;
    }
    links.size = 0;
    start[part + 1] = size;
  }
}

/** Builds the next level's graph, which has one node for each of the `count` parts. */
export function aggregate(level: Level, parts: Int32Array, count: number): Level {
  const capacity = Math.min(level.items.length, count * count);
  const [start, items, weights] = [new Int32Array(count + 1), new Int32Array(capacity), new Float64Array(capacity)];
  linkParts(level, parts, groupIndexes(parts, count), { start, items, weights }, new Accumulator(count));
  const strengths = sumClusterStrengths(level.strengths, parts, count);
  return { start, items: items.subarray(0, start[count]), weights: weights.subarray(0, start[count]), strengths };
}
