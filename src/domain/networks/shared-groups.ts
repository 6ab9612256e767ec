/** The loops of a projection that only count shared groups, which is several times quicker than summing weights. */

import { rowLength } from "../common/sparse-rows.js";
import type { Product } from "./product.js";
import type { StrongestLinks } from "./strongest.js";

/** Up to this many nodes, a mark is one byte. With more, clearing the marks after every 255 nodes would take too long. */
const MOST_BYTE_MARKS = 1_500_000;

/** Marks the neighbours of `node`, and returns how many did not have that mark yet. */
function markNeighbours(
  { groups, members }: Product,
  node: number,
  marks: Uint8Array | Uint16Array,
  mark: number,
): number {
  const { start, items } = members;
  let count = 0;
  marks[node] = mark;
  for (let at = groups.start[node], last = groups.start[node + 1]; at < last; at++) {
    const group = groups.items[at];
    for (let member = start[group], end = start[group + 1]; member < end; member++) {
      const other = items[member];
      count += +(marks[other] !== mark);
      marks[other] = mark;
    }
  }
  return count;
}

/**
 * Computes degrees when `minWeight` drops no link, and stops once there are more than `enoughLinks` links. The marks of
 * the neighbours already seen are small, so that they fit in the processor's cache.
 */
export function countNeighbours(product: Product, degrees: Int32Array, enoughLinks: number): void {
  const marks = new (degrees.length <= MOST_BYTE_MARKS ? Uint8Array : Uint16Array)(degrees.length);
  const highestMark = (1 << (8 * marks.BYTES_PER_ELEMENT)) - 1;
  for (let node = 0, ends = 0; node < degrees.length && ends <= 2 * enoughLinks; node++) {
    const mark = 1 + (node % highestMark);
    if (mark === 1) marks.fill(0);
    product.prefetch(node);
    degrees[node] = markNeighbours(product, node, marks, mark);
    ends += degrees[node];
  }
}

/** Counts the groups that one node at a time shares with each other node. */
class SharedGroups {
  /** A node's count is its entry minus `zero`. Raising `zero` above every entry clears all counts at once. */
  private readonly counts: Int32Array;
  private zero = 0;
  /** The first `repeatCount` entries are the neighbours that share two groups or more. */
  private readonly repeats: Int32Array;
  private repeatCount = 0;

  constructor(
    private readonly product: Product,
    nodeCount: number,
  ) {
    this.counts = new Int32Array(nodeCount);
    this.repeats = new Int32Array(nodeCount);
  }

  /** Counts for `node`, and returns its number of neighbours. */
  count(node: number): number {
    const { counts, zero, repeats } = this;
    const { groups, members } = this.product;
    const { start, items } = members;
    let degree = 0;
    let repeatCount = 0;
    // Starting from 2, the node itself is taken neither for a new neighbour nor for a new repeat.
    counts[node] = zero + 2;
    for (let at = groups.start[node], last = groups.start[node + 1]; at < last; at++) {
      const group = groups.items[at];
      for (let member = start[group], end = start[group + 1]; member < end; member++) {
        const other = items[member];
        const count = counts[other];
        if (count <= zero) {
          counts[other] = zero + 1;
          degree++;
        } else {
          counts[other] = count + 1;
          if (count === zero + 1) repeats[repeatCount++] = other;
        }
      }
    }
    this.repeatCount = repeatCount;
    return degree;
  }

  /** Offers the links just counted, and clears the counts. Most links weigh 1, and most nodes have enough heavier ones. */
  offer(node: number, strongest: StrongestLinks): void {
    const { counts, zero, repeats, repeatCount } = this;
    const { groups, members } = this.product;
    const { start, items } = members;
    for (let at = 0; at < repeatCount; at++) strongest.offer(node, repeats[at], counts[repeats[at]] - zero);
    for (let at = groups.start[node]; repeatCount < strongest.perNode && at < groups.start[node + 1]; at++) {
      const group = groups.items[at];
      for (let member = start[group], end = start[group + 1]; member < end; member++)
        if (counts[items[member]] === zero + 1) strongest.offer(node, items[member], 1);
    }
    this.zero += 2 + rowLength(groups, node);
  }
}

/** Offers the links of `nodes` and stores their degrees, where every group adds 1 and `minWeight` drops no link. */
export function offerCountedLinks(
  product: Product,
  nodes: Int32Array,
  strongest: StrongestLinks,
  degrees: Int32Array,
): void {
  const shared = new SharedGroups(product, degrees.length);
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    product.prefetch(node);
    degrees[node] = shared.count(node);
    shared.offer(node, strongest);
    strongest.finishNode(node);
  }
}
