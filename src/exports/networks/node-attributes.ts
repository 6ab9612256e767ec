import { isDefaultKind, type Network, type NetworkNode } from "../../domain/networks/network.js";

export type Attribute = Exclude<keyof NetworkNode, "id">;

/**
 * The node attributes that GraphML and CSV files contain, with their GraphML types. The files use this order: the label
 * first, then alphabetical.
 */
export const ATTRIBUTE_TYPES: Record<Attribute, "string" | "long" | "double" | "boolean"> = {
  label: "string",
  authors: "string",
  cited_by_count: "long",
  community: "long",
  country: "string",
  curation_status: "string",
  degree_centrality: "double",
  doi: "string",
  is_retracted: "boolean",
  is_seed: "boolean",
  keywords: "string",
  mean_citations: "double",
  mean_normalised: "double",
  mean_year: "double",
  occurrences: "long",
  self_citations: "long",
  strength: "double",
  title: "string",
  url: "string",
  venue: "string",
  x: "double",
  y: "double",
  year: "long",
};

function markAttributes(node: NetworkNode, found: Partial<Record<string, true>>): void {
  for (const name in node) if (node[name as Attribute] !== undefined) found[name] = true;
}

/**
 * The attributes to write: the label, and every other attribute that at least one node has. The files of the six
 * default networks have no means, because programs rely on their released columns.
 */
export function listAttributes({ kind, nodes }: Network): Attribute[] {
  const found: Partial<Record<string, true>> = { label: true };
  for (let at = 0; at < nodes.length; at++) markAttributes(nodes[at], found);
  return (Object.keys(ATTRIBUTE_TYPES) as Attribute[]).filter(
    (name) => found[name] && !(isDefaultKind(kind) && name.startsWith("mean_")),
  );
}

/** A node's value for an attribute, with lists joined by `|`. */
export function readAttribute(node: NetworkNode, name: Attribute): string | number | boolean | undefined {
  const value = node[name];
  return Array.isArray(value) ? value.join("|") : value;
}
