import { sumBy } from "../../common/collections.js";

export type Point = { x: number; y: number };
export type Disc = Point & { radius: number };
export type Box = { left: number; top: number; right: number; bottom: number };

/** The size that a map aims to fill, in layout coordinates. One unit is about one pixel on a slide. */
export const FRAME = { width: 1200, height: 800 };

/** Multiples of this angle never coincide, so they spread points evenly around a centre. */
export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export const ORIGIN: Point = { x: 0, y: 0 };

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Rounds a coordinate to two decimals, which is finer than any screen or printer can draw. */
export const roundCoordinate = (value: number): number => Math.round(value * 100) / 100;

export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

export const polar = (length: number, angle: number): Point => ({
  x: length * Math.cos(angle),
  y: length * Math.sin(angle),
});

export const averagePoints = (points: readonly Point[]): Point => ({
  x: sumBy(points, (point) => point.x) / points.length,
  y: sumBy(points, (point) => point.y) / points.length,
});

export function rotate({ x, y }: Point, angle: number): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

export function computeBounds(discs: readonly Disc[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y, radius } of discs) {
    box.left = Math.min(box.left, x - radius);
    box.top = Math.min(box.top, y - radius);
    box.right = Math.max(box.right, x + radius);
    box.bottom = Math.max(box.bottom, y + radius);
  }
  return box;
}

export const findCentre = (box: Box): Point => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

const OUTLINE_STEPS = 72;
const SMOOTHING = [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5];

/**
 * A smooth convex outline around the discs. It takes the outermost disc in each direction, averages it with those of
 * the adjacent directions, and expands the curve until it clears every disc by `margin`.
 */
export function computeOutline(discs: readonly Disc[], margin: number): Point[] {
  const directions = Array.from({ length: OUTLINE_STEPS }, (_, step) => polar(1, (2 * Math.PI * step) / OUTLINE_STEPS));
  const reach = (disc: Disc, direction: Point): number => disc.x * direction.x + disc.y * direction.y + disc.radius;
  const outermost = directions.map((direction) =>
    discs.reduce((a, b) => (reach(b, direction) > reach(a, direction) ? b : a)),
  );
  const smooth = directions.map((_, step) =>
    averagePoints(SMOOTHING.map((by) => outermost.at((step + by) % OUTLINE_STEPS) as Disc)),
  );
  const shortfalls = directions.map(
    (direction, step) => reach(outermost[step], direction) - reach({ ...smooth[step], radius: 0 }, direction),
  );
  const growth = Math.max(...shortfalls) + margin;
  return smooth.map(({ x, y }, step) => ({ x: x + growth * directions[step].x, y: y + growth * directions[step].y }));
}
