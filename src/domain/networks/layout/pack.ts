/** Arranges the clusters of a map, each as one disc, so that together they fill the frame. */

import { sumBy } from "../../common/collections.js";
import {
  computeBounds,
  type Disc,
  distance,
  FRAME,
  findCentre,
  ORIGIN,
  type Point,
  polar,
  rotate,
} from "./geometry.js";

/**
 * The disc that a cluster needs, and the total weight of its links to each other cluster, keyed by that cluster's
 * index.
 */
export type ClusterDisc = { radius: number; linkWeights: Map<number, number> };

const ANGLES = Array.from({ length: 36 }, (_, step) => (step * Math.PI) / 18);
const DIRECTIONS = ANGLES.map((angle) => polar(1, angle));
/** Searching for the best positions takes cubic time, so clusters beyond this number go in rows below the rest. */
const MAX_FITTED = 200;
/** How much closeness to linked clusters matters, where closeness to the middle of the map counts 1. */
const LINK_PULL = 0.6;

/** A distance measure whose contours are rounded rectangles with the frame's proportions. */
const frameDistance = (a: Point, b: Point): number =>
  Math.sqrt(Math.sqrt((((a.x - b.x) * FRAME.height) / FRAME.width) ** 4 + (a.y - b.y) ** 4));

/**
 * Among the free positions that touch a disc already placed, finds the one closest to the linked clusters and to the
 * middle.
 */
function findBestSpot({ radius, linkWeights }: ClusterDisc, placed: Disc[]): Point {
  const middle = findCentre(computeBounds(placed));
  const pulls = [...linkWeights].filter(([other]) => other < placed.length);
  const total = sumBy(pulls, ([, weight]) => weight);
  let best = { spot: middle, cost: Infinity };
  for (const disc of placed) {
    const near = placed.filter(
      (other) => other !== disc && distance(disc, other) < disc.radius + other.radius + 2 * radius,
    );
    for (const direction of DIRECTIONS) {
      const spot = {
        x: disc.x + direction.x * (disc.radius + radius),
        y: disc.y + direction.y * (disc.radius + radius),
      };
      if (near.some((other) => distance(spot, other) < other.radius + radius)) continue;
      const toLinked = sumBy(pulls, ([other, weight]) => (weight / total) * distance(spot, placed[other]));
      const cost = frameDistance(spot, middle) + LINK_PULL * toLinked;
      if (cost < best.cost) best = { spot, cost };
    }
  }
  return best.spot;
}

/** Rotates the whole arrangement to the angle at which it fits the frame best. */
function rotateToFit(discs: Disc[]): Disc[] {
  const turns = ANGLES.map((angle) => discs.map((disc) => ({ ...disc, ...rotate(disc, angle) })));
  const sizes = turns
    .map(computeBounds)
    .map((box) => Math.max((box.right - box.left) / FRAME.width, (box.bottom - box.top) / FRAME.height))
    .map((size) => Math.round(size * 1000));
  return turns[sizes.indexOf(Math.min(...sizes))];
}

function arrangeInRows(clusters: ClusterDisc[], above: Disc[]): Disc[] {
  const { left, right, bottom } = computeBounds(above);
  const width = Math.max(right - left, Math.sqrt(sumBy(clusters, ({ radius }) => 4 * radius ** 2)));
  let [x, top, nextTop] = [left, bottom, bottom];
  return clusters.map(({ radius }) => {
    if (x + 2 * radius > left + width) [x, top] = [left, nextTop];
    x += 2 * radius;
    nextTop = Math.max(nextTop, top + 2 * radius);
    return { x: x - radius, y: top + radius, radius };
  });
}

/** Positions the discs one by one, in the given order, so that none overlap and linked clusters are close together. */
export function packDiscs(clusters: ClusterDisc[]): Disc[] {
  let placed: Disc[] = [];
  for (const cluster of clusters.slice(0, MAX_FITTED)) {
    placed.push({ ...(placed.length > 0 ? findBestSpot(cluster, placed) : ORIGIN), radius: cluster.radius });
    // The five largest clusters determine the overall shape, so rotate now and let the rest fill in around them.
    if (placed.length === Math.min(clusters.length, 5)) placed = rotateToFit(placed);
  }
  return [...placed, ...arrangeInRows(clusters.slice(MAX_FITTED), placed)];
}
