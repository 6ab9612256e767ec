import { DisjointSets } from "../../domain/disjoint-sets.js";
import type { Edges } from "../../domain/network.js";

/** For each node, its connected component, and whether that has under a quarter of the nodes of the largest. */
export function findComponents(edges: Edges, nodeCount: number): { component: Int32Array; isMinor: boolean[] } {
  const sets = new DisjointSets(nodeCount);
  for (let link = 0; link < edges.source.length; link++) sets.join(edges.source[link], edges.target[link]);
  const component = Int32Array.from({ length: nodeCount }, (_, node) => sets.root(node));
  const sizes = new Int32Array(nodeCount);
  for (const root of component) sizes[root] += 1;
  const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
  return { component, isMinor: Array.from(component, (root) => sizes[root] < largest / 4) };
}
