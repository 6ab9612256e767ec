// The figures with a line of years for each author, keyword or cited work.

import { dot, ruleX, ruleY, text } from "@observablehq/plot";
import type { AnalysisResult } from "../../../domain/analyses/analysis.js";
import type { BurstRow, BurstSummary } from "../../../domain/analyses/bursts.js";
import type { ImpactRow } from "../../../domain/analyses/impact.js";
import { separateLabels } from "../../../domain/analyses/labels.js";
import type { TrendRow } from "../../../domain/analyses/trends.js";
import { capitalise } from "../../../domain/common/text.js";
import { element } from "../../common/svg.js";
import { BACKGROUND, FAINT_INK, GREY, mix } from "../../map/palette.js";
import { drawYearAxis, layOutRows } from "./axes.js";
import { BLUE, type Chart, DASHES, type Figure, GRID, VERMILION, WIDTH } from "./chart.js";
import { createDotScale, drawLegend } from "./legend.js";

const MOST_TRENDS = 27;
const MOST_BURSTS = 15;

/** Each year has the same width, and the dots' radii are given in pixels. */
const createYearScales = (first: number, last: number): Pick<Chart, "x" | "r"> => ({
  x: { domain: [first - 0.5, last + 0.5] },
  r: { type: "identity" },
});

export function drawTrends(all: TrendRow[], { summary }: AnalysisResult): Figure[] {
  const selectTop = (most: number): TrendRow[] => all.filter(({ rank_in_year }) => rank_in_year <= most);
  const perYear = [3, 2].find((most) => selectTop(most).length <= MOST_TRENDS) ?? 1;
  const rows = selectTop(perYear)
    .sort((a, b) => b.quartiles[1] - a.quartiles[1] || b.papers - a.papers)
    .slice(0, MOST_TRENDS);
  const median = summary.median_year as number;
  const years = [median, ...rows.flatMap(({ quartiles }) => quartiles)];
  const [first, last] = [Math.floor(Math.min(...years)), Math.ceil(Math.max(...years))];
  const { getRadius, entries } = createDotScale(
    rows.map(({ papers }) => papers),
    7.5,
    "paper",
    BLUE,
  );
  const legend = drawLegend([
    ...entries,
    { label: "Median of all papers", colour: FAINT_INK, thickness: 1, isDashed: true },
  ]);
  const { options, labels, width } = layOutRows(
    rows.map(({ keyword }) => capitalise(keyword)),
    legend.height,
    215,
  );
  const y = [...rows.keys()];
  const marks = [
    drawYearAxis("Year", first, last, width, true),
    labels,
    ruleX([median], { stroke: FAINT_INK, strokeDasharray: DASHES }),
    ruleY(rows, {
      y,
      x1: ({ quartiles }) => quartiles[0],
      x2: ({ quartiles }) => quartiles[2],
      stroke: mix(BLUE, BACKGROUND, 0.5),
      strokeWidth: 2,
    }),
    dot(rows, { y, x: ({ quartiles }) => quartiles[1], r: ({ papers }) => getRadius(papers), fill: BLUE }),
  ];
  const chart = { ...options, ...createYearScales(first, last), marks, extras: legend.extras };
  const which = perYear === 1 ? "most frequent keyword" : `${perYear === 2 ? "two" : "three"} most frequent keywords`;
  return [
    {
      caption: `The ${which} of each median year. The dot is the median, its area the papers, and the line joins the outer quartiles.`,
      chart,
    },
  ];
}

const STRENGTH_WIDTH = 40;
const YEARS_WIDTH = 74;

export function drawBursts(all: BurstRow[], result: AnalysisResult): Figure[] {
  const { first_year: first, last_year: last } = result.summary as BurstSummary;
  if (first === null || last === null) return [];
  const rows = all.slice(0, MOST_BURSTS).sort((a, b) => a.first - b.first || a.last - b.last);
  const hasOpen = rows.some(({ open }) => open);
  const legend = drawLegend([
    { label: "Burst", colour: BLUE },
    ...(hasOpen ? [{ label: "Still open", colour: VERMILION }] : []),
  ]);
  const names = separateLabels(rows.map(({ label, name }) => ({ id: name, label: label ?? capitalise(name) }))).map(
    ({ label }) => label,
  );
  const { options, labels, width } = layOutRows(names, legend.height, 135, STRENGTH_WIDTH + YEARS_WIDTH + 8);
  const y = [...rows.keys()];
  const bar = { y, x2: last + 0.5, strokeWidth: 3 };
  const column = { y, frameAnchor: "right", textAnchor: "end" } as const;
  const marks = [
    drawYearAxis("Year", first, last, width),
    labels,
    ruleY(rows, { ...bar, x1: first - 0.5, stroke: GRID }),
    ruleY(rows, { ...bar, x1: ({ year }) => Math.min(Math.max(year ?? first, first), last) - 0.5, stroke: GREY }),
    ruleY(rows, {
      y,
      x1: (row) => row.first - 0.5,
      x2: (row) => row.last + 0.5,
      stroke: ({ open }) => (open ? VERMILION : BLUE),
      strokeWidth: 9,
    }),
    text(rows, {
      ...column,
      dx: YEARS_WIDTH - 2,
      text: (row) => (row.first === row.last ? `${row.first}` : `${row.first}–${row.last}`),
    }),
    text(rows, { ...column, dx: YEARS_WIDTH + STRENGTH_WIDTH + 2, text: ({ strength }) => strength.toFixed(1) }),
  ];
  const heading = element(
    "text",
    { x: WIDTH - 6, y: legend.height - 8, "text-anchor": "end", fill: FAINT_INK },
    "Strength",
  );
  const chart = {
    ...options,
    x: { domain: [first - 0.5, last + 0.5] },
    color: { type: "identity" as const },
    marks,
    extras: [...legend.extras, heading],
  };
  const pale = result.parameters.of === "reference" ? " The line is pale before the work was published." : "";
  return [{ caption: `The strongest bursts, in the order in which they began.${pale}`, chart }];
}

/** A row of dots over the years for each author. There is none if the papers are all from one year. */
export function drawTimelines(rows: readonly ImpactRow[]): Figure[] {
  const dots = rows.flatMap(({ papers_by_year }, row) =>
    Object.entries(papers_by_year).map(([year, papers]) => ({ row, year: Number(year), papers })),
  );
  const years = dots.map(({ year }) => year);
  const [first, last] = [Math.min(...years), Math.max(...years)];
  if (!(last > first)) return [];
  const { getRadius, entries } = createDotScale(
    dots.map(({ papers }) => papers),
    7,
    "paper",
    BLUE,
  );
  const legend = drawLegend(entries);
  const { options, labels, width } = layOutRows(
    rows.map(({ name }) => name),
    legend.height,
    150,
  );
  const spans = rows.flatMap(({ papers_by_year }, row) => {
    const own = Object.keys(papers_by_year).map(Number);
    return own.length > 1 ? { row, from: own[0], to: own[own.length - 1] } : [];
  });
  const marks = [
    drawYearAxis("Year", first, last, width, true),
    labels,
    ruleY(spans, { y: "row", x1: "from", x2: "to", stroke: GREY, strokeWidth: 1.5 }),
    dot(dots, {
      x: "year",
      y: "row",
      r: ({ papers }) => getRadius(papers),
      fill: BLUE,
      stroke: "white",
      strokeWidth: 0.7,
    }),
  ];
  const chart = { ...options, ...createYearScales(first, last), marks, extras: legend.extras };
  return [
    {
      suffix: "years",
      caption: "The papers of the most productive authors in each year. A dot's area stands for its papers.",
      chart,
    },
  ];
}
