// Turns a network into a `Drawing`: the nodes, links and clusters to show, with positions, colours and labels. The HTML
// page embeds drawings as JSON.

import { groupBy } from "../../domain/common/collections.js";
import { capitalise, shorten } from "../../domain/common/text.js";
import { computeOutline, type Disc, type Point, roundCoordinate } from "../../domain/networks/layout/geometry.js";
import { layOut } from "../../domain/networks/layout/layout.js";
import { findBestNeighbours } from "../../domain/networks/layout/links.js";
import { chooseWeight, selectShownNodes, sortHeaviestFirst } from "../../domain/networks/layout/select-nodes.js";
import { selectLinksToDraw } from "../../domain/networks/layout/strongest-links.js";
import { type Cluster, isUnnamed, type Network } from "../../domain/networks/network.js";
import type { Status } from "../../domain/records/decision.js";
import { describeWeight, formatCaption, formatNetworkTitle, WORDING, type Wording } from "../common/network-wording.js";
import { buildWorkLabels, formatNodeLabel, markRetracted } from "../common/node-labels.js";
import { CLUSTER_COLOURS, GREY } from "./palette.js";

export type DrawnNode = Disc & {
  id: string;
  /** The full name, for tooltips and lists. */
  name: string;
  /** The short label drawn on the map. It is empty if only the node's id is known. */
  label: string;
  weight: number;
  colour: string;
  cluster?: number;
  /** A work's own year and citations or, for any other node, the means over its papers. */
  year?: number;
  citations?: number;
  normalised?: number;
  status?: Status;
  retracted?: true;
  /** The node's most strongly linked neighbours on the map, as pairs of an index into `nodes` and the link's weight. */
  neighbours: [number, number][];
};

type DrawnLink = { source: number; target: number; width: number };
export type DrawnCluster = Cluster & {
  /** The cluster's label as drawn on the map, where often only the first term fits. */
  mapLabel: string;
  colour: string;
  outline: Point[];
};

/**
 * A map, ready to render as SVG or on the HTML page. Nodes are sorted by weight, highest first. The y axis points down.
 */
export type Drawing = {
  wording: Wording;
  caption: string;
  /** Whether the nodes' years and citations are means over their papers. */
  hasMeans: boolean;
  /** How many of the nodes are known only by an id. */
  unnamed: number;
  nodes: DrawnNode[];
  links: DrawnLink[];
  /** The largest clusters on the map. The others are drawn in grey, without a label. */
  clusters: DrawnCluster[];
  clusterCount: number;
};

const NEIGHBOURS_LISTED = 12;
/** A cluster with a smaller share of the nodes gets no label, because the label would hide it. */
const LEAST_SHARE_NAMED = 0.015;
const OUTLINE_MARGIN = 3;
const LONGEST_LABEL = 32;

function drawLinks(shown: Network, drawnIndex: number[]): DrawnLink[] {
  const { source, target, weight } = shown.edges;
  const links = selectLinksToDraw(shown).sort((a, b) => weight[a] - weight[b] || a - b);
  const [lightest, heaviest] = [weight[links[0]], weight[links[links.length - 1]]];
  return links.map((link) => ({
    source: drawnIndex[source[link]],
    target: drawnIndex[target[link]],
    width: roundCoordinate(0.8 + (2.4 * (weight[link] - lightest)) / (heaviest - lightest || 1)),
  }));
}

/**
 * Drops a label's leading terms while a larger cluster's label starts with the same term, so that labels still differ
 * when only their first term fits.
 */
function chooseMapLabels(labels: string[]): string[] {
  const leading = new Set<string>();
  return labels.map((label) => {
    const terms = label.split(", ");
    const first = Math.max(
      terms.findIndex((term) => !leading.has(term.toLowerCase())),
      0,
    );
    leading.add(terms[first].toLowerCase());
    return first === 0 ? label : capitalise(terms.slice(first).join(", "));
  });
}

function drawClusters({ nodes, clusters }: Network, discs: Disc[]): DrawnCluster[] {
  const members = groupBy(nodes.keys(), (node) => nodes[node].community);
  const getMembers = ({ cluster }: Cluster): number[] => members.get(cluster) ?? [];
  const largest = clusters.reduce((most, cluster) => Math.max(most, getMembers(cluster).length), 1);
  const named = clusters
    .filter((cluster) => getMembers(cluster).length >= Math.min(nodes.length * LEAST_SHARE_NAMED, largest))
    .sort((a, b) => getMembers(b).length - getMembers(a).length)
    .slice(0, CLUSTER_COLOURS.length)
    .sort((a, b) => a.cluster - b.cluster);
  const mapLabels = chooseMapLabels(named.map(({ label }) => label));
  return named.map((cluster, rank) => ({
    ...cluster,
    mapLabel: mapLabels[rank],
    colour: CLUSTER_COLOURS[rank],
    outline: computeOutline(
      getMembers(cluster).map((node) => discs[node]),
      OUTLINE_MARGIN,
    ).map(({ x, y }) => ({ x: roundCoordinate(x), y: roundCoordinate(y) })),
  }));
}

/** Selects the part of a network to show and lays it out. The `pinned` nodes are always shown. */
export function draw(whole: Network, pinned: { id: string }[] = []): Drawing {
  const weight = chooseWeight(whole);
  const shown = selectShownNodes(whole, weight, new Set(pinned.map(({ id }) => id)));
  const { kind, nodes, edges } = shown;
  const discs = layOut(shown, weight);
  const order = sortHeaviestFirst(nodes, weight);
  const drawnIndex = new Array<number>(nodes.length);
  for (const [index, node] of order.entries()) drawnIndex[node] = index;
  const neighbours = findBestNeighbours(edges, nodes.length, NEIGHBOURS_LISTED, (_one, _other, strength) => strength);
  const clusters = drawClusters(shown, discs);
  const getColour = (community: number | undefined): string =>
    community === undefined
      ? CLUSTER_COLOURS[0]
      : (clusters.find(({ cluster }) => cluster === community)?.colour ?? GREY);
  const links = drawLinks(shown, drawnIndex);
  const labels = buildWorkLabels(whole);

  const drawNode = (index: number): DrawnNode => {
    const node = nodes[index];
    const label = formatNodeLabel(kind, node);
    return {
      id: node.id,
      name: markRetracted(node.title ?? label, node),
      label: isUnnamed(kind, node) ? "" : markRetracted(labels.get(node.id) ?? shorten(label, LONGEST_LABEL), node),
      x: roundCoordinate(discs[index].x),
      y: roundCoordinate(discs[index].y),
      radius: roundCoordinate(discs[index].radius),
      weight: roundCoordinate(node[weight] ?? 0),
      colour: getColour(node.community),
      cluster: node.community,
      year: node.year ?? node.mean_year,
      citations: node.cited_by_count ?? node.mean_citations,
      normalised: node.mean_normalised,
      status: node.curation_status,
      retracted: node.is_retracted,
      neighbours: neighbours[index].map((neighbour) => [drawnIndex[neighbour.node], roundCoordinate(neighbour.weight)]),
    };
  };
  return {
    wording: { ...WORDING[kind], title: formatNetworkTitle(whole), weight: describeWeight(kind, weight) },
    caption: formatCaption(whole, nodes, links.length),
    hasMeans: nodes.some((node) => (node.mean_year ?? node.mean_citations) !== undefined),
    unnamed: nodes.filter((node) => isUnnamed(kind, node)).length,
    nodes: order.map(drawNode),
    links,
    clusters,
    clusterCount: whole.clusters.length,
  };
}
