/** Moves the nodes of a map apart, so that each has room for its label and no two labels overlap. */

import { sumBy } from "../../../domain/common/collections.js";
import { clamp, type Point } from "../../../domain/networks/layout/geometry.js";
import { WIDTH } from "./chart.js";

/** A node with its label, by its centre. */
export type Block = Point & { width: number; height: number };

/** The share of the figure that the blocks fill. */
const DENSITY = 0.56;
const LEAST_HEIGHT = 200;
const ROUNDS = 120;
/** Free places are sought on a grid with this step, in pixels. */
const STEP = 4;

const measureOverlap = (a: Block, b: Block): Point => ({
  x: (a.width + b.width) / 2 - Math.abs(a.x - b.x),
  y: (a.height + b.height) / 2 - Math.abs(a.y - b.y),
});

const isClear = (block: Block, others: readonly Block[]): boolean =>
  others.every((other) => {
    const { x, y } = measureOverlap(block, other);
    return x <= 0 || y <= 0;
  });

/** Pushes each two blocks that overlap apart, along the axis on which that is the shorter way. */
function pushApart(blocks: readonly Block[], height: number): void {
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, one] of blocks.entries()) {
      for (const other of blocks.slice(0, at)) {
        const overlap = measureOverlap(one, other);
        if (overlap.x <= 0 || overlap.y <= 0) continue;
        const axis = overlap.x < overlap.y ? "x" : "y";
        const push = (Math.sign(one[axis] - other[axis]) || 1) * (overlap[axis] / 2 + 0.5);
        one[axis] += push;
        other[axis] -= push;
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
