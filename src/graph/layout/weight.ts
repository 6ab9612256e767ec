import type { Network, NetworkNode } from "../../domain/network.js";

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
