// Plot's own legends are HTML, which an SVG file cannot hold.

import { formatCount } from "../../../domain/common/text.js";
import { element, group, text } from "../../common/svg.js";
import { DASHES, FONT_SIZE, fitText, measure, WIDTH } from "./chart.js";

/** A dot has a `radius`, and a line a `thickness`. Any other entry is a square. */
export type LegendEntry = { label: string; colour: string; radius?: number; thickness?: number; isDashed?: boolean };

const MARGIN = 8;
const GAP = 14;
const ROW_HEIGHT = 18;

function drawSymbol({ colour, radius, thickness, isDashed }: LegendEntry, x: number, y: number, width: number): string {
  if (radius) return element("circle", { cx: x + radius, cy: y, r: radius, fill: colour });
  if (!thickness) return element("rect", { x, y: y - width / 2, width, height: width, fill: colour });
  const dashes: Record<string, string> = isDashed ? { "stroke-dasharray": DASHES } : {};
  return element("path", { d: `M${x.toFixed(1)} ${y}h${width}`, stroke: colour, "stroke-width": thickness, ...dashes });
}

/** Draws the entries from left to right, on as many lines as they need, starting at `top`. */
export function drawLegend(entries: readonly LegendEntry[], top = 2): { extras: string[]; height: number } {
  let [x, y] = [MARGIN, top + ROW_HEIGHT / 2];
  const parts = entries.flatMap((entry) => {
    const symbolWidth = entry.radius ? 2 * entry.radius : entry.thickness ? 18 : 10;
    const label = fitText(entry.label, WIDTH - 2 * MARGIN - symbolWidth - 5, 1);
    const width = symbolWidth + 5 + measure(label);
    if (x > MARGIN && x + width > WIDTH - MARGIN) [x, y] = [MARGIN, y + ROW_HEIGHT];
    const drawn = [
      drawSymbol(entry, x, y, symbolWidth),
      text(label, { x: x + symbolWidth + 5, y: y + FONT_SIZE * 0.35 }),
    ];
    x += width + GAP;
    return drawn;
  });
  if (parts.length === 0) return { extras: [], height: MARGIN };
  return {
    extras: [group({ "text-anchor": "start" }, parts)],
    height: y + ROW_HEIGHT / 2 + MARGIN - top,
  };
}

/** Scales dots so that their area stands for a count, and gives the legend's entries for the least and the greatest. */
export function createDotScale(counts: readonly number[], largestRadius: number, noun: string, colour: string) {
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  const getRadius = (count: number): number => Math.max(largestRadius * Math.sqrt(count / Math.max(most, 1)), 2);
  const entries = [...new Set([least, most])].map(
    (count): LegendEntry => ({
      label: formatCount(count, noun),
      colour,
      radius: getRadius(count),
    }),
  );
  return { getRadius, entries };
}
