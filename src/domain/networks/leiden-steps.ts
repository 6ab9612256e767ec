/**
 * The three steps of a Leiden pass: move nodes, refine clusters, aggregate the graph. The gain from putting node v in
 * cluster C is w(v, C) − scale · k(v) · k(C), where w is the weight of the links between them and k is strength.
 */
import type { Random } from "../common/random.js";
import { countOccurrences, groupIndexes, sequence } from "../common/sparse-rows.js";
import { Accumulator } from "./accumulator.js";
import type { Adjacency } from "./edges.js";
import { PREFETCHED_ROWS, prefetchLinks } from "./prefetch.js";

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

function listEmptyClusters(sizes: Int32Array): number[] {
  const empty: number[] = [];
  for (let cluster = 0; cluster < sizes.length; cluster++) if (sizes[cluster] === 0) empty.push(cluster);
  return empty;
}

/**
 * Moves each node to its best cluster until no move gains anything. A node is visited again when one of its neighbours
 * moves. Returns the number of moves.
 */
export function moveNodes(level: Level, clusters: Int32Array, scale: number, random: Random): number {
  const { start, items, strengths } = level;
  const count = clusters.length;
  const totals = sumClusterStrengths(strengths, clusters, count);
  const sizes = countOccurrences(clusters, count);
  const unused = listEmptyClusters(sizes);
  const links = new Accumulator(count);
  const queue = randomOrder(count, random);
  const isQueued = new Uint8Array(count).fill(1);
  let moves = 0;
  for (let head = 0, tail = 0, waiting = count; waiting > 0; head = head + 1 === count ? 0 : head + 1) {
    const node = queue[head];
    const current = clusters[node];
    const cost = scale * strengths[node];
    links.addLinks(level, node, clusters);
    totals[current] -= strengths[node];
    sizes[current]--;

    let best = current;
    let bestGain = links.sums[current] - cost * totals[current] + TOLERANCE * strengths[node];
    for (let at = 0; at < links.size; at++) {
      const cluster = links.keys[at];
      const gain = links.take(cluster) - cost * totals[cluster];
      if (gain > bestGain) {
        best = cluster;
        bestGain = gain;
      }
    }
    links.size = 0;
    if (bestGain < 0 && sizes[current] > 0) best = unused.pop() as number;
    totals[best] += strengths[node];
    sizes[best]++;
    isQueued[node] = 0;
    waiting--;
    if (best === current) continue;

    clusters[node] = best;
    moves++;
    if (sizes[current] === 0) unused.push(current);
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
 * Splits each cluster into connected parts. Each node starts as its own part and, if still alone at its turn, joins the
 * part of its cluster where it gains most.
 */
export function refine(level: Level, clusters: Int32Array, scale: number, random: Random): Int32Array {
  const { strengths } = level;
  const parts = sequence(clusters.length);
  const totals = strengths.slice();
  const isJoined = new Uint8Array(clusters.length);
  const links = new Accumulator(clusters.length);
  const order = randomOrder(clusters.length, random);
  for (let turn = 0; turn < order.length; turn++) {
    const node = order[turn];
    if (isJoined[node] === 1) continue;
    const cluster = clusters[node];
    const cost = scale * strengths[node];
    links.addLinks(level, node, parts);
    let best = node;
    let bestGain = 0;
    for (let at = 0; at < links.size; at++) {
      const part = links.keys[at];
      const weight = links.take(part);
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
    totals[best] += strengths[node];
    isJoined[best] = 1;
  }
  return parts;
}

/** Builds the next level's graph, which has one node for each of the `count` parts. */
export function aggregate(level: Level, parts: Int32Array, count: number): Level {
  const members = groupIndexes(parts, count);
  const capacity = Math.min(level.items.length, count * count);
  const start = new Int32Array(count + 1);
  const items = new Int32Array(capacity);
  const weights = new Float64Array(capacity);
  const links = new Accumulator(count);
  let size = 0;
  for (let part = 0; part < count; part++) {
    for (let member = members.start[part]; member < members.start[part + 1]; member++) {
      if (member % PREFETCHED_ROWS === 0) prefetchLinks(level, members.items, member);
      links.addLinks(level, members.items[member], parts);
    }
    for (let at = 0; at < links.size; at++) {
      const other = links.keys[at];
      const weight = links.take(other);
      if (other === part) continue;
      items[size] = other;
      weights[size++] = weight;
    }
    links.size = 0;
    start[part + 1] = size;
  }
  const strengths = sumClusterStrengths(level.strengths, parts, count);
  return { start, items: items.subarray(0, size), weights: weights.subarray(0, size), strengths };
}
