// Turns a network into a `Drawing`: the nodes, links and clusters to show, with positions, colours and labels. The HTML
// page embeds drawings as JSON.
import { groupBy } from "../../domain/common/collections.js";
import { shorten } from "../../domain/common/text.js";
import { type Disc, distance, meanOf, outlineOf, type Point, rounded } from "../../domain/networks/layout/geometry.js";
import { layOut } from "../../domain/networks/layout/layout.js";
import { bestNeighbours } from "../../domain/networks/layout/links.js";
import { heaviestFirst, shownPart, weightFor } from "../../domain/networks/layout/select-nodes.js";
import { strongestLinks } from "../../domain/networks/layout/strongest-links.js";
import { type Cluster, isUnnamed, type Network } from "../../domain/networks/network.js";
import type { Status } from "../../domain/records/decision.js";
import { formatCaption, titleOf, WORDING, type Wording, weightName } from "../common/network-wording.js";
import { capitalise, flagged, labelOf, workLabels } from "../common/node-labels.js";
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
  year?: number;
  status?: Status;
  retracted?: true;
  /** The node's most strongly linked neighbours on the map, as pairs of an index into `nodes` and the link's weight. */
  neighbours: [number, number][];
};

type DrawnLink = { source: number; target: number; width: number };
export type DrawnCluster = Cluster & {
  /** The cluster's label as drawn on the map, where often only the first term fits. */
  plate: string;
  colour: string;
  outline: Point[];
};

/**
 * A map, ready to render as SVG or on the HTML page. Nodes are sorted by weight, highest first. The y axis points down.
 */
export type Drawing = {
  wording: Wording;
  caption: string;
  /** How many of the nodes are known only by an id. */
  unnamed: number;
  nodes: DrawnNode[];
  links: DrawnLink[];
  /** The largest clusters on the map. The others are drawn in grey, without a label. */
  clusters: DrawnCluster[];
  clusterCount: number;
};

/** Each colour is used for at most two clusters, which their position, number and label still tell apart. */
const MOST_NAMED = 2 * CLUSTER_COLOURS.length;
const NEIGHBOURS_LISTED = 12;
/** A cluster with a smaller share of the nodes gets no label, because the label would hide it. */
const LEAST_SHARE_NAMED = 0.015;
const OUTLINE_MARGIN = 3;
const LONGEST_LABEL = 32;

function drawLinks(shown: Network, drawnIndex: number[]): DrawnLink[] {
  const { source, target, weight } = shown.edges;
  const links = strongestLinks(shown).sort((a, b) => weight[a] - weight[b] || a - b);
  const [lightest, heaviest] = [weight[links[0]], weight[links[links.length - 1]]];
  return links.map((link) => ({
    source: drawnIndex[source[link]],
    target: drawnIndex[target[link]],
    width: rounded(0.8 + (2.4 * (weight[link] - lightest)) / (heaviest - lightest || 1)),
  }));
}

/**
 * Gives each cluster a colour. When the colours run out, a cluster reuses the colour of the farthest cluster that does
 * not yet share its own.
 */
function assignColours(centres: Point[]): string[] {
  const unshared = [...CLUSTER_COLOURS.keys()];
  return centres.map((centre, rank) => {
    if (rank < CLUSTER_COLOURS.length) return CLUSTER_COLOURS[rank];
    unshared.sort((a, b) => distance(centre, centres[b]) - distance(centre, centres[a]));
    return CLUSTER_COLOURS[unshared.splice(0, 1)[0]];
  });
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
    .slice(0, MOST_NAMED)
    .sort((a, b) => a.cluster - b.cluster);
  const colours = assignColours(named.map((cluster) => meanOf(getMembers(cluster).map((node) => discs[node]))));
  const mapLabels = chooseMapLabels(named.map(({ label }) => label));
  return named.map((cluster, rank) => ({
    ...cluster,
    plate: mapLabels[rank],
    colour: colours[rank],
    outline: outlineOf(
      getMembers(cluster).map((node) => discs[node]),
      OUTLINE_MARGIN,
    ).map(({ x, y }) => ({ x: rounded(x), y: rounded(y) })),
  }));
}

/** Selects the part of a network to show and lays it out. The `pinned` nodes are always shown. */
export function draw(whole: Network, pinned: { id: string }[] = []): Drawing {
  const weight = weightFor(whole);
  const shown = shownPart(whole, weight, new Set(pinned.map(({ id }) => id)));
  const { kind, nodes, edges } = shown;
  const discs = layOut(shown, weight);
  const order = heaviestFirst(nodes, weight);
  const drawnIndex = new Array<number>(nodes.length);
  for (const [index, node] of order.entries()) drawnIndex[node] = index;
  const neighbours = bestNeighbours(edges, nodes.length, NEIGHBOURS_LISTED, (_one, _other, strength) => strength);
  const clusters = drawClusters(shown, discs);
  const getColour = (community: number | undefined): string =>
    community === undefined
      ? CLUSTER_COLOURS[0]
      : (clusters.find(({ cluster }) => cluster === community)?.colour ?? GREY);
  const links = drawLinks(shown, drawnIndex);
  const labels = workLabels(whole);

  const drawNode = (index: number): DrawnNode => {
    const node = nodes[index];
    const label = labelOf(kind, node);
    return {
      id: node.id,
      name: flagged(node.title ?? label, node),
      label: isUnnamed(kind, node) ? "" : flagged(labels.get(node.id) ?? shorten(label, LONGEST_LABEL), node),
      x: rounded(discs[index].x),
      y: rounded(discs[index].y),
      radius: rounded(discs[index].radius),
      weight: rounded(node[weight] ?? 0),
      colour: getColour(node.community),
      cluster: node.community,
      year: node.year,
      status: node.curation_status,
      retracted: node.is_retracted,
      neighbours: neighbours[index].map((neighbour) => [drawnIndex[neighbour.node], rounded(neighbour.weight)]),
    };
  };
  return {
    wording: { ...WORDING[kind], title: titleOf(whole), weight: weightName(kind, weight) },
    caption: formatCaption(whole, nodes, links.length),
    unnamed: nodes.filter((node) => isUnnamed(kind, node)).length,
    nodes: order.map(drawNode),
    links,
    clusters,
    clusterCount: whole.clusters.length,
  };
}
