import type { Edges } from "../network.js";

export type Neighbour = { node: number; weight: number; score: number };
type Score = (one: number, other: number, weight: number) => number;

/** The edges among the nodes in `kept` (ascending indexes), with each end renumbered to its index in `kept`. */
export function selectEdges(edges: Edges, kept: readonly number[], nodeCount: number): Edges {
  const newIndex = new Int32Array(nodeCount).fill(-1);
  for (const [at, node] of kept.entries()) newIndex[node] = at;
  const links: number[] = [];
  for (let link = 0; link < edges.source.length; link++) {
    if (newIndex[edges.source[link]] >= 0 && newIndex[edges.target[link]] >= 0) links.push(link);
  }
  return {
    source: Int32Array.from(links, (link) => newIndex[edges.source[link]]),
    target: Int32Array.from(links, (link) => newIndex[edges.target[link]]),
    weight: Float64Array.from(links, (link) => edges.weight[link]),
  };
}

/**
 * Scores a link by Salton's cosine, which is its weight relative to the strengths of its ends. By raw weight, a few
 * hubs would be every node's best neighbours.
 */
export function createCosineScore(edges: Edges, nodeCount: number): Score {
  const strength = new Float64Array(nodeCount);
  for (let link = 0; link < edges.source.length; link++) {
    strength[edges.source[link]] += edges.weight[link];
    strength[edges.target[link]] += edges.weight[link];
  }
  return (one, other, weight) => weight / Math.sqrt(strength[one] * strength[other]);
}

/** Each node's `most` highest-scoring neighbours, best first. Links that score zero are left out. */
export function findBestNeighbours(edges: Edges, nodeCount: number, most: number, scoreLink: Score): Neighbour[][] {
  const best = Array.from({ length: nodeCount }, (): Neighbour[] => []);
  const offer = (from: number, node: number, weight: number): void => {
    const list = best[from];
    const score = scoreLink(from, node, weight);
    if (score === 0 || (list.length === most && score <= list[most - 1].score)) return;
    // Two papers that cite each other have two edges. List the neighbour once.
    if (list.some((neighbour) => neighbour.node === node)) return;
    list.splice(list.findLastIndex((neighbour) => neighbour.score >= score) + 1, 0, { node, weight, score });
    if (list.length > most) list.pop();
  };
  for (let link = 0; link < edges.source.length; link++) {
    offer(edges.source[link], edges.target[link], edges.weight[link]);
    offer(edges.target[link], edges.source[link], edges.weight[link]);
  }
  return best;
}
