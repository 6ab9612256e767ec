import type { Edges } from "../network.js";

export type Neighbour = { node: number; weight: number; score: number };
type Score = (one: number, other: number, weight: number) => number;

/** The links among `kept` (ascending positions), renumbered to its order. */
export function edgesAmong(edges: Edges, kept: readonly number[], nodeCount: number): Edges {
  const place = new Int32Array(nodeCount).fill(-1);
  for (const [at, node] of kept.entries()) place[node] = at;
  const links: number[] = [];
  for (let link = 0; link < edges.source.length; link++) {
    if (place[edges.source[link]] >= 0 && place[edges.target[link]] >= 0) links.push(link);
  }
  return {
    source: Int32Array.from(links, (link) => place[edges.source[link]]),
    target: Int32Array.from(links, (link) => place[edges.target[link]]),
    weight: Float64Array.from(links, (link) => edges.weight[link]),
  };
}

/** Salton's cosine: a link's weight against the strength of its ends, so that hubs do not claim every node. */
export function cosineScore(edges: Edges, nodeCount: number): Score {
  const strength = new Float64Array(nodeCount);
  for (let link = 0; link < edges.source.length; link++) {
    strength[edges.source[link]] += edges.weight[link];
    strength[edges.target[link]] += edges.weight[link];
  }
  return (one, other, weight) => weight / Math.sqrt(strength[one] * strength[other]);
}

/** Each node's `most` best-scored neighbours, best first. A score of zero leaves the link out. */
export function bestNeighbours(edges: Edges, nodeCount: number, most: number, scoreOf: Score): Neighbour[][] {
  const best = Array.from({ length: nodeCount }, (): Neighbour[] => []);
  const offer = (from: number, node: number, weight: number): void => {
    const list = best[from];
    const score = scoreOf(from, node, weight);
    if (score === 0 || (list.length === most && score <= list[most - 1].score)) return;
    // Two papers can cite each other.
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
