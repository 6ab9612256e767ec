// For figures that are laid out in pixels: scales that change nothing, and labels placed so that none overlap.

import { type Markish, text } from "@observablehq/plot";
import type { Box, Disc, Point } from "../../../domain/networks/layout/geometry.js";
import { isWithin, overlaps } from "../../map/boxes.js";
import { BACKGROUND } from "../../map/palette.js";
import { type Chart, countLines, LINE_HEIGHT, measure } from "./chart.js";

export const PIXELS: Pick<Chart, "margin" | "x" | "y" | "r" | "color"> = {
  margin: 0,
  x: { type: "identity", axis: null },
  y: { type: "identity", axis: null },
  r: { type: "identity" },
  color: { type: "identity" },
};

export type PlacedLabel = Point & { text: string };

const DIRECTIONS = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [0.7, 0.7],
  [-0.7, 0.7],
  [0.7, -0.7],
  [-0.7, -0.7],
];

const measureGap = (box: Box, { x, y, radius }: Disc): number =>
  Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom)) - radius;

export function getLabelBox({ x, y, text }: PlacedLabel): Box {
  const [halfWidth, halfHeight] = [measure(text) / 2 + 2, (countLines(text) * LINE_HEIGHT) / 2 + 0.5];
  return { left: x - halfWidth, right: x + halfWidth, top: y - halfHeight, bottom: y + halfHeight };
}

/**
 * Puts a label beside each disc in turn, where it covers least of the other discs. `texts` are its forms, the best
 * first. A label that fits nowhere is left out.
 */
export function placeLabels(discs: readonly (Disc & { texts: string[] })[], bounds: Box, taken: Box[]): PlacedLabel[] {
  const isFree = (box: Box): boolean => isWithin(box, bounds) && !taken.some((other) => overlaps(box, other));
  return discs.flatMap((disc) => {
    const candidates = disc.texts.flatMap((text, form) => {
      const { right: halfWidth, bottom: halfHeight } = getLabelBox({ x: 0, y: 0, text });
      return DIRECTIONS.map(([across, down], rank) => {
        const x = disc.x + across * disc.radius + Math.sign(across) * halfWidth;
        const label = { text, x, y: disc.y + down * disc.radius + Math.sign(down) * halfHeight };
        const box = getLabelBox(label);
        const covered = discs.reduce(
          (sum, other) => sum + (other === disc ? 0 : Math.max(-measureGap(box, other), 0)),
          0,
        );
        return { label, box, cost: covered + 1.5 * form + 0.2 * rank };
      });
    });
    const [best] = candidates.filter(({ box }) => isFree(box)).sort((a, b) => a.cost - b.cost);
    if (best) taken.push(best.box);
    return best?.label ?? [];
  });
}

/** The white halo is a separate text, because office programs ignore `paint-order`. */
export const drawLabels = (labels: readonly PlacedLabel[]): Markish => [
  text(labels, {
    x: "x",
    y: "y",
    text: "text",
    fill: BACKGROUND,
    stroke: BACKGROUND,
    strokeOpacity: 0.85,
    strokeWidth: 2.5,
    ariaHidden: "true",
  }),
  text(labels, { x: "x", y: "y", text: "text" }),
];
