/** A network as CSV files: `nodes.csv`, `edges.csv` and `clusters.csv`. */

import type { ClusterProfile, Network } from "../../domain/networks/network.js";
import { BOM, csvCell, csvRow } from "../common/csv.js";
import { joinInChunks } from "../common/text-lines.js";
import { edgeLines } from "./edge-lines.js";
import { listAttributes, readAttribute } from "./node-attributes.js";

/** Like `writeEdgesCsv`, this yields the file in chunks to pass to `stageFile` or `writeAtomically`. */
export function* writeNodesCsv(network: Network): Generator<string> {
  const { nodes } = network;
  const attributes = listAttributes(network);
  yield BOM + csvRow(["id", ...attributes]);
  yield* joinInChunks(nodes, (node) => csvRow([node.id, ...attributes.map((name) => readAttribute(node, name))]));
}

export function* writeEdgesCsv({ nodes, edges }: Network): Generator<string | Uint8Array> {
  yield BOM + csvRow(["source", "target", "weight"]);
  const ids = nodes.map(({ id }) => csvCell(id));
  yield* edgeLines(ids, edges, { start: "", middle: ",", end: (weight) => `,${weight}\r\n` });
}

const CLUSTER_COLUMNS = [
  "cluster",
  "size",
  "seed_count",
  "candidate_count",
  "accepted_count",
  "year_min",
  "year_max",
  "year_mean",
  "top_authors",
  "top_keywords",
  "label",
  "terms",
] as const satisfies (keyof ClusterProfile)[];

export function writeClustersCsv(clusters: readonly ClusterProfile[]): string {
  const rows = clusters.map((cluster) =>
    CLUSTER_COLUMNS.map((column) => cluster[column]).map((cell) => (Array.isArray(cell) ? cell.join("|") : cell)),
  );
  return [CLUSTER_COLUMNS, ...rows].map(csvRow).join("");
}
