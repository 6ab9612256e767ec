import { groupBy } from "../../common/collections.js";
import type { Edges, Network } from "../network.js";
import { layOutCluster } from "./cluster-layout.js";
import { clamped, type Disc, distance, FRAME, rotated } from "./geometry.js";
import { bestNeighbours, cosineScore } from "./links.js";
import { type ClusterDisc, packDiscs } from "./pack.js";
import { findComponents, heaviestFirst, type Weight } from "./select-nodes.js";

const LINKS_PER_NODE = 6;
/** The share of the frame that islands cover; the rest is the water between them. */
const LAND = 0.42;
const SPACING = { least: 18, most: 80 };

/** ForceAtlas2 takes quadratic time, so the larger the network, the fewer of each cluster's nodes it gets. */
const simulatedIn = (nodeCount: number): number => Math.max(Math.round(400 * Math.sqrt(1000 / nodeCount)), 100);

/** Areas grow with weight, from a dot that can still be clicked. Outliers are capped, or all else would look alike. */
function radiiOf(weights: number[], spacing: number): number[] {
  const ascending = Float64Array.from(weights).sort();
  const [least, large] = [0.05, 0.99].map((share) => ascending[Math.floor(weights.length * share)]);
  const most = ascending[ascending.length - 1];
  const range = (large > least ? Math.min(most, 3 * large) : most) - least;
  const shareOf = (weight: number): number => (range > 0 ? clamped((weight - least) / range, 0, 1) : 0.1);
  return weights.map((weight) => 3.9 * Math.sqrt(spacing * (0.03 + 0.97 * shareOf(weight))));
}

function forEachCrossing(
  edges: Edges,
  islandOf: Int32Array,
  visit: (node: number, otherIsland: number, weight: number) => void,
): void {
  for (let link = 0; link < edges.source.length; link++) {
    const [source, target] = [edges.source[link], edges.target[link]];
    if (islandOf[source] === islandOf[target]) continue;
    visit(source, islandOf[target], edges.weight[link]);
    visit(target, islandOf[source], edges.weight[link]);
  }
}

/** For each island, the turn that makes its nodes face the islands that they link to (orthogonal Procrustes). */
function facingAngles(edges: Edges, islandOf: Int32Array, local: Disc[], centres: Disc[]): number[] {
  const sums = centres.map(() => ({ along: 0, across: 0 }));
  forEachCrossing(edges, islandOf, (node, other, weight) => {
    const [from, to, { x, y }] = [centres[islandOf[node]], centres[other], local[node]];
    const pull = weight / distance(from, to);
    sums[islandOf[node]].along += pull * (x * (to.x - from.x) + y * (to.y - from.y));
    sums[islandOf[node]].across += pull * (x * (to.y - from.y) - y * (to.x - from.x));
  });
  return sums.map(({ along, across }) => Math.atan2(across, along));
}

/**
 * A disc for each node. Every cluster (or component, without clusters) is laid out alone as an island; the islands
 * are then packed by their links to each other. So clusters never mix, and no outlier can shrink the rest.
 */
export function layOut({ nodes, edges }: Network, weight: Weight): Disc[] {
  if (nodes.length === 0) return [];
  const { component, isMinor } = findComponents(edges, nodes.length);
  const groups = [
    ...groupBy(heaviestFirst(nodes, weight), (node) => nodes[node].community ?? component[node]).values(),
  ];
  groups.sort((a, b) => Number(isMinor[a[0]]) - Number(isMinor[b[0]]) || b.length - a.length);
  const islandOf = new Int32Array(nodes.length);
  const rankOf = new Int32Array(nodes.length);
  for (const [island, members] of groups.entries()) {
    for (const [rank, node] of members.entries()) [islandOf[node], rankOf[node]] = [island, rank];
  }

  const even = Math.sqrt((LAND * FRAME.width * FRAME.height) / nodes.length);
  const spacing = clamped(even, SPACING.least, SPACING.most);
  const radii = radiiOf(
    nodes.map((node) => node[weight] ?? 0),
    spacing,
  );
  const cosine = cosineScore(edges, nodes.length);
  const neighbours = bestNeighbours(edges, nodes.length, LINKS_PER_NODE, (one, other, weight) =>
    islandOf[one] === islandOf[other] ? cosine(one, other, weight) : 0,
  );
  const shapes = groups.map((group) => {
    const members = group.map((node) => ({
      radius: radii[node],
      neighbours: neighbours[node].map((neighbour) => ({ ...neighbour, node: rankOf[neighbour.node] })),
    }));
    return layOutCluster(members, isMinor[group[0]] ? 0.6 * spacing : spacing, simulatedIn(nodes.length));
  });

  const shore = (radius: number): number => 6 + Math.min(radius / 4, 18);
  const islands = shapes.map(({ radius }): ClusterDisc => ({ radius: radius + shore(radius), ties: new Map() }));
  forEachCrossing(edges, islandOf, (node, other, weight) => {
    const { ties } = islands[islandOf[node]];
    ties.set(other, (ties.get(other) ?? 0) + weight);
  });
  const centres = packDiscs(islands);
  const local = nodes.map((_, node) => shapes[islandOf[node]].discs[rankOf[node]]);
  const angles = facingAngles(edges, islandOf, local, centres);
  return local.map((disc, node) => {
    const { x, y } = rotated(disc, angles[islandOf[node]]);
    const centre = centres[islandOf[node]];
    return { x: centre.x + x, y: centre.y + y, radius: disc.radius };
  });
}
