import { emptyEdges, firstEdges, sortEdges } from "./edges.js";
import type { Edges } from "./network.js";

const MIN_LINKS_PER_NODE = 10;

/**
 * A pseudo-random but fixed number for a pair of nodes, used to break ties between equal weights. If ties were broken
 * by id, every node would choose the same few neighbours.
 */
function hashPair(a: number, b: number): number {
  const mixed = Math.imul(Math.imul(a + 1, b + 1) ^ Math.imul(a + b, 0x9e3779b1), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
}

/**
 * Prunes a network by collecting each node's strongest links, one node at a time. A link is kept if either of its ends
 * chooses it.
 */
export class StrongestLinks {
  /**
   * How many links each node keeps: as many as are sure to fit in `maxEdges`, but at least `MIN_LINKS_PER_NODE`, so
   * that clusters do not fall apart.
   */
  readonly perNode: number;
  private readonly kept: Edges;
  private keptCount = 0;
  // The current node's strongest links so far, as a binary heap with the weakest link on top.
  private readonly neighbours: Int32Array;
  private readonly weights: Float64Array;
  private readonly hashes: Int32Array;

  constructor(
    private readonly nodeCount: number,
    linkedCount: number,
    maxEdges: number,
  ) {
    const perNode = Math.max(MIN_LINKS_PER_NODE, Math.floor(maxEdges / linkedCount));
    this.perNode = perNode;
    this.kept = emptyEdges(linkedCount * perNode);
    this.neighbours = new Int32Array(perNode);
    this.weights = new Float64Array(perNode);
    this.hashes = new Int32Array(perNode);
  }

  /** Whether a link of this weight could still be among the current node's strongest. */
  accepts(weight: number): boolean {
    return weight >= this.weights[0];
  }

  offer(node: number, neighbour: number, weight: number): void {
    if (weight < this.weights[0]) return;
    const hash = hashPair(node, neighbour);
    if (weight > this.weights[0] || hash > this.hashes[0]) this.replaceWeakest(neighbour, weight, hash);
  }

  /** Stores the links chosen for `node`. Call it after offering all of that node's links. */
  finishNode(node: number): void {
    const { kept, neighbours, weights } = this;
    for (let at = 0; at < this.perNode; at++) {
      if (weights[at] === 0) continue;
      kept.source[this.keptCount] = Math.min(node, neighbours[at]);
      kept.target[this.keptCount] = Math.max(node, neighbours[at]);
      kept.weight[this.keptCount++] = weights[at];
      weights[at] = 0;
    }
  }

  links(): Edges {
    return sortEdges(firstEdges(this.kept, this.keptCount), this.nodeCount, Math.max);
  }

  private replaceWeakest(neighbour: number, weight: number, hash: number): void {
    const { neighbours, weights, hashes, perNode } = this;
    let at = 0;
    for (let child = 1; child < perNode; child = 2 * at + 1) {
      if (child + 1 < perNode && this.isWeaker(child + 1, weights[child], hashes[child])) child++;
      if (!this.isWeaker(child, weight, hash)) break;
      neighbours[at] = neighbours[child];
      weights[at] = weights[child];
      hashes[at] = hashes[child];
      at = child;
    }
    neighbours[at] = neighbour;
    weights[at] = weight;
    hashes[at] = hash;
  }

  private isWeaker(at: number, weight: number, hash: number): boolean {
    return this.weights[at] < weight || (this.weights[at] === weight && this.hashes[at] < hash);
  }
}
