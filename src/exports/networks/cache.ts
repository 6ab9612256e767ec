/**
 * Encodes and decodes the files in `networks/.cache/`, which hold the parts of each built network. The format is
 * internal: a release that changes it must increase `CACHE_FORMAT`.
 */

import { countOccurrences } from "../../domain/common/sparse-rows.js";
import { hasWholeWeights } from "../../domain/networks/edges.js";
import type { Edges, Network, NetworkNode } from "../../domain/networks/network.js";
import type { NetworkParts } from "../../service/networks/ports.js";

export const CACHE_FORMAT = 1;

const NODES_PER_LINE = 2000;
const FLOAT64_BYTES = 8;

type Header = Omit<Network, "nodes" | "edges"> & { nodeCount: number; edgeCount: number; weightBytes: number };

const toBytes = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/**
 * Encodes a network as a JSON header line, then JSON lines of nodes, then three binary arrays: each node's edge count,
 * the edges' targets and their weights.
 */
function* encodeNetwork({ nodes, edges, ...rest }: Network): Generator<string | Uint8Array> {
  const weights = hasWholeWeights(edges, 0xffff) ? new Uint16Array(edges.weight) : edges.weight;
  const header: Header = {
    ...rest,
    nodeCount: nodes.length,
    edgeCount: weights.length,
    weightBytes: weights.BYTES_PER_ELEMENT,
  };
  yield `${JSON.stringify(header)}\n`;
  for (let at = 0; at < nodes.length; at += NODES_PER_LINE)
    yield `${JSON.stringify(nodes.slice(at, at + NODES_PER_LINE))}\n`;
  yield* [countOccurrences(edges.source, nodes.length), edges.target, weights].map(toBytes);
}

function decodeNetwork(bytes: Buffer): Network {
  let at = 0;
  // The bytes are copied because a typed array must start at a multiple of its element size.
  const readBytes = (length: number): ArrayBuffer => {
    at += length;
    return new Uint8Array(bytes.subarray(at - length, at)).buffer;
  };
  function readLine<Value>(): Value {
    const start = at;
    at = bytes.indexOf("\n", start) + 1;
    return JSON.parse(bytes.toString("utf8", start, at));
  }
  const { nodeCount, edgeCount, weightBytes, ...rest } = readLine<Header>();
  const nodes: NetworkNode[] = [];
  while (nodes.length < nodeCount) nodes.push(...readLine<NetworkNode[]>());
  const counts = new Int32Array(readBytes(4 * nodeCount));
  const target = new Int32Array(readBytes(4 * edgeCount));
  const weights = readBytes(weightBytes * edgeCount);
  const weight = weightBytes === FLOAT64_BYTES ? new Float64Array(weights) : new Float64Array(new Uint16Array(weights));
  const edges: Edges = { source: new Int32Array(edgeCount), target, weight };
  for (let node = 0, edge = 0; node < nodeCount; edge += counts[node++])
    edges.source.fill(node, edge, edge + counts[node]);
  return { ...rest, nodes, edges };
}

export const encode = (parts: NetworkParts, part: keyof NetworkParts): Iterable<string | Uint8Array> =>
  part === "network" ? encodeNetwork(parts.network) : [JSON.stringify(parts[part])];

export const decode = <Part extends keyof NetworkParts>(bytes: Buffer, part: Part): NetworkParts[Part] =>
  part === "network" ? (decodeNetwork(bytes) as NetworkParts[Part]) : JSON.parse(bytes.toString());
