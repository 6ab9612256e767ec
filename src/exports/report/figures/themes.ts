/** The thematic map, and the evolution of themes. */

import { dot, link, rect, text } from "@observablehq/plot";
import type { AnalysisResult } from "../../../domain/analyses/analysis.js";
import type { EvolutionRow, Period } from "../../../domain/analyses/evolution.js";
import type { ThemeRow } from "../../../domain/analyses/themes.js";
import { sumBy } from "../../../domain/common/collections.js";
import { formatCount } from "../../../domain/common/text.js";
import { BACKGROUND, FAINT_INK, GREY, mix } from "../../map/palette.js";
import { BLUE, type Figure, fitText, WIDTH } from "./chart.js";
import { drawLabels, PIXELS, placeLabels, surround } from "./pixels.js";

const MOST_THEMES = 12;
const FRAME = { left: 24, right: WIDTH - 4, top: 4, bottom: 376 };
const LARGEST_RADIUS = 26;

/** Where each value lies between 0 and 1 by its rank. Each side of the median has its half, and equal values share a place. */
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
    x: left + 10 + across[at] * (right - left - 20),
    y: bottom - 24 - up[at] * (bottom - top - 48),
    radius: LARGEST_RADIUS * Math.sqrt(papers / rows[0].papers),
    texts: [fitText(name, 150, 3), fitText(name, 100, 4), fitText(name, 100, 2), fitText(name, 60, 1)],
  }));
  const corners = ["Niche", "Motor", "Emerging or declining", "Basic"].map((name, at) => {
    const { right: half } = surround({ x: 0, y: 0, text: name });
    return { text: name, x: at % 2 === 0 ? left + half + 3 : right - half - 3, y: at < 2 ? top + 11 : bottom - 11 };
  });
  const dashes = { stroke: GREY, strokeDasharray: "4 3" };
  const marks = [
    rect([FRAME], { x1: "left", x2: "right", y1: "top", y2: "bottom", stroke: GREY }),
    link([FRAME], { x1: middle.x, x2: middle.x, y1: "top", y2: "bottom", ...dashes }),
    link([FRAME], { x1: "left", x2: "right", y1: middle.y, y2: middle.y, ...dashes }),
    text(corners, { x: "x", y: "y", text: "text", fill: FAINT_INK, fontStyle: "italic" }),
    text(["Centrality (rank)"], { x: middle.x, y: bottom + 13 }),
    text(["Density (rank)"], { x: 11, y: middle.y, rotate: -90 }),
    dot(discs, { x: "x", y: "y", r: "radius", fill: BLUE, fillOpacity: 0.4, stroke: BLUE, strokeWidth: 0.8 }),
    drawLabels(placeLabels(discs, FRAME, Infinity, corners.map(surround))),
  ];
  const part = rows.length < all.length ? `The ${rows.length} largest of ${all.length} themes` : "The themes";
  const caption = `${part}, each named by its most frequent keyword. A circle's area stands for its papers; the largest has ${formatCount(rows[0].papers, "paper")}.`;
  return [{ caption, chart: { ...PIXELS, height: bottom + 26, marks } }];
}

const MOST_THEMES_IN_PERIOD = 8;
const MOST_PERIODS = 4;
const HEADER = 40;
/** The width of a band whose inclusion index is 1. */
const WIDEST_BAND = 16;
const BOX_GAP = 8;

export function drawEvolution(links: EvolutionRow[], { summary }: AnalysisResult): Figure[] {
  const periods = (summary.periods as Period[]).slice(0, MOST_PERIODS);
  const boxWidth = periods.length === 2 ? 130 : periods.length === 3 ? 100 : 78;
  const step = (WIDTH - 4 - boxWidth) / (periods.length - 1);
  const columns = periods.map(({ themes }) =>
    themes.slice(0, MOST_THEMES_IN_PERIOD).map(({ name }) => ({ name, text: fitText(name, boxWidth - 4, 3) })),
  );
  const boxHeight = Math.max(...columns.flat().map((theme) => 2 * surround({ ...theme, x: 0, y: 0 }).bottom)) + 8;
  const most = Math.max(...columns.map(({ length }) => length));
  const boxes = columns.flatMap((column, at) =>
    column.map((theme, row) => ({
      ...theme,
      period: periods[at].label,
      x: 2 + boxWidth / 2 + at * step,
      y: HEADER + (row + 0.5 + (most - column.length) / 2) * (boxHeight + BOX_GAP),
    })),
  );
  const findBox = (period: string, name: string) => boxes.find((box) => box.period === period && box.name === name);
  const bands = links
    .toSorted((a, b) => a.inclusion - b.inclusion)
    .flatMap(({ from, to, from_period, to_period, inclusion }) => {
      const [start, end] = [findBox(from_period, from), findBox(to_period, to)];
      if (!start || !end) return [];
      const ends = [
        { x: start.x + boxWidth / 2, y: start.y },
        { x: end.x - boxWidth / 2, y: end.y },
      ];
      return link([ends], {
        x1: ([a]) => a.x,
        y1: ([a]) => a.y,
        x2: ([, b]) => b.x,
        y2: ([, b]) => b.y,
        curve: "bump-x",
        stroke: BLUE,
        strokeOpacity: 0.4,
        strokeWidth: inclusion * WIDEST_BAND,
      });
    });
  const headings = periods.map(({ label, papers }, at) => ({
    x: 2 + boxWidth / 2 + at * step,
    label,
    papers: formatCount(papers, "paper"),
  }));
  const marks = [
    bands,
    rect(boxes, {
      x1: ({ x }) => x - boxWidth / 2,
      x2: ({ x }) => x + boxWidth / 2,
      y1: ({ y }) => y - boxHeight / 2,
      y2: ({ y }) => y + boxHeight / 2,
      fill: mix(BLUE, BACKGROUND, 0.9),
      stroke: BLUE,
      strokeWidth: 0.8,
    }),
    text(boxes, { x: "x", y: "y", text: "text" }),
    text(headings, { x: "x", y: 12, text: "label", fontWeight: "bold" }),
    text(headings, { x: "x", y: 28, text: "papers", fill: FAINT_INK }),
  ];
  const isCut = sumBy(summary.periods as Period[], ({ themes }) => themes.length) > boxes.length;
  const part = isCut
    ? ` At most ${MOST_PERIODS} periods are drawn, each with its ${MOST_THEMES_IN_PERIOD} largest themes.`
    : "";
  const caption = `Each period's themes, the largest first, joined by bands as wide as their inclusion index.${part}`;
  return [{ caption, chart: { ...PIXELS, height: HEADER + most * (boxHeight + BOX_GAP), marks } }];
}
