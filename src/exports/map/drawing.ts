import { groupBy } from "../../domain/common/collections.js";
import { shorten } from "../../domain/common/text.js";
import { type Disc, distance, meanOf, outlineOf, type Point, rounded } from "../../domain/networks/layout/geometry.js";
import { layOut } from "../../domain/networks/layout/layout.js";
import { bestNeighbours } from "../../domain/networks/layout/links.js";
import { heaviestFirst, shownPart, weightFor } from "../../domain/networks/layout/select-nodes.js";
import { strongestLinks } from "../../domain/networks/layout/strongest-links.js";
import { type Cluster, isUnnamed, type Network } from "../../domain/networks/network.js";
import type { Status } from "../../domain/records/decision.js";
import { captionOf, titleOf, WORDING, type Wording, weightName } from "../common/network-wording.js";
import { capitalised, flagged, labelOf, workLabels } from "../common/node-labels.js";
import { CLUSTER_COLOURS, GREY } from "./palette.js";

export type DrawnNode = Disc & {
  id: string;
  name: string;
  /** Empty where only an id is known. */
  label: string;
  weight: number;
  colour: string;
  cluster?: number;
  year?: number;
  status?: Status;
  retracted?: true;
  /** The most strongly linked nodes on the map, by position, each with the link's weight. */
  neighbours: [number, number][];
};

type DrawnLink = { source: number; target: number; width: number };
export type DrawnCluster = Cluster & {
  /** The label for the map itself, where often only its first term fits. */
  plate: string;
  colour: string;
  outline: Point[];
};

/** A map, ready for the figure and the page alike. Nodes are heaviest first; y points down. */
export type Drawing = {
  wording: Wording;
  caption: string;
  /** How many of the nodes are known only by an id. */
  unnamed: number;
  nodes: DrawnNode[];
  links: DrawnLink[];
  /** The largest clusters on the map. The others are grey and have no name there. */
  clusters: DrawnCluster[];
  clusterCount: number;
};

/** Each colour serves twice at most: clusters are also told apart by place, number and name. */
const MOST_NAMED = 2 * CLUSTER_COLOURS.length;
const NEIGHBOURS_LISTED = 12;
/** A smaller cluster would be hidden by its own name. */
const LEAST_SHARE_NAMED = 0.015;
const OUTLINE_MARGIN = 3;
const LONGEST_LABEL = 32;

function drawLinks(shown: Network, placeOf: number[]): DrawnLink[] {
  const { source, target, weight } = shown.edges;
  const links = strongestLinks(shown).sort((a, b) => weight[a] - weight[b] || a - b);
  const [lightest, heaviest] = [weight[links[0]], weight[links[links.length - 1]]];
  return links.map((link) => ({
    source: placeOf[source[link]],
    target: placeOf[target[link]],
    width: rounded(0.8 + (2.4 * (weight[link] - lightest)) / (heaviest - lightest || 1)),
  }));
}

/** Once the colours run out, a cluster repeats that of the farthest one whose colour is not yet shared. */
function coloursFor(centres: Point[]): string[] {
  const unshared = [...CLUSTER_COLOURS.keys()];
  return centres.map((centre, rank) => {
    if (rank < CLUSTER_COLOURS.length) return CLUSTER_COLOURS[rank];
    unshared.sort((a, b) => distance(centre, centres[b]) - distance(centre, centres[a]));
    return CLUSTER_COLOURS[unshared.splice(0, 1)[0]];
  });
}

/** Each label from its first term that leads no larger cluster's. */
function platesFor(labels: string[]): string[] {
  const leading = new Set<string>();
  return labels.map((label) => {
    const terms = label.split(", ");
    const first = Math.max(
      terms.findIndex((term) => !leading.has(term.toLowerCase())),
      0,
    );
    leading.add(terms[first].toLowerCase());
    return first === 0 ? label : capitalised(terms.slice(first).join(", "));
  });
}

function drawClusters({ nodes, clusters }: Network, discs: Disc[]): DrawnCluster[] {
  const members = groupBy(nodes.keys(), (node) => nodes[node].community);
  const shownOf = ({ cluster }: Cluster): number[] => members.get(cluster) ?? [];
  const largest = clusters.reduce((most, cluster) => Math.max(most, shownOf(cluster).length), 1);
  const named = clusters
    .filter((cluster) => shownOf(cluster).length >= Math.min(nodes.length * LEAST_SHARE_NAMED, largest))
    .sort((a, b) => shownOf(b).length - shownOf(a).length)
    .slice(0, MOST_NAMED)
    .sort((a, b) => a.cluster - b.cluster);
  const colours = coloursFor(named.map((cluster) => meanOf(shownOf(cluster).map((node) => discs[node]))));
  const plates = platesFor(named.map(({ label }) => label));
  return named.map((cluster, rank) => ({
    ...cluster,
    plate: plates[rank],
    colour: colours[rank],
    outline: outlineOf(
      shownOf(cluster).map((node) => discs[node]),
      OUTLINE_MARGIN,
    ).map(({ x, y }) => ({ x: rounded(x), y: rounded(y) })),
  }));
}

export function draw(whole: Network, pinned: { id: string }[] = []): Drawing {
  const weight = weightFor(whole);
  const shown = shownPart(whole, weight, new Set(pinned.map(({ id }) => id)));
  const { kind, nodes, edges } = shown;
  const discs = layOut(shown, weight);
  const order = heaviestFirst(nodes, weight);
  const placeOf = new Array<number>(nodes.length);
  for (const [place, node] of order.entries()) placeOf[node] = place;
  const neighbours = bestNeighbours(edges, nodes.length, NEIGHBOURS_LISTED, (_one, _other, strength) => strength);
  const clusters = drawClusters(shown, discs);
  const colourOf = (community: number | undefined): string =>
    community === undefined
      ? CLUSTER_COLOURS[0]
      : (clusters.find(({ cluster }) => cluster === community)?.colour ?? GREY);
  const links = drawLinks(shown, placeOf);
  const labels = workLabels(whole);

  const drawNode = (at: number): DrawnNode => {
    const node = nodes[at];
    const label = labelOf(kind, node);
    return {
      id: node.id,
      name: flagged(node.title ?? label, node),
      label: isUnnamed(kind, node) ? "" : flagged(labels.get(node.id) ?? shorten(label, LONGEST_LABEL), node),
      x: rounded(discs[at].x),
      y: rounded(discs[at].y),
      radius: rounded(discs[at].radius),
      weight: rounded(node[weight] ?? 0),
      colour: colourOf(node.community),
      cluster: node.community,
      year: node.year,
      status: node.curation_status,
      retracted: node.is_retracted,
      neighbours: neighbours[at].map((neighbour) => [placeOf[neighbour.node], rounded(neighbour.weight)]),
    };
  };
  return {
    wording: { ...WORDING[kind], title: titleOf(whole), weight: weightName(kind, weight) },
    caption: captionOf(whole, nodes, links.length),
    unnamed: nodes.filter((node) => isUnnamed(kind, node)).length,
    nodes: order.map(drawNode),
    links,
    clusters,
    clusterCount: whole.clusters.length,
  };
}
