/** Positions the nodes of one cluster, independently of the other clusters. */

import Graph from "graphology";
import forceAtlas2 from "graphology-layout-forceatlas2";
import { sumBy } from "../../common/collections.js";
import {
  averagePoints,
  computeBounds,
  type Disc,
  distance,
  findCentre,
  GOLDEN_ANGLE,
  ORIGIN,
  type Point,
  polar,
} from "./geometry.js";
import type { Neighbour } from "./links.js";
import { separate } from "./separate.js";

/** A node of one cluster. Neighbours are indexes into the cluster's list of nodes, which is sorted heaviest first. */
export type ClusterNode = { radius: number; neighbours: Neighbour[] };

/**
 * A cluster with more nodes is arranged in rings, because removing overlaps would take too long. Only the VOSviewer
 * export and a build with `layout`, which position the whole network, have clusters this large.
 */
const MAX_NODES_WITHOUT_RINGS = 1000;
const ITERATIONS = 150;
/** How much the ForceAtlas2 positions are evened out: 0 keeps the dense core, and 1 gives a disc of uniform density. */
const EVENNESS = 0.6;

const spiralPoint = (rank: number): Point => polar(Math.sqrt(rank + 0.5), rank * GOLDEN_ANGLE);

/**
 * Runs ForceAtlas2 (Jacomy et al. 2014, doi:10.1371/journal.pone.0098679) from fixed starting points on a spiral, so
 * that the result is repeatable.
 */
function simulate(members: ClusterNode[]): Point[] {
  const graph = new Graph({ type: "undirected" });
  for (const rank of members.keys()) graph.addNode(rank, spiralPoint(rank));
  for (const [rank, { neighbours }] of members.entries()) {
    for (const { node, score } of neighbours) {
      if (node < members.length) graph.mergeEdge(rank, node, { weight: score / neighbours[0].score });
    }
  }
  const settings = { strongGravityMode: true, gravity: 0.1, scalingRatio: 10, slowDown: 3 };
  const placed = forceAtlas2(graph, { iterations: ITERATIONS, settings });
  return members.map((_, rank) => placed[rank]);
}

/**
 * Spreads the points more evenly over roughly the unit disc. Each keeps its direction from the centre and its rank by
 * distance.
 */
function evenOut(points: Point[]): Point[] {
  const centre = averagePoints(points);
  const lengths = points.map((point) => distance(point, centre));
  const outwards = [...points.keys()].sort((a, b) => lengths[a] - lengths[b]);
  const rim = lengths[outwards[Math.floor(points.length * 0.9)]] || 1;
  const even = new Array<Point>(points.length);
  for (const [rank, at] of outwards.entries()) {
    const own = Math.min(lengths[at] / rim, 1.3);
    const length = EVENNESS * Math.sqrt((rank + 0.5) / points.length) + (1 - EVENNESS) * own;
    even[at] = polar(length, Math.atan2(points[at].y - centre.y, points[at].x - centre.x));
  }
  return even;
}

/**
 * Moves the points onto evenly spaced rings, keeping their order by distance and by angle, so that no overlaps are left
 * to remove.
 */
function arrangeInRings(points: Point[]): Point[] {
  const lengths = points.map((point) => distance(point, ORIGIN));
  const angles = points.map(({ x, y }) => Math.atan2(y, x));
  const outwards = [...points.keys()].sort((a, b) => lengths[a] - lengths[b]);
  const rings = Math.round(Math.sqrt(points.length / Math.PI));
  const within = (ring: number): number => Math.round(points.length * (ring / rings) ** 2);
  const even = new Array<Point>(points.length);
  for (let ring = 0; ring < rings; ring++) {
    const around = outwards.slice(within(ring), within(ring + 1)).sort((a, b) => angles[a] - angles[b]);
    for (const [index, at] of around.entries()) {
      even[at] = polar((ring + 0.5) / rings, Math.PI * ((2 * index + 1) / around.length - 1));
    }
  }
  return even;
}

function positionNodes(members: ClusterNode[], simulated: number): Point[] {
  if (members.length === 1) return [ORIGIN];
  const points = evenOut(simulate(members.slice(0, simulated)));
  for (let rank = points.length; rank < members.length; rank++) {
    const beside = members[rank].neighbours.find(({ node }) => node < rank)?.node ?? rank % simulated;
    const step = polar(0.2 * Math.sqrt(rank / members.length), rank * GOLDEN_ANGLE);
    points.push({ x: points[beside].x + step.x, y: points[beside].y + step.y });
  }
  return members.length > MAX_NODES_WITHOUT_RINGS ? arrangeInRings(points) : points;
}

/**
 * Lays out one cluster around the origin, with its nodes about `spacing` apart and never touching. ForceAtlas2
 * positions the first `simulated` nodes. Each remaining node goes next to its most strongly linked heavier neighbour.
 */
export function layOutCluster(
  members: ClusterNode[],
  spacing: number,
  simulated: number,
): { discs: Disc[]; radius: number } {
  const area = sumBy(members, ({ radius }) => Math.max(spacing, 2.6 * radius) ** 2);
  const scale = Math.sqrt(area / Math.PI);
  const discs = positionNodes(members, simulated).map(({ x, y }, at) => ({
    x: x * scale,
    y: y * scale,
    radius: members[at].radius,
  }));
  separate(discs);
  const centre = findCentre(computeBounds(discs));
  for (const disc of discs) {
    disc.x -= centre.x;
    disc.y -= centre.y;
  }
  return { discs, radius: discs.reduce((most, disc) => Math.max(most, distance(disc, ORIGIN) + disc.radius), 0) };
}
