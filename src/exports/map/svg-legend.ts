import { distinctBy } from "../../domain/common/collections.js";
import { formatCount, formatNumber, formatWeight } from "../../domain/common/text.js";
import { element, text } from "../common/svg.js";
import { textWidth } from "../common/text-width.js";
import type { Drawing } from "./drawing.js";
import { fitName } from "./fit.js";
import { FAINT_INK, GREY } from "./palette.js";

type Legend = { parts: string[]; height: number };

const SIZE = 11;
const ROW = 17;
const COLUMNS = 2;

/** Draws the legend of clusters in columns. Each size counts the whole network, not only the nodes shown. */
export function drawClusterLegend({ clusters, clusterCount }: Drawing, width: number): Legend {
  const entries = clusters.map(({ cluster, label, size, colour }) => ({
    colour,
    label: `${cluster} · ${label}`,
    count: ` (${formatNumber(size)})`,
  }));
  const others = clusterCount - clusters.length;
  if (others > 0) entries.push({ colour: GREY, label: formatCount(others, "other cluster"), count: "" });
  const measureText = (words: string): number => textWidth(words, SIZE, false);
  const rows = Math.ceil(entries.length / COLUMNS);
  const parts = entries.flatMap(({ colour, label, count }, index) => {
    const [x, y] = [(Math.floor(index / rows) * width) / COLUMNS, (index % rows) * ROW];
    const maxWidth = width / COLUMNS - 24 - measureText(count);
    return [
      element("circle", { cx: x + 5, cy: y + 8, r: 5, fill: colour }),
      text(fitName(label, maxWidth, measureText) + count, { x: x + 15, y: y + 12, "font-size": SIZE }),
    ];
  });
  return { parts, height: rows * ROW };
}

/**
 * Draws the legend of node sizes from the largest, a medium and the smallest node. Its right edge is at x = 0, and its
 * middle at y = 0.
 */
export function drawSizeLegend({ nodes, wording }: Drawing, scale: number): string[] {
  const medium = nodes.find((node) => node.radius <= 0.6 * nodes[0].radius) ?? nodes[0];
  const samples = distinctBy([nodes[0], medium, nodes[nodes.length - 1]], (node) => node.weight);
  const style = { y: 4, "font-size": SIZE, "text-anchor": "end", fill: FAINT_INK };
  const parts: string[] = [];
  let x = 0;
  for (const { weight, radius } of samples) {
    const weightText = formatWeight(weight);
    const r = radius * scale;
    parts.push(text(weightText, { x, ...style }));
    x -= textWidth(weightText, SIZE, false) + 5 + r;
    parts.push(element("circle", { cx: x, cy: 0, r, fill: "none", stroke: FAINT_INK }));
    x -= r + 14;
  }
  return [...parts, text(wording.weight, { x, ...style })];
}
