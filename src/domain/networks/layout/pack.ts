import { sumOf } from "../../common/collections.js";
import { boundsOf, centreOf, type Disc, distance, FRAME, ORIGIN, type Point, polar, rotated } from "./geometry.js";

/** A cluster as a whole: the room it needs, and the weight of its links to other clusters, by position. */
export type ClusterDisc = { radius: number; ties: Map<number, number> };

const DIRECTIONS = Array.from({ length: 36 }, (_, step) => (step * Math.PI) / 18);
const WAYS = DIRECTIONS.map((angle) => polar(1, angle));
/** Searching for the best spot takes cubic time. Islands past these go in rows below the rest. */
const MOST_FITTED = 200;
/** The pull of an island's ties, against a pull of 1 towards the middle. */
const TIE_PULL = 0.6;

/** Distance by which the frame's outline, with rounded corners, is equally far from its middle everywhere. */
const frameDistance = (a: Point, b: Point): number =>
  Math.sqrt(Math.sqrt((((a.x - b.x) * FRAME.height) / FRAME.width) ** 4 + (a.y - b.y) ** 4));

/** The free spot, touching a placed island, that is closest to the island's ties and to the middle. */
function bestSpot({ radius, ties }: ClusterDisc, placed: Disc[]): Point {
  const middle = centreOf(boundsOf(placed));
  const pulls = [...ties].filter(([other]) => other < placed.length);
  const total = sumOf(pulls, ([, weight]) => weight);
  let best = { spot: middle, cost: Infinity };
  for (const disc of placed) {
    const near = placed.filter(
      (other) => other !== disc && distance(disc, other) < disc.radius + other.radius + 2 * radius,
    );
    for (const way of WAYS) {
      const spot = { x: disc.x + way.x * (disc.radius + radius), y: disc.y + way.y * (disc.radius + radius) };
      if (near.some((other) => distance(spot, other) < other.radius + radius)) continue;
      const toTies = sumOf(pulls, ([other, weight]) => (weight / total) * distance(spot, placed[other]));
      const cost = frameDistance(spot, middle) + TIE_PULL * toTies;
      if (cost < best.cost) best = { spot, cost };
    }
  }
  return best.spot;
}

/** The same arrangement, turned so that it fills the frame best. */
function turnedToFit(discs: Disc[]): Disc[] {
  const turns = DIRECTIONS.map((angle) => discs.map((disc) => ({ ...disc, ...rotated(disc, angle) })));
  const sizes = turns
    .map(boundsOf)
    .map((box) => Math.max((box.right - box.left) / FRAME.width, (box.bottom - box.top) / FRAME.height))
    .map((size) => Math.round(size * 1000));
  return turns[sizes.indexOf(Math.min(...sizes))];
}

function inRows(islands: ClusterDisc[], above: Disc[]): Disc[] {
  const { left, right, bottom } = boundsOf(above);
  const width = Math.max(right - left, Math.sqrt(sumOf(islands, ({ radius }) => 4 * radius ** 2)));
  let [x, top, nextTop] = [left, bottom, bottom];
  return islands.map(({ radius }) => {
    if (x + 2 * radius > left + width) [x, top] = [left, nextTop];
    x += 2 * radius;
    nextTop = Math.max(nextTop, top + 2 * radius);
    return { x: x - radius, y: top + radius, radius };
  });
}

/** Places islands one by one, in the order given, so that none overlaps another and tied ones are neighbours. */
export function packDiscs(islands: ClusterDisc[]): Disc[] {
  let placed: Disc[] = [];
  for (const island of islands.slice(0, MOST_FITTED)) {
    placed.push({ ...(placed.length > 0 ? bestSpot(island, placed) : ORIGIN), radius: island.radius });
    // The largest islands settle the outline; the rest then fill the frame around them.
    if (placed.length === Math.min(islands.length, 5)) placed = turnedToFit(placed);
  }
  return [...placed, ...inRows(islands.slice(MOST_FITTED), placed)];
}
