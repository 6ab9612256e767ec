import { hasWholeWeights } from "../../domain/networks/edges.js";
import type { Network } from "../../domain/networks/network.js";
import { escapeMarkup } from "../common/escape.js";
import { edgeLines } from "./edge-lines.js";
import { ATTRIBUTE_TYPES, listAttributes } from "./node-attributes.js";
import { nodeLines } from "./node-lines.js";

const OPENING = `<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" \
xsi:schemaLocation="http://graphml.graphdrawing.org/xmlns http://graphml.graphdrawing.org/xmlns/1.0/graphml.xsd">
`;

const declareKey = (owner: string, name: string, type: string): string =>
  `<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`;

/** Yields a network as GraphML, in chunks. A chunk may be overwritten by the next, so write or copy each at once. */
export function* writeGraphml(network: Network): Generator<string | Uint8Array> {
  const { nodes, edges, directed } = network;
  const attributes = listAttributes(network);
  yield OPENING;
  yield attributes.map((name) => declareKey("node", name, ATTRIBUTE_TYPES[name])).join("");
  yield declareKey("edge", "weight", hasWholeWeights(edges) ? "long" : "double");
  yield `<graph edgedefault="${directed ? "directed" : "undirected"}">\n`;
  yield* nodeLines(nodes, attributes);
  const ids = nodes.map(({ id }) => escapeMarkup(id));
  yield* edgeLines(ids, edges, {
    start: '<edge source="',
    middle: '" target="',
    end: (weight) => `"><data key="weight">${weight}</data></edge>\n`,
  });
  yield "</graph>\n</graphml>\n";
}
