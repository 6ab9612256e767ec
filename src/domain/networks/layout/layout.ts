import { groupBy } from "../../common/collections.js";
import type { Edges, Network } from "../network.js";
import { layOutCluster } from "./cluster-layout.js";
import { clamp, type Disc, distance, FRAME, rotate } from "./geometry.js";
import { createCosineScore, findBestNeighbours } from "./links.js";
import { type ClusterDisc, packDiscs } from "./pack.js";
import { findComponents, sortHeaviestFirst, type Weight } from "./select-nodes.js";

const LINKS_PER_NODE = 6;
/** The share of the frame that clusters cover. The rest is the gaps between them. */
const COVERED_SHARE = 0.42;
const SPACING = { least: 18, most: 80 };

/** How many nodes of each cluster ForceAtlas2 positions. It takes quadratic time, so larger networks get fewer. */
const countSimulated = (nodeCount: number): number => Math.max(Math.round(400 * Math.sqrt(1000 / nodeCount)), 100);

/**
 * The radius of each node. Area grows with weight, from a minimum that can still be clicked. Outliers are capped,
 * because otherwise all other nodes would look the same size.
 */
function computeRadii(weights: number[], spacing: number): number[] {
  const ascending = Float64Array.from(weights).sort();
  const [least, large] = [0.05, 0.99].map((share) => ascending[Math.floor(weights.length * share)]);
  const most = ascending[ascending.length - 1];
  const range = (large > least ? Math.min(most, 3 * large) : most) - least;
  const scaleWeight = (weight: number): number => (range > 0 ? clamp((weight - least) / range, 0, 1) : 0.1);
  return weights.map((weight) => 3.9 * Math.sqrt(spacing * (0.03 + 0.97 * scaleWeight(weight))));
}

/** Calls `visit` for both ends of every link that joins two clusters. */
function forEachLinkBetweenClusters(
  edges: Edges,
  clusterByNode: Int32Array,
  visit: (node: number, otherCluster: number, weight: number) => void,
): void {
  for (let link = 0; link < edges.source.length; link++) {
    const [source, target] = [edges.source[link], edges.target[link]];
    if (clusterByNode[source] === clusterByNode[target]) continue;
    visit(source, clusterByNode[target], edges.weight[link]);
    visit(target, clusterByNode[source], edges.weight[link]);
  }
}

/**
 * For each cluster, the rotation that turns its nodes towards the clusters that they link to (orthogonal Procrustes).
 */
function computeRotations(edges: Edges, clusterByNode: Int32Array, local: Disc[], centres: Disc[]): number[] {
  const sums = centres.map(() => ({ along: 0, across: 0 }));
  forEachLinkBetweenClusters(edges, clusterByNode, (node, other, weight) => {
    const [from, to, { x, y }] = [centres[clusterByNode[node]], centres[other], local[node]];
    const pull = weight / distance(from, to);
    sums[clusterByNode[node]].along += pull * (x * (to.x - from.x) + y * (to.y - from.y));
    sums[clusterByNode[node]].across += pull * (x * (to.y - from.y) - y * (to.x - from.x));
  });
  return sums.map(({ along, across }) => Math.atan2(across, along));
}

/**
 * Computes a position and radius for each node. Each cluster (or connected component, if clustering is off) is laid out
 * separately inside a disc. The discs are then packed so that linked clusters are close. Clusters therefore never
 * overlap, and a distant node cannot shrink the rest of the map.
 */
export function layOut({ nodes, edges }: Network, weight: Weight): Disc[] {
  if (nodes.length === 0) return [];
  const { component, isMinor } = findComponents(edges, nodes.length);
  const groups = [
    ...groupBy(sortHeaviestFirst(nodes, weight), (node) => nodes[node].community ?? component[node]).values(),
  ];
  groups.sort((a, b) => Number(isMinor[a[0]]) - Number(isMinor[b[0]]) || b.length - a.length);
  const clusterByNode = new Int32Array(nodes.length);
  const rankByNode = new Int32Array(nodes.length);
  for (const [cluster, members] of groups.entries()) {
    for (const [rank, node] of members.entries()) [clusterByNode[node], rankByNode[node]] = [cluster, rank];
  }

  const even = Math.sqrt((COVERED_SHARE * FRAME.width * FRAME.height) / nodes.length);
  const spacing = clamp(even, SPACING.least, SPACING.most);
  const radii = computeRadii(
    nodes.map((node) => node[weight] ?? 0),
    spacing,
  );
  const cosine = createCosineScore(edges, nodes.length);
  const neighbours = findBestNeighbours(edges, nodes.length, LINKS_PER_NODE, (one, other, weight) =>
    clusterByNode[one] === clusterByNode[other] ? cosine(one, other, weight) : 0,
  );
  const shapes = groups.map((group) => {
    const members = group.map((node) => ({
      radius: radii[node],
      neighbours: neighbours[node].map((neighbour) => ({ ...neighbour, node: rankByNode[neighbour.node] })),
    }));
    return layOutCluster(members, isMinor[group[0]] ? 0.6 * spacing : spacing, countSimulated(nodes.length));
  });

  const margin = (radius: number): number => 6 + Math.min(radius / 4, 18);
  const clusterDiscs = shapes.map(
    ({ radius }): ClusterDisc => ({ radius: radius + margin(radius), linkWeights: new Map() }),
  );
  forEachLinkBetweenClusters(edges, clusterByNode, (node, other, weight) => {
    const { linkWeights } = clusterDiscs[clusterByNode[node]];
    linkWeights.set(other, (linkWeights.get(other) ?? 0) + weight);
  });
  const centres = packDiscs(clusterDiscs);
  const local = nodes.map((_, node) => shapes[clusterByNode[node]].discs[rankByNode[node]]);
  const angles = computeRotations(edges, clusterByNode, local, centres);
  return local.map((disc, node) => {
    const { x, y } = rotate(disc, angles[clusterByNode[node]]);
    const centre = centres[clusterByNode[node]];
    return { x: centre.x + x, y: centre.y + y, radius: disc.radius };
  });
}
