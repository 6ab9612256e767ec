import { hasWholeWeights } from "../../domain/networks/edges.js";
import type { Network, NetworkNode } from "../../domain/networks/network.js";
import { escapeMarkup } from "../common/escape.js";
import { joinInChunks } from "../common/text-lines.js";
import { edgeLines } from "./edge-lines.js";
import { ATTRIBUTE_TYPES, type Attribute, listAttributes, readAttribute } from "./node-attributes.js";

const OPENING = `<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" \
xsi:schemaLocation="http://graphml.graphdrawing.org/xmlns http://graphml.graphdrawing.org/xmlns/1.0/graphml.xsd">
`;

const declareKey = (owner: string, name: string, type: string): string =>
  `<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`;

function formatNode(node: NetworkNode, attributes: readonly Attribute[]): string {
  let line = `<node id="${escapeMarkup(node.id)}">`;
  for (const name of attributes) {
    const value = readAttribute(node, name);
    if (value === undefined) continue;
    line += `<data key="${name}">${typeof value === "string" ? escapeMarkup(value) : value}</data>`;
  }
  return `${line}</node>\n`;
}

/** Yields a network as GraphML, in chunks to pass to `stageFile` or `writeAtomically`. */
export function* writeGraphml(network: Network): Generator<string | Uint8Array> {
  const { nodes, edges, directed } = network;
  const attributes = listAttributes(network);
  yield OPENING;
  yield attributes.map((name) => declareKey("node", name, ATTRIBUTE_TYPES[name])).join("");
  yield declareKey("edge", "weight", hasWholeWeights(edges) ? "long" : "double");
  yield `<graph edgedefault="${directed ? "directed" : "undirected"}">\n`;
  yield* joinInChunks(nodes, (node) => formatNode(node, attributes));
  const ids = nodes.map(({ id }) => escapeMarkup(id));
  yield* edgeLines(ids, edges, {
    source: (id) => `<edge source="${id}" target="`,
    target: (id) => id,
    weight: (weight) => `"><data key="weight">${weight}</data></edge>\n`,
  });
  yield "</graph>\n</graphml>\n";
}
