/**
 * Finds the strongest links of the nodes in very large groups ("hubs"), such as the papers that cite one classic.
 * Visiting every pair in a hub would take time in the square of its size. Instead, the hubs are summed once for all the
 * nodes that are in the same ones, and only each node's other groups are added to that. Weights and degrees stay exact.
 */

import { groupBy } from "../common/collections.js";
import { GOLDEN_RATIO } from "../common/random.js";
import { rowAt, rowCount, rowLength } from "../common/sparse-rows.js";
import { takeFirst } from "../common/take-first.js";
import { Accumulator } from "./accumulator.js";
import type { Product } from "./product.js";
import type { StrongestLinks } from "./strongest.js";

const LEAST_HUB_SIZE = 2000;
/** The hubs of a node are the bits of one small integer. */
const MOST_HUBS = 30;
/** Summing the hubs separately pays only if this many nodes use the result. */
const LEAST_NODES = 4;
/** Where the hubs alone give a node many equal links, it chooses among this many more than it may keep. */
const SPARE_TIES = 500;

/** The largest groups, if they are large enough. */
function findHubs({ members }: Product): number[] {
  const large: number[] = [];
  for (let group = 0; group < rowCount(members); group++)
    if (rowLength(members, group) >= LEAST_HUB_SIZE) large.push(group);
  return large.sort((a, b) => rowLength(members, b) - rowLength(members, a)).slice(0, MOST_HUBS);
}

/**
 * The neighbours that can be among a node's `count` strongest through the hubs alone. `tied` have the lowest weight that
 * is enough, and `heavier` have more. The sums include the node itself, so one more than `count` is taken.
 */
function findCandidates({ keys, sums, size }: Accumulator, count: number): { heavier: Int32Array; tied: Int32Array } {
  const heaviest = takeFirst(size, count + 1, (a, b) => sums[keys[b]] - sums[keys[a]]).map((at) => keys[at]);
  const least = sums[heaviest[heaviest.length - 1]];
  return {
    heavier: Int32Array.from(heaviest.filter((other) => sums[other] > least)),
    tied: keys.subarray(0, size).filter((other) => sums[other] === least),
  };
}

/** Offers the links of `nodes`, which are all in the groups `hubs`. `inHubs` holds the sums of those groups. */
function offerLinks(
  { groups, members, shares, row }: Product,
  nodes: readonly number[],
  hubs: readonly number[],
  inHubs: Accumulator,
  strongest: StrongestLinks,
  degrees: Int32Array,
): void {
  const { heavier, tied } = findCandidates(inHubs, strongest.perNode);
  const tiesOffered = Math.min(tied.length, strongest.perNode + SPARE_TIES);
  function offerByHubs(node: number, other: number): void {
    if (other !== node && row.sums[other] === 0) strongest.offer(node, other, inHubs.sums[other]);
  }
  for (const node of nodes) {
    for (const group of rowAt(groups, node)) if (!hubs.includes(group)) row.addRow(members, group, -1, shares[group]);
    let degree = inHubs.size - 1;
    for (let at = 0; at < row.size; at++) {
      const other = row.keys[at];
      degree += +(inHubs.sums[other] === 0);
      if (other !== node) strongest.offer(node, other, inHubs.sums[other] + row.sums[other]);
    }
    for (let at = 0; at < heavier.length; at++) offerByHubs(node, heavier[at]);
    // Each node starts at another place among the ties, so that they do not all choose the same few.
    const first = (Math.imul(node, GOLDEN_RATIO) >>> 1) % tied.length;
    const ties = strongest.accepts(inHubs.sums[tied[0]]) ? tiesOffered : 0;
    for (let at = 0; at < ties; at++) offerByHubs(node, tied[(first + at) % tied.length]);
    degrees[node] = degree;
    row.clear();
    strongest.finishNode(node);
  }
}

/**
 * Offers the links of those of `nodes` that share their hubs with others, and stores their degrees. Returns the remaining
 * nodes. `minWeight` must drop no link.
 */
export function offerLinksInHubs(
  product: Product,
  nodes: Int32Array,
  strongest: StrongestLinks,
  degrees: Int32Array,
): Int32Array {
  const hubs = findHubs(product);
  if (hubs.length === 0) return nodes;
  const bits = new Int32Array(degrees.length);
  for (const [bit, hub] of hubs.entries()) for (const node of rowAt(product.members, hub)) bits[node] |= 1 << bit;
  const inHubs = new Accumulator(degrees.length);
  const isDone = new Uint8Array(degrees.length);
  for (const [own, alike] of groupBy(nodes, (node) => bits[node])) {
    if (own === 0 || alike.length < LEAST_NODES) continue;
    const ownHubs = hubs.filter((_, bit) => own & (1 << bit));
    for (const hub of ownHubs) inHubs.addRow(product.members, hub, -1, product.shares[hub]);
    offerLinks(product, alike, ownHubs, inHubs, strongest, degrees);
    inHubs.clear();
    for (const node of alike) isDone[node] = 1;
  }
  return nodes.filter((node) => isDone[node] === 0);
}
