/** Removes overlaps between the discs that represent nodes. */

import { groupBy } from "../../common/collections.js";
import { type Disc, distance, GOLDEN_ANGLE, polar } from "./geometry.js";

const GAP = 2;
/** Pushing discs slightly further apart than needed removes all overlaps in far fewer rounds. */
const OVERSHOOT = 1;
const ROUNDS_BEFORE_GROWING = 20;
const GROWTH = 1.03;
const ROW = 2 ** 16;
const CELLS_AROUND = [-ROW, 0, ROW].flatMap((row) => [row - 1, row, row + 1]);

/** Pushes two discs apart if they are too close, moving the smaller one further. Returns whether they moved. */
function pushApart(a: Disc, b: Disc, tieBreak: number): boolean {
  const apart = distance(a, b);
  const overlap = a.radius + b.radius + GAP - apart;
  if (overlap <= 0) return false;
  const direction = apart > 0 ? { x: (b.x - a.x) / apart, y: (b.y - a.y) / apart } : polar(1, tieBreak * GOLDEN_ANGLE);
  const push = (overlap + OVERSHOOT) / (a.radius + b.radius);
  a.x -= direction.x * push * b.radius;
  a.y -= direction.y * push * b.radius;
  b.x += direction.x * push * a.radius;
  b.y += direction.y * push * a.radius;
  return true;
}

/** One round of pushing discs apart, using a grid to compare only nearby discs. Returns whether any moved. */
function pushAllApart(discs: Disc[], cellSize: number): boolean {
  const findCell = (at: number): number =>
    Math.floor(discs[at].y / cellSize) * ROW + Math.floor(discs[at].x / cellSize);
  const cells = groupBy(discs.keys(), findCell);
  let moved = false;
  for (const [cell, inside] of cells) {
    for (const offset of CELLS_AROUND) {
      for (const other of cells.get(cell + offset) ?? []) {
        for (const one of inside) if (one < other && pushApart(discs[one], discs[other], other)) moved = true;
      }
    }
  }
  return moved;
}

/**
 * Moves discs, which must lie around the origin, until none touches another. If that takes many rounds, the whole
 * arrangement is gradually enlarged.
 */
export function separate(discs: Disc[]): void {
  const cellSize = 2 * discs.reduce((most, disc) => Math.max(most, disc.radius), 0) + GAP;
  for (let round = 1; pushAllApart(discs, cellSize); round++) {
    if (round < ROUNDS_BEFORE_GROWING) continue;
    for (const disc of discs) {
      disc.x *= GROWTH;
      disc.y *= GROWTH;
    }
  }
}
