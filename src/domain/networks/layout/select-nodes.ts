import { groupBy } from "../../common/collections.js";
import { DisjointSets } from "../../common/disjoint-sets.js";
import type { Edges, Network, NetworkNode } from "../network.js";
import { edgesAmong } from "./links.js";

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

/** The attribute that makes a node large and worth showing. */
export type Weight = "cited_by_count" | "strength" | "occurrences";

/** Papers weigh their citations where most have a count, else their links; all else weighs how often it occurs. */
export function weightFor({ kind, nodes }: Network): Weight {
  if (kind === "citation") return "strength";
  if (kind !== "bibliographic_coupling") return "occurrences";
  return nodes.filter((node) => node.cited_by_count).length > nodes.length / 2 ? "cited_by_count" : "strength";
}

/** Positions in `nodes`, heaviest first. Ties go to the better linked, then to the earlier id. */
export const heaviestFirst = (nodes: readonly NetworkNode[], weight: Weight): number[] =>
  [...nodes.keys()].sort(
    (a, b) => (nodes[b][weight] ?? 0) - (nodes[a][weight] ?? 0) || nodes[b].strength - nodes[a].strength,
  );

/** More nodes than this cannot be told apart on one screen or page. */
const MOST_NODES_SHOWN = 1000;
const MINOR_NODES_ALWAYS_SHOWN = 100;

/** Heaviest first, without the minor components' nodes past a fifth of the map. */
function candidatesOf({ nodes, edges }: Network, weight: Weight): number[] {
  const { isMinor } = findComponents(edges, nodes.length);
  const major = isMinor.filter((minor) => !minor).length;
  let room = Math.max(MINOR_NODES_ALWAYS_SHOWN, Math.min(major / 4, MOST_NODES_SHOWN / 5));
  return heaviestFirst(nodes, weight).filter((node) => !isMinor[node] || room-- >= 1);
}

/**
 * The part of a network that a map shows. Half of the places are shared among the clusters by size, so that a dense
 * cluster cannot crowd out a sparse one; the others go to the heaviest nodes left. `pinned` ids always show.
 */
export function shownPart(network: Network, weight: Weight, pinned: ReadonlySet<string> = new Set()): Network {
  const { nodes, edges } = network;
  const candidates = candidatesOf(network, weight);
  const isPinned = (node: number): boolean => pinned.has(nodes[node].id);
  const chosen = new Set([...nodes.keys()].filter(isPinned));
  for (const members of groupBy(candidates, (node) => nodes[node].community).values()) {
    for (const node of members.slice(0, (MOST_NODES_SHOWN / 2) * (members.length / candidates.length)))
      chosen.add(node);
  }
  for (const node of candidates) if (chosen.size < MOST_NODES_SHOWN) chosen.add(node);
  if (chosen.size === nodes.length) return network;

  const ordered = [...chosen].sort((a, b) => a - b);
  const among = edgesAmong(edges, ordered, nodes.length);
  const linked = new Set([...new Set(among.source), ...new Set(among.target)]);
  const kept = linked.size > 0 ? ordered.filter((node, at) => linked.has(at) || isPinned(node)) : ordered;
  return { ...network, nodes: kept.map((node) => nodes[node]), edges: edgesAmong(edges, kept, nodes.length) };
}
