// The figures with a bar for each year.

import { line, rectY, ruleX, ruleY, text } from "@observablehq/plot";
import type { YearRow } from "../../../domain/analyses/overview.js";
import type { SpectroscopyRow } from "../../../domain/analyses/spectroscopy.js";
import { sumBy } from "../../../domain/common/collections.js";
import { formatCount } from "../../../domain/common/text.js";
import { GREY } from "../../map/palette.js";
import { AXIS_HEIGHT, createLeftAxis, drawYearAxis, MARGIN_RIGHT } from "./axes.js";
import { BLUE, type Figure, listTicks, VERMILION, WIDTH } from "./chart.js";
import { drawLegend } from "./legend.js";

const BAR_EDGES = { x1: ({ year }: { year: number }) => year - 0.42, x2: ({ year }: { year: number }) => year + 0.42 };

export function drawPapersByYear(rows: YearRow[]): Figure[] {
  if (rows.length < 2) return [];
  const [first, last] = [rows[0].year, rows[rows.length - 1].year];
  const highest = Math.max(...rows.map(({ papers }) => papers));
  const { marginLeft, axis } = createLeftAxis("Papers", listTicks(0, highest * 1.05, 7));
  const chart = {
    height: 250,
    marginLeft,
    marginTop: 12,
    marginRight: MARGIN_RIGHT,
    marginBottom: AXIS_HEIGHT,
    x: { domain: [first - 0.6, last + 0.6] },
    y: { domain: [0, highest * 1.05] },
    marks: [
      axis,
      drawYearAxis("Year of publication", first, last, WIDTH - marginLeft - MARGIN_RIGHT),
      rectY(rows, { ...BAR_EDGES, y: "papers", fill: BLUE }),
      ruleY([0]),
    ],
  };
  return [{ caption: "Papers by year of publication.", chart }];
}

/** The oldest references, up to this share of all, are not drawn, or a few would squeeze the rest into a corner. */
const OLDEST_SHARE = 0.005;
const MOST_PEAKS = 4;
/** A peak is labelled if it has this share of the largest deviation. */
const LEAST_PEAK = 0.1;

/** The years of largest deviation, far enough apart for their labels. */
function selectPeaks(rows: readonly SpectroscopyRow[], yearsPerLabel: number): SpectroscopyRow[] {
  const peaks: SpectroscopyRow[] = [];
  const least = Math.max(LEAST_PEAK * Math.max(...rows.map(({ deviation }) => deviation)), 1);
  for (const row of rows.filter(({ deviation }) => deviation >= least).sort((a, b) => b.deviation - a.deviation)) {
    if (peaks.length < MOST_PEAKS && peaks.every(({ year }) => Math.abs(year - row.year) >= yearsPerLabel))
      peaks.push(row);
  }
  return peaks;
}

export function drawSpectrum(ranked: SpectroscopyRow[]): Figure[] {
  const all = ranked.toSorted((a, b) => a.year - b.year);
  const allowance = OLDEST_SHARE * sumBy(all, ({ references }) => references);
  let [start, omitted] = [0, 0];
  while (omitted + all[start].references <= allowance) omitted += all[start++].references;
  const rows = all.slice(start);
  if (rows.length < 2) return [];
  const [first, last] = [rows[0].year, rows[rows.length - 1].year];
  const highest = Math.max(...rows.map(({ references }) => references));
  const lowest = Math.min(0, ...rows.map(({ deviation }) => deviation)) - highest * 0.02;
  const { marginLeft, axis } = createLeftAxis("References", listTicks(lowest, highest * 1.1, 8));
  const width = WIDTH - marginLeft - MARGIN_RIGHT;
  const legend = drawLegend([
    { label: "References", colour: GREY },
    { label: "Deviation from five-year median", colour: VERMILION, thickness: 1.5 },
  ]);
  // A label ends above its year and clears the bars under it, which are mostly lower, since references grow with time.
  const yearsPerLabel = (32 * (last - first + 1)) / width;
  const labels = selectPeaks(rows, yearsPerLabel)
    .filter(({ year }) => year - first > yearsPerLabel)
    .map(({ year }) => ({
      year,
      top: Math.max(
        ...rows.filter((row) => row.year <= year && row.year >= year - yearsPerLabel).map((row) => row.references),
      ),
    }));
  const chart = {
    height: 290,
    marginLeft,
    marginTop: legend.height,
    marginRight: MARGIN_RIGHT,
    marginBottom: AXIS_HEIGHT,
    x: { domain: [first - 0.6, last + 0.6] },
    y: { domain: [lowest, highest * 1.1] },
    marks: [
      axis,
      drawYearAxis("Year of the cited work", first, last, width),
      rectY(rows, { ...BAR_EDGES, y: "references", fill: GREY }),
      ruleY([0]),
      line(rows, { x: "year", y: "deviation", stroke: VERMILION, strokeWidth: 1.5 }),
      text(labels, { x: "year", y: "top", text: ({ year }) => String(year), textAnchor: "end", dx: 2, dy: -12 }),
      ruleX(labels, { x: "year", y1: ({ year }) => rows[year - first].references, y2: "top", insetTop: -5 }),
    ],
    extras: legend.extras,
  };
  const older =
    omitted > 0 ? ` Not drawn: ${formatCount(omitted, "reference")} to works from ${all[0].year} to ${first - 1}.` : "";
  return [{ caption: `References by the year of the cited work, with the main peaks labelled.${older}`, chart }];
}
