/** A built network's parts as bytes. The format is private: a release that changes it raises `CACHE_FORMAT`. */

import { frequencies } from "../../domain/common/sparse-rows.js";
import { hasWholeWeights } from "../../domain/networks/edges.js";
import type { Edges, Network, NetworkNode } from "../../domain/networks/network.js";
import type { NetworkParts } from "../../service/networks/ports.js";

export const CACHE_FORMAT = 1;

const NODES_A_LINE = 2000;
const WORD = 8;

type Head = Omit<Network, "nodes" | "edges"> & { nodeCount: number; edgeCount: number; weightBytes: number };

const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/** A line of JSON, lines of nodes, then each node's count of edges, their targets and their weights. */
function* networkChunks({ nodes, edges, ...rest }: Network): Generator<string | Uint8Array> {
  const weights = hasWholeWeights(edges, 0xffff) ? new Uint16Array(edges.weight) : edges.weight;
  const head: Head = {
    ...rest,
    nodeCount: nodes.length,
    edgeCount: weights.length,
    weightBytes: weights.BYTES_PER_ELEMENT,
  };
  yield `${JSON.stringify(head)}\n`;
  for (let at = 0; at < nodes.length; at += NODES_A_LINE)
    yield `${JSON.stringify(nodes.slice(at, at + NODES_A_LINE))}\n`;
  yield* [frequencies(edges.source, nodes.length), edges.target, weights].map(bytesOf);
}

function networkFrom(bytes: Buffer): Network {
  let at = 0;
  // A copy, since a typed array must start on a multiple of its width.
  const take = (length: number): ArrayBuffer => {
    at += length;
    return new Uint8Array(bytes.subarray(at - length, at)).buffer;
  };
  function line<Value>(): Value {
    const start = at;
    at = bytes.indexOf("\n", start) + 1;
    return JSON.parse(bytes.toString("utf8", start, at));
  }
  const { nodeCount, edgeCount, weightBytes, ...rest } = line<Head>();
  const nodes: NetworkNode[] = [];
  while (nodes.length < nodeCount) nodes.push(...line<NetworkNode[]>());
  const counts = new Int32Array(take(4 * nodeCount));
  const target = new Int32Array(take(4 * edgeCount));
  const weights = take(weightBytes * edgeCount);
  const weight = weightBytes === WORD ? new Float64Array(weights) : new Float64Array(new Uint16Array(weights));
  const edges: Edges = { source: new Int32Array(edgeCount), target, weight };
  for (let node = 0, edge = 0; node < nodeCount; edge += counts[node++])
    edges.source.fill(node, edge, edge + counts[node]);
  return { ...rest, nodes, edges };
}

export const encode = (parts: NetworkParts, part: keyof NetworkParts): Iterable<string | Uint8Array> =>
  part === "network" ? networkChunks(parts.network) : [JSON.stringify(parts[part])];

export const decode = <Part extends keyof NetworkParts>(bytes: Buffer, part: Part): NetworkParts[Part] =>
  part === "network" ? (networkFrom(bytes) as NetworkParts[Part]) : JSON.parse(bytes.toString());
