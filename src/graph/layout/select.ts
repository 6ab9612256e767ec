import { groupBy } from "../../domain/collections.js";
import type { Network } from "../../domain/network.js";
import { findComponents } from "./components.js";
import { edgesAmong } from "./links.js";
import { heaviestFirst, type Weight } from "./weight.js";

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
