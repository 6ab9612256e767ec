// Moves the nodes of a map apart, so that each has room for its label and no two labels overlap.

import { sumBy } from "../../../domain/common/collections.js";
import { clamp, type Point } from "../../../domain/networks/layout/geometry.js";
import { WIDTH } from "./chart.js";

/** A node with its label, by its centre. */
export type NodeBox = Point & { width: number; height: number };

/** The share of the figure that the boxes fill. */
const DENSITY = 0.5;
const LEAST_HEIGHT = 300;
const ROUNDS = 150;
/** How much larger than a box the ellipse is that stands for it. */
const CLEARANCE = 1.2;
/** Free places are sought on a grid with this step, in pixels. */
const STEP = 4;

const isClear = ({ x, y, width, height }: NodeBox, others: readonly NodeBox[]): boolean =>
  others.every(
    (other) => 2 * Math.abs(x - other.x) >= width + other.width || 2 * Math.abs(y - other.y) >= height + other.height,
  );

/** Pushes each two boxes that are too near apart, along the line between their centres. */
function pushApart(boxes: readonly NodeBox[], height: number): void {
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, one] of boxes.entries()) {
      for (const other of boxes.slice(0, at)) {
        const [across, down] = [one.x - other.x, one.y - other.y];
        const [x, y] = [(2 * across) / (one.width + other.width), (2 * down) / (one.height + other.height)];
        // Rounded shapes slide past each other where rectangles would jam, so the corners count only in the last
        // rounds.
        const nearness =
          round < 0.7 * ROUNDS ? Math.sqrt(x * x + y * y) / CLEARANCE : Math.max(Math.abs(x), Math.abs(y)) / 1.02;
        if (nearness === 0 || nearness >= 1) continue;
        const push = (1 - nearness) / nearness / 3;
        Object.assign(one, { x: one.x + across * push, y: one.y + down * push });
        Object.assign(other, { x: other.x - across * push, y: other.y - down * push });
      }
    }
    for (const box of boxes) {
      box.x = clamp(box.x, box.width / 2, WIDTH - box.width / 2);
      box.y = clamp(box.y, box.height / 2, height - box.height / 2);
    }
  }
}

/** The nearest place that overlaps none of `placed`. There always is one, because it may lie below them all. */
function findFreePlace(box: NodeBox, placed: readonly NodeBox[]): NodeBox {
  if (isClear(box, placed)) return box;
  let [best, nearest] = [box, Infinity];
  for (let y = box.height / 2; y < box.y + nearest; y += STEP) {
    for (let x = box.width / 2; x <= WIDTH - box.width / 2; x += STEP) {
      const distance = Math.sqrt((x - box.x) ** 2 + (y - box.y) ** 2);
      if (distance < nearest && isClear({ ...box, x, y }, placed)) [best, nearest] = [{ ...box, x, y }, distance];
    }
  }
  return best;
}

/** Takes boxes whose positions run from 0 to 1, the most important first, and places them in pixels. */
export function spaceOut(wanted: readonly NodeBox[]): NodeBox[] {
  const height = Math.max(sumBy(wanted, (box) => box.width * box.height) / DENSITY / WIDTH, LEAST_HEIGHT);
  const boxes = wanted.map((box) => ({
    ...box,
    x: box.width / 2 + box.x * (WIDTH - box.width),
    y: box.height / 2 + box.y * (height - box.height),
  }));
  pushApart(boxes, height);
  const placed: NodeBox[] = [];
  for (const box of boxes) placed.push(findFreePlace(box, placed));
  return placed;
}
