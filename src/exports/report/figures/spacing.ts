/** Moves the nodes of a map apart, so that each has room for its label and no two labels overlap. */

import { sumBy } from "../../../domain/common/collections.js";
import { clamp, type Point } from "../../../domain/networks/layout/geometry.js";
import { WIDTH } from "./chart.js";

/** A node with its label, by its centre. */
export type Block = Point & { width: number; height: number };

/** The share of the figure that the blocks fill. */
const DENSITY = 0.5;
const LEAST_HEIGHT = 300;
const ROUNDS = 150;
/** How much larger than a block the ellipse is that stands for it. */
const CLEARANCE = 1.2;
/** Free places are sought on a grid with this step, in pixels. */
const STEP = 4;

const isClear = ({ x, y, width, height }: Block, others: readonly Block[]): boolean =>
  others.every(
    (other) => 2 * Math.abs(x - other.x) >= width + other.width || 2 * Math.abs(y - other.y) >= height + other.height,
  );

/** Pushes each two blocks that are too near apart, along the line between their centres. */
function pushApart(blocks: readonly Block[], height: number): void {
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, one] of blocks.entries()) {
      for (const other of blocks.slice(0, at)) {
        const [across, down] = [one.x - other.x, one.y - other.y];
        const [x, y] = [(2 * across) / (one.width + other.width), (2 * down) / (one.height + other.height)];
        // Rounded shapes slide past each other where rectangles would jam, so the corners count only in the last rounds.
        const nearness =
          round < 0.7 * ROUNDS ? Math.sqrt(x * x + y * y) / CLEARANCE : Math.max(Math.abs(x), Math.abs(y)) / 1.02;
        if (nearness === 0 || nearness >= 1) continue;
        const push = (1 - nearness) / nearness / 3;
        Object.assign(one, { x: one.x + across * push, y: one.y + down * push });
        Object.assign(other, { x: other.x - across * push, y: other.y - down * push });
      }
    }
    for (const block of blocks) {
      block.x = clamp(block.x, block.width / 2, WIDTH - block.width / 2);
      block.y = clamp(block.y, block.height / 2, height - block.height / 2);
    }
  }
}

/** The nearest place that overlaps none of `placed`. There always is one, because it may lie below them all. */
function findFreePlace(block: Block, placed: readonly Block[]): Block {
  if (isClear(block, placed)) return block;
  let [best, nearest] = [block, Infinity];
  for (let y = block.height / 2; y < block.y + nearest; y += STEP) {
    for (let x = block.width / 2; x <= WIDTH - block.width / 2; x += STEP) {
      const distance = Math.sqrt((x - block.x) ** 2 + (y - block.y) ** 2);
      if (distance < nearest && isClear({ ...block, x, y }, placed)) [best, nearest] = [{ ...block, x, y }, distance];
    }
  }
  return best;
}

/** Takes blocks whose positions run from 0 to 1, the most important first, and places them in pixels. */
export function spaceOut(wanted: readonly Block[]): Block[] {
  const height = Math.max(sumBy(wanted, (block) => block.width * block.height) / DENSITY / WIDTH, LEAST_HEIGHT);
  const blocks = wanted.map((block) => ({
    ...block,
    x: block.width / 2 + block.x * (WIDTH - block.width),
    y: block.height / 2 + block.y * (height - block.height),
  }));
  pushApart(blocks, height);
  const placed: Block[] = [];
  for (const block of blocks) placed.push(findFreePlace(block, placed));
  return placed;
}
