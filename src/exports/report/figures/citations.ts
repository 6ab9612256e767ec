// The historiograph, the main path and the key routes: papers down an axis of years, with an arrow for each citation.

import { arrow, dot, rect, text } from "@observablehq/plot";
import type { AnalysisResult } from "../../../domain/analyses/analysis.js";
import type { HistoriographRow } from "../../../domain/analyses/historiograph.js";
import type { LabelledWork } from "../../../domain/analyses/labels.js";
import type { PathRow } from "../../../domain/analyses/main-path.js";
import { FAINT_INK, INK } from "../../map/palette.js";
import { BAND, BLUE, type Chart, type Figure, fitText, measure, VERMILION, WIDTH } from "./chart.js";
import { createDotScale, drawLegend, type LegendEntry } from "./legend.js";
import { PIXELS } from "./pixels.js";

type Node = LabelledWork & { radius: number; colour: string; text: string };
/** `from` is the row of the cited paper, and `to` that of the citing one. */
type Arrow = { from: number; to: number; thickness: number; colour: string };

const YEAR_WIDTH = 42;
/** A figure with more rows would not fit on a page. */
const MOST_ROWS = 55;

/** Each run of rows with the same year. */
function listYearBands(nodes: readonly Node[]): { year: number | null; from: number; to: number }[] {
  const starts = [...nodes.keys()].filter((row) => row === 0 || nodes[row].year !== nodes[row - 1].year);
  return starts.map((from, at) => ({ year: nodes[from].year, from, to: starts[at + 1] ?? nodes.length }));
}

/** Every paper has a row to itself, so no labels overlap. The arrows bow to the left of the dots at `x`. */
function drawRows(
  nodes: readonly Node[],
  arrows: readonly Arrow[],
  entries: LegendEntry[],
  x: number,
  rowHeight: number,
): Chart {
  const legend = drawLegend(entries);
  const getY = (row: number): number => legend.height + (row + 0.5) * rowHeight;
  const bands = listYearBands(nodes);
  const longest = Math.max(1, ...arrows.map(({ from, to }) => Math.abs(to - from))) * rowHeight;
  // A circular arc that leaves its chord at an angle bulges by half the chord × tan(angle ÷ 2).
  const bend = Math.min((360 / Math.PI) * Math.atan((2 * (x - YEAR_WIDTH - 4)) / longest), 75);
  const drawArrow = ({ from, to, thickness, colour }: Arrow) =>
    arrow([0], {
      x1: () => x,
      x2: () => x,
      y1: () => getY(from),
      y2: () => getY(to),
      bend: Math.abs(to - from) === 1 ? 0 : to > from ? -bend : bend,
      insetStart: nodes[from].radius,
      insetEnd: nodes[to].radius + thickness / 2 + 1,
      stroke: colour,
      strokeWidth: thickness,
      headLength: (1.5 * (3.5 + thickness)) / thickness,
      headAngle: 50,
    });
  return {
    ...PIXELS,
    height: legend.height + nodes.length * rowHeight + 4,
    marks: [
      rect(
        bands.filter((_, at) => at % 2 === 0),
        { x1: 0, x2: WIDTH, y1: ({ from }) => getY(from - 0.5), y2: ({ to }) => getY(to - 0.5), fill: BAND },
      ),
      text(bands, {
        x: 6,
        y: ({ from }) => getY(from),
        text: ({ year }) => String(year ?? "n.d."),
        textAnchor: "start",
        fill: FAINT_INK,
      }),
      arrows.map(drawArrow),
      dot(nodes, { x, y: (_, row) => getY(row), r: "radius", fill: "colour" }),
      text(nodes, { x: x + 12, y: (_, row) => getY(row), text: "text", textAnchor: "start" }),
    ],
    extras: legend.extras,
  };
}

/** With more arrows than this, those that a longer chain repeats are drawn pale. */
const MOST_EQUAL_ARROWS = 40;
const PALE_ARROW = "#cdd2d8";

