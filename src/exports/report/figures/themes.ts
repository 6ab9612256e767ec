// The thematic map: centrality across and density up, divided at the medians.

import { dot, link, rect, text } from "@observablehq/plot";
import type { ThemeRow } from "../../../domain/analyses/themes.js";
import { sumBy } from "../../../domain/common/collections.js";
import { capitalise, formatCount } from "../../../domain/common/text.js";
import { FAINT_INK, GREY } from "../../map/palette.js";
import { BLUE, DASHES, type Figure, fitText, WIDTH } from "./chart.js";
import { drawLabels, getLabelBox, PIXELS, placeLabels } from "./pixels.js";

const MOST_THEMES = 12;
const FRAME = { left: 24, right: WIDTH - 4, top: 4, bottom: 376 };
const LARGEST_RADIUS = 26;
/** The widths and numbers of lines to try for a label, the best first. */
const LABEL_SHAPES = [
  [150, 3],
  [100, 4],
  [70, 4],
  [100, 1],
];

/**
 * Where each value lies between 0 and 1 by its rank. Each side of the median has its half, and equal values share a
 * place.
 */
function placeByRank(values: readonly number[], isHigh: readonly boolean[]): number[] {
  return values.map((value, at) => {
    const side = values.filter((_, other) => isHigh[other] === isHigh[at]);
    const rank = sumBy(side, (other) => (other < value ? 1 : other === value ? 0.5 : 0));
    return (Number(isHigh[at]) + rank / side.length) / 2;
  });
}

export function drawThemes(all: ThemeRow[]): Figure[] {
  const rows = all.slice(0, MOST_THEMES);
  const across = placeByRank(
    rows.map(({ centrality }) => centrality),
    rows.map(({ quadrant }) => quadrant === "motor" || quadrant === "basic"),
  );
  const up = placeByRank(
    rows.map(({ density }) => density),
    rows.map(({ quadrant }) => quadrant === "motor" || quadrant === "niche"),
  );
  const { left, right, top, bottom } = FRAME;
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const discs = rows.map(({ name, papers }, at) => ({
    x: left + 20 + across[at] * (right - left - 40),
    y: bottom - 36 - up[at] * (bottom - top - 72),
    radius: LARGEST_RADIUS * Math.sqrt(papers / rows[0].papers),
    texts: LABEL_SHAPES.map(([width, lines]) => fitText(capitalise(name), width, lines)),
  }));
  const corners = ["Niche", "Motor", "Emerging or declining", "Basic"].map((name, at) => {
    const { right: half } = getLabelBox({ x: 0, y: 0, text: name });
    return { text: name, x: at % 2 === 0 ? left + half + 3 : right - half - 3, y: at < 2 ? top + 11 : bottom - 11 };
  });
  // A label must not cross a median, or it would seem to belong to another quadrant.
  const medians = [
    { ...FRAME, left: middle.x, right: middle.x },
    { ...FRAME, top: middle.y, bottom: middle.y },
  ];
  const dashes = { stroke: GREY, strokeDasharray: DASHES };
  const marks = [
    rect([FRAME], { x1: "left", x2: "right", y1: "top", y2: "bottom", stroke: GREY }),
    link([FRAME], { x1: middle.x, x2: middle.x, y1: "top", y2: "bottom", ...dashes }),
    link([FRAME], { x1: "left", x2: "right", y1: middle.y, y2: middle.y, ...dashes }),
    text(corners, { x: "x", y: "y", text: "text", fill: FAINT_INK, fontStyle: "italic" }),
    text(["Centrality (rank)"], { x: middle.x, y: bottom + 13 }),
    text(["Density (rank)"], { x: 11, y: middle.y, rotate: -90 }),
    dot(discs, { x: "x", y: "y", r: "radius", fill: BLUE, fillOpacity: 0.4, stroke: BLUE, strokeWidth: 0.8 }),
    drawLabels(placeLabels(discs, FRAME, [...corners.map(getLabelBox), ...medians])),
  ];
  const part = rows.length < all.length ? `The ${rows.length} largest of ${all.length} themes` : "The themes";
  const caption = `${part}, each named by its most frequent keyword. A circle's area stands for its papers; the largest has ${formatCount(rows[0].papers, "paper")}.`;
  return [{ caption, chart: { ...PIXELS, height: bottom + 26, marks } }];
}
