import { layOut } from "../../domain/networks/layout/layout.js";
import { chooseWeight } from "../../domain/networks/layout/select-nodes.js";
import type { Network, NetworkNode } from "../../domain/networks/network.js";
import { escapeMarkup } from "../common/escape.js";
import { streamJsonArray } from "../common/json.js";
import { describeWeight, formatNetworkTitle } from "../common/network-wording.js";
import { buildWorkLabels, formatNodeLabel, markRetracted } from "../common/node-labels.js";
import { nodeUrl } from "../common/urls.js";

/** VOSviewer rejects cluster numbers above this, so all later clusters share this number. */
const LAST_CLUSTER = 1000;
/** Coordinates are divided by this, because VOSviewer's own maps span about −1 to 1. */
const UNIT = 600;

function formatDescription({ title, authors = [], venue, year }: NetworkNode): string | undefined {
  const lines = [title, authors.slice(0, 10).join("; "), [venue, year].filter(Boolean).join(", ")];
  return title && lines.flatMap((line) => (line ? escapeMarkup(line) : [])).join("<br>");
}

/** The values that VOSviewer can colour a node by. */
function listScores(node: NetworkNode): object | undefined {
  const scores = {
    "Pub. year": node.year,
    "Avg. pub. year": node.mean_year,
    "Avg. citations": node.mean_citations,
    "Avg. norm. citations": node.mean_normalised,
  };
  return Object.values(scores).some((score) => score !== undefined) ? scores : undefined;
}

/** Yields the whole network in VOSviewer's JSON format, which requires integer ids and every weight on every item. */
export function* writeVosviewer(network: Network): Generator<string> {
  const { nodes, edges, clusters, kind } = network;
  const weight = chooseWeight(network);
  const discs = layOut(network, weight);
  const labels = buildWorkLabels(network);
  const toItem = (at: number): object => {
    const node = nodes[at];
    return {
      id: at + 1,
      label: markRetracted(labels.get(node.id) ?? formatNodeLabel(kind, node), node),
      description: formatDescription(node),
      url: nodeUrl(node),
      x: Number((discs[at].x / UNIT).toFixed(4)),
      y: Number((-discs[at].y / UNIT).toFixed(4)),
      cluster: Math.min(node.community ?? 1, LAST_CLUSTER),
      weights: { [describeWeight(kind, weight)]: node[weight] ?? 0 },
      scores: listScores(node),
    };
  };
  const named = clusters.slice(0, LAST_CLUSTER).map(({ cluster, label }) => ({
    cluster,
    label: cluster === LAST_CLUSTER && clusters.length > LAST_CLUSTER ? "Smaller clusters" : label,
  }));

  yield `{"info":${JSON.stringify({ title: formatNetworkTitle(network) })},"network":{"items":`;
  yield* streamJsonArray([...nodes.keys()], toItem);
  yield ',"links":';
  yield* streamJsonArray([...edges.weight.keys()], (link) => ({
    source_id: edges.source[link] + 1,
    target_id: edges.target[link] + 1,
    strength: edges.weight[link],
  }));
  yield ',"clusters":';
  yield* streamJsonArray(named, (cluster) => cluster);
  yield "}}\n";
}