/** Whether `citing` also reaches `target` through other papers. `cited` has the rows that each row cites. */
function isAlsoIndirect(cited: readonly number[][], citing: number, target: number): boolean {
  const reached = new Set(cited[citing].filter((row) => row !== target));
  for (const row of reached) if (row !== citing) for (const next of cited[row]) reached.add(next);
  return reached.has(target);
}

export function drawHistoriograph(rows: HistoriographRow[]): Figure[] {
  const { getRadius, entries } = createDotScale(
    rows.map(({ local }) => local),
    7,
    "local citation",
    BLUE,
  );
  const nodes = rows.map((row) => ({
    ...row,
    radius: getRadius(row.local),
    colour: BLUE,
    text: fitText(row.label, 150, 1),
  }));
  const ids = rows.map(({ id }) => id);
  const cited = rows.map(({ cites }) => cites.map((id) => ids.indexOf(id)));
  const isCrowded = cited.flat().length > MOST_EQUAL_ARROWS;
  const arrows = cited
    .flatMap((own, to) => own.map((from) => ({ from, to, isPale: isCrowded && isAlsoIndirect(cited, to, from) })))
    .sort((a, b) => Number(b.isPale) - Number(a.isPale))
    .map(({ isPale, ...ends }) => ({ ...ends, thickness: isPale ? 0.5 : 0.8, colour: isPale ? PALE_ARROW : INK }));
  const x = WIDTH - Math.max(...nodes.map((node) => measure(node.text))) - 18;
  const pale = isCrowded ? " It is pale where a longer chain of arrows joins the same two papers." : "";
  const caption = `A dot's area stands for its local citations. An arrow runs from a cited paper to one that cites it.${pale}`;
  return [{ caption, chart: drawRows(nodes, arrows, entries, x, 22) }];
}

/** The common logarithm of a weight, which may be too large for a number. */
const takeLog = (weight: number | string): number => Math.log10(Number(`0.${weight}`)) + String(weight).length;

export function drawMainPath(all: PathRow[], { parameters }: AnalysisResult): Figure[] {
  const rows = all.slice(0, MOST_ROWS);
  const isRoutes = parameters.key_routes !== undefined;
  const rowHeight = rows.length > 26 ? 17 : 32;
  const x = isRoutes ? 130 : YEAR_WIDTH + 12;
  const getColour = (isOnMain: boolean): string => (isRoutes && isOnMain ? VERMILION : BLUE);
  const nodes = rows.map((row) => {
    const label = row.title && !row.title.startsWith(row.label) ? `${row.label}: ${row.title}` : row.label;
    return {
      ...row,
      radius: 4,
      colour: getColour(row.on_main_path),
      text: fitText(label, WIDTH - x - 16, rowHeight > 20 ? 2 : 1),
    };
  });
  const ids = rows.map(({ id }) => id);
  const heaviest = Math.max(...rows.flatMap(({ weights }) => weights.map(takeLog)));
  const onMain = rows.filter((row) => row.on_main_path).map(({ id }) => id);
  const arrows = rows.flatMap(({ id, cites, weights }, to) =>
    cites.map((cited, at) => ({
      from: ids.indexOf(cited),
      to,
      thickness: 0.8 + (rowHeight > 20 ? 3.2 : 1.7) * 10 ** (takeLog(weights[at]) - heaviest),
      colour: getColour(onMain[onMain.indexOf(id) - 1] === cited),
    })),
  );
  const entries = isRoutes
    ? [
        { label: "Main path", colour: VERMILION, thickness: 2 },
        { label: "Other key routes", colour: BLUE, thickness: 2 },
      ]
    : [];
  const part = rows.length < all.length ? ` The first ${rows.length} of ${all.length} papers are drawn.` : "";
  const caption = `An arrow runs from a cited paper to one that cites it, and is thicker the more it weighs.${part}`;
  return [{ caption, chart: drawRows(nodes, arrows, entries, x, rowHeight) }];
}
