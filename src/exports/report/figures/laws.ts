// The figures of Bradford's and Lotka's laws, which have logarithmic axes.

import { dot, line, rect } from "@observablehq/plot";
import type { AnalysisResult } from "../../../domain/analyses/analysis.js";
import type { BradfordSummary } from "../../../domain/analyses/bradford.js";
import type { LotkaRow, LotkaSummary } from "../../../domain/analyses/lotka.js";
import { sumBy } from "../../../domain/common/collections.js";
import { formatCount } from "../../../domain/common/text.js";
import { BACKGROUND, INK, mix } from "../../map/palette.js";
import { AXIS_HEIGHT, createLeftAxis, drawBottomAxis, MARGIN_RIGHT } from "./axes.js";
import { BLUE, DASHES, type Figure, listTicks, VERMILION } from "./chart.js";
import { drawLegend } from "./legend.js";

const ZONE_COLOURS = [0.55, 0.75, 0.92].map((share) => mix(BLUE, BACKGROUND, share));

/** Ticks from 1 up: at 1, 2 and 5 times the powers of ten while those fit, and otherwise at the powers alone. */
function listLogTicks(highest: number): number[] {
  const powers = Array.from({ length: Math.floor(Math.log10(highest)) + 1 }, (_, power) => 10 ** power);
  return powers
    .flatMap((power) => (highest < 1000 ? [power, 2 * power, 5 * power] : power))
    .filter((tick) => tick <= highest);
}

/** The cumulative papers at each rank. Ranks that would be drawn in the same place are left out. */
function listCurvePoints({ sources_by_papers }: BradfordSummary): { rank: number; papers: number }[] {
  const counts = Object.entries(sources_by_papers)
    .reverse()
    .flatMap(([papers, sources]) => new Array<number>(sources).fill(Number(papers)));
  const points: { rank: number; papers: number }[] = [];
  let papers = 0;
  for (const [at, count] of counts.entries()) {
    papers += count;
    if (at === counts.length - 1 || at + 1 > 1.02 * (points.at(-1)?.rank ?? 0)) points.push({ rank: at + 1, papers });
  }
  return points;
}

export function drawBradford(_: unknown, result: AnalysisResult): Figure[] {
  const summary = result.summary as BradfordSummary;
  const points = listCurvePoints(summary);
  const { rank: sources, papers } = points[points.length - 1];
  let before = 0;
  const zones = summary.zones
    .filter((zone) => zone.sources > 0)
    .map(({ zone, sources: own }) => {
      const from = before === 0 ? 0.85 : before + 0.5;
      before += own;
      return {
        from,
        to: before + 0.5,
        colour: ZONE_COLOURS[zone - 1],
        label: `Zone ${zone}: ${formatCount(own, "source")}`,
      };
    });
  const legend = drawLegend(zones);
  const { marginLeft, axis } = createLeftAxis("Cumulative papers", listTicks(0, papers * 1.04, 7));
  const chart = {
    height: 280,
    marginLeft,
    marginTop: legend.height,
    marginRight: MARGIN_RIGHT,
    marginBottom: AXIS_HEIGHT,
    x: { type: "log" as const, domain: [0.85, sources + 0.5] },
    y: { domain: [0, papers * 1.04] },
    color: { type: "identity" as const },
    marks: [
      rect(zones, { x1: "from", x2: "to", y1: 0, y2: papers * 1.04, fill: "colour" }),
      axis,
      drawBottomAxis("Rank of source (logarithmic)", listLogTicks(sources)),
      line(points, { x: "rank", y: "papers", stroke: INK, strokeWidth: 1.8 }),
    ],
    extras: legend.extras,
  };
  return [{ caption: "Cumulative papers against the rank of their source, with the zones shaded.", chart }];
}

export function drawLotka(rows: LotkaRow[], result: AnalysisResult): Figure[] {
  const { exponent, constant, least_squares: leastSquares } = result.summary as LotkaSummary;
  if (exponent === null || constant === null || leastSquares === null) return [];
  const total = sumBy(rows, ({ authors }) => authors);
  const points = rows.map(({ papers, authors }) => ({ papers, percent: (100 * authors) / total }));
  const highest = rows[rows.length - 1].papers;
  const lowest = Math.min(...points.map(({ percent }) => percent)) / 3;
  /** The ends of a fitted line, cut where it leaves the chart. */
  const listEnds = (fit: { exponent: number; constant: number }): number[][] => {
    const leaves = fit.exponent > 0 ? ((100 * fit.constant) / lowest) ** (1 / fit.exponent) : Infinity;
    return [1, Math.min(highest, leaves)].map((x) => [x, 100 * fit.constant * x ** -fit.exponent]);
  };
  const legend = drawLegend([
    { label: "Observed", colour: BLUE, radius: 3.5 },
    { label: `Likelihood, b = ${exponent.toFixed(2)}`, colour: VERMILION, thickness: 1.5 },
    { label: `Least squares, b = ${leastSquares.exponent.toFixed(2)}`, colour: INK, thickness: 1.2, isDashed: true },
  ]);
  const ticks = [100, 10, 1, 0.1, 0.01, 0.001, 0.0001].filter((tick) => tick >= lowest);
  const { marginLeft, axis } = createLeftAxis("Share of authors (logarithmic)", ticks, (tick) => `${tick}%`);
  const chart = {
    height: 300,
    marginLeft,
    marginTop: legend.height,
    marginRight: MARGIN_RIGHT,
    marginBottom: AXIS_HEIGHT,
    x: { type: "log" as const, domain: [0.9, highest * 1.1] },
    y: { type: "log" as const, domain: [lowest, Math.max(120, 110 * leastSquares.constant)] },
    marks: [
      axis,
      drawBottomAxis("Papers written (logarithmic)", listLogTicks(highest * 1.1)),
      line(listEnds(leastSquares), { stroke: INK, strokeWidth: 1.2, strokeDasharray: DASHES }),
      line(listEnds({ exponent, constant }), { stroke: VERMILION, strokeWidth: 1.5 }),
      dot(points, { x: "papers", y: "percent", r: 3.5, fill: BLUE, stroke: BACKGROUND, strokeWidth: 0.5 }),
    ],
    extras: legend.extras,
  };
  return [{ caption: "The share of authors by their number of papers, with both fits.", chart }];
}
