import { emptyEdges, firstEdges, sortedEdges } from "./edges.js";
import type { Edges } from "./network.js";

const FEWEST_LINKS = 10;

/** Settles ties by a fixed lot for each pair. By id, every node would choose the same few neighbours. */
function lotOf(a: number, b: number): number {
  const mixed = Math.imul(Math.imul(a + 1, b + 1) ^ Math.imul(a + b, 0x9e3779b1), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
}

/** Collects each node's strongest links, one node after another. A link stays if either of its ends keeps it. */
export class StrongestLinks {
  /** As many links a node as are sure to fit in the limit, but never so few that the clusters would fall apart. */
  readonly perNode: number;
  private readonly kept: Edges;
  private keptCount = 0;
  // The present node's choice so far: a binary heap with the weakest link on top.
  private readonly neighbours: Int32Array;
  private readonly weights: Float64Array;
  private readonly lots: Int32Array;

  constructor(
    private readonly nodeCount: number,
    linkedCount: number,
    maxEdges: number,
  ) {
    const perNode = Math.max(FEWEST_LINKS, Math.floor(maxEdges / linkedCount));
    this.perNode = perNode;
    this.kept = emptyEdges(linkedCount * perNode);
    this.neighbours = new Int32Array(perNode);
    this.weights = new Float64Array(perNode);
    this.lots = new Int32Array(perNode);
  }

  offer(node: number, neighbour: number, weight: number): void {
    if (weight < this.weights[0]) return;
    const lot = lotOf(node, neighbour);
    if (weight > this.weights[0] || lot > this.lots[0]) this.replaceWeakest(neighbour, weight, lot);
  }

  /** Call when all of a node's links have been offered. */
  settle(node: number): void {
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
    return sortedEdges(firstEdges(this.kept, this.keptCount), this.nodeCount, Math.max);
  }

  private replaceWeakest(neighbour: number, weight: number, lot: number): void {
    const { neighbours, weights, lots, perNode } = this;
    let at = 0;
    for (let child = 1; child < perNode; child = 2 * at + 1) {
      if (child + 1 < perNode && this.isWeaker(child + 1, weights[child], lots[child])) child++;
      if (!this.isWeaker(child, weight, lot)) break;
      neighbours[at] = neighbours[child];
      weights[at] = weights[child];
      lots[at] = lots[child];
      at = child;
    }
    neighbours[at] = neighbour;
    weights[at] = weight;
    lots[at] = lot;
  }

  private isWeaker(at: number, weight: number, lot: number): boolean {
    return this.weights[at] < weight || (this.weights[at] === weight && this.lots[at] < lot);
  }
}
