import { dot, ruleY } from "@observablehq/plot";
import type { AnalysisResult } from "../../../domain/analyses/analysis.js";
import type { ImpactRow } from "../../../domain/analyses/impact.js";
import { formatNumber } from "../../../domain/common/text.js";
import { GREY } from "../../map/palette.js";
import { drawYearAxis, layOutRows } from "./axes.js";
import { drawBars, MOST_BARS } from "./bars.js";
import { BLUE, type Figure } from "./chart.js";
import { createDotScale, drawLegend } from "./legend.js";

/** A row of dots over the years for each author. There is none if the papers are all from one year. */
function drawTimelines(rows: readonly ImpactRow[]): Figure[] {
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
  const chart = {
    ...options,
    x: { domain: [first - 0.5, last + 0.5] },
    r: { type: "identity" as const },
    marks,
    extras: legend.extras,
  };
  return [
    {
      suffix: "years",
      caption: "The papers of the most productive authors in each year. A dot's area stands for its papers.",
      chart,
    },
  ];
}

export function drawImpact(all: ImpactRow[], { parameters }: AnalysisResult): Figure[] {
  const rows = all.slice(0, MOST_BARS);
  const hasH = rows.every(({ h }) => h !== null);
  const bars = rows.map(({ name, country_name, papers, h }) => ({
    name: country_name ?? name,
    parts: [papers],
    note: hasH ? `${formatNumber(papers)} (${h})` : undefined,
  }));
  const chart = drawBars(bars, hasH ? "Papers (h-index)" : "Papers");
  return [{ caption: "Ranked by papers.", chart }, ...(parameters.of === "author" ? drawTimelines(rows) : [])];
}
