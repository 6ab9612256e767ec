/** Chooses which nodes of a large network a map shows, and which attribute sets their size. */

import { groupBy } from "../../common/collections.js";
import { DisjointSets } from "../../common/disjoint-sets.js";
import type { Edges, Network, NetworkNode } from "../network.js";
import { selectEdges } from "./links.js";

/**
 * Finds each node's connected component. A component is minor if it has less than a quarter of the nodes of the
 * largest.
 */
export function findComponents(edges: Edges, nodeCount: number): { component: Int32Array; isMinor: boolean[] } {
  const sets = new DisjointSets(nodeCount);
  for (let link = 0; link < edges.source.length; link++) sets.join(edges.source[link], edges.target[link]);
  const component = Int32Array.from({ length: nodeCount }, (_, node) => sets.root(node));
  const sizes = new Int32Array(nodeCount);
  for (const root of component) sizes[root] += 1;
  const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
  return { component, isMinor: Array.from(component, (root) => sizes[root] < largest / 4) };
}

/** The node attribute that sets a node's size and its priority for being shown. */
export type Weight = "cited_by_count" | "strength" | "occurrences";

/**
 * Chooses the attribute that sizes the nodes. Coupling uses citation counts if most papers have one, and otherwise
 * strength. The citation network uses strength, and the other networks use occurrences.
 */
export function chooseWeight({ kind, nodes }: Network): Weight {
  if (kind === "citation") return "strength";
  if (kind !== "bibliographic_coupling") return "occurrences";
  return nodes.filter((node) => node.cited_by_count).length > nodes.length / 2 ? "cited_by_count" : "strength";
}

/** Indexes into `nodes`, heaviest first. Ties go to the greater strength, then to the earlier id. */
export const sortHeaviestFirst = (nodes: readonly NetworkNode[], weight: Weight): number[] =>
  [...nodes.keys()].sort(
    (a, b) => (nodes[b][weight] ?? 0) - (nodes[a][weight] ?? 0) || nodes[b].strength - nodes[a].strength,
  );

/** More nodes than this cannot be told apart on one screen or page. */
const MAX_NODES_SHOWN = 1000;
const MINOR_NODES_ALWAYS_SHOWN = 100;

/**
 * The nodes that may be shown, heaviest first. Nodes of minor components are limited to a fifth of the map, or to
 * `MINOR_NODES_ALWAYS_SHOWN` if that is more.
 */
function listCandidates({ nodes, edges }: Network, weight: Weight): number[] {
  const { isMinor } = findComponents(edges, nodes.length);
  const major = isMinor.filter((minor) => !minor).length;
  let minorNodesLeft = Math.max(MINOR_NODES_ALWAYS_SHOWN, Math.min(major / 4, MAX_NODES_SHOWN / 5));
  return sortHeaviestFirst(nodes, weight).filter((node) => !isMinor[node] || minorNodesLeft-- >= 1);
}

/**
 * Selects the part of a network that a map shows. Half of the node limit is divided among the clusters by size, so that
 * a dense cluster cannot crowd out a sparse one. The rest goes to the heaviest remaining nodes. Nodes whose ids are in
 * `pinned` are always shown.
 */
export function selectShownNodes(network: Network, weight: Weight, pinned: ReadonlySet<string> = new Set()): Network {
  const { nodes, edges } = network;
  const candidates = listCandidates(network, weight);
  const isPinned = (node: number): boolean => pinned.has(nodes[node].id);
  const chosen = new Set([...nodes.keys()].filter(isPinned));
  for (const members of groupBy(candidates, (node) => nodes[node].community).values()) {
    for (const node of members.slice(0, (MAX_NODES_SHOWN / 2) * (members.length / candidates.length))) chosen.add(node);
  }
  for (const node of candidates) if (chosen.size < MAX_NODES_SHOWN) chosen.add(node);
  if (chosen.size === nodes.length) return network;

  const ordered = [...chosen].sort((a, b) => a - b);
  const among = selectEdges(edges, ordered, nodes.length);
  const linked = new Set([...new Set(among.source), ...new Set(among.target)]);
  const kept = linked.size > 0 ? ordered.filter((node, at) => linked.has(at) || isPinned(node)) : ordered;
  return { ...network, nodes: kept.map((node) => nodes[node]), edges: selectEdges(edges, kept, nodes.length) };
}
