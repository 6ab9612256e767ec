// The report's horizontal bar charts, such as those of countries, most cited papers and most cited works.

import { barX, ruleX, text } from "@observablehq/plot";
import type { CountryRow } from "../../../domain/analyses/countries.js";
import { separateLabels } from "../../../domain/analyses/labels.js";
import type { PaperRow } from "../../../domain/analyses/papers.js";
import type { ReferenceRow } from "../../../domain/analyses/references.js";
import { sumBy } from "../../../domain/common/collections.js";
import { formatNumber } from "../../../domain/common/text.js";
import { drawBottomAxis, layOutRows } from "./axes.js";
import { BLUE, type Chart, type Figure, listTicks, measure, ORANGE } from "./chart.js";
import { drawLegend } from "./legend.js";

export const MOST_BARS = 15;
const COLOURS = [BLUE, ORANGE];
const BAR_HEIGHT = 12;

/** `parts` are stacked, and `series` names them. `note` replaces the total at the bar's end. */
type Bar = { name: string; parts: number[]; note?: string };

export function drawBars(bars: readonly Bar[], axisLabel: string, series: readonly string[] = []): Chart {
  const legend = drawLegend(series.map((label, at) => ({ label, colour: COLOURS[at] })));
  const totals = bars.map(({ parts }) => sumBy(parts, (part) => part));
  const notes = bars.map(({ note }, row) => note ?? formatNumber(totals[row]));
  const names = bars.map(({ name }) => name);
  const { options, labels, width, rowHeight } = layOutRows(
    names,
    legend.height,
    200,
    Math.max(...notes.map(measure)) + 10,
  );
  const highest = Math.max(...totals, 1);
  const ticks = listTicks(0, highest, Math.max(Math.floor(width / (measure(formatNumber(highest)) + 14)), 2));
  const segments = bars.flatMap(({ parts }, row) => parts.map((value, at) => ({ row, value, colour: COLOURS[at] })));
  const inset = (rowHeight - BAR_HEIGHT - (rowHeight > 20 ? 4 : 0)) / 2;
  return {
    ...options,
    x: { domain: [0, highest] },
    color: { type: "identity" },
    marks: [
      drawBottomAxis(axisLabel, ticks),
      labels,
      barX(segments, { y: "row", x: "value", fill: "colour", insetTop: inset, insetBottom: inset }),
      ruleX([0]),
      text(notes, { x: totals, y: [...notes.keys()], textAnchor: "start", dx: 4 }),
    ],
    extras: legend.extras,
  };
}

export function drawCountries(rows: CountryRow[]): Figure[] {
  const bars = rows
    .slice(0, MOST_BARS)
    .map(({ country_name, single, multiple }) => ({ name: country_name, parts: [single, multiple] }));
  return [
    {
      caption: "The countries with most papers.",
      chart: drawBars(bars, "Papers", ["Single-country", "Multiple-country"]),
    },
  ];
}

export function drawPapers(rows: PaperRow[]): Figure[] {
  const counted = rows.filter(({ citations }) => citations !== null);
  const hasCounts = counted.length > 0;
  const shown = separateLabels((hasCounts ? counted : rows).slice(0, MOST_BARS));
  const hasLocal = hasCounts && shown[0].local !== null;
  const bars = shown.map(({ label, citations, local }) => ({
    name: label,
    parts: [citations ?? local ?? 0],
    note: hasLocal ? `${formatNumber(citations ?? 0)} (${formatNumber(local ?? 0)})` : undefined,
  }));
  const axisLabel = hasLocal ? "Citations (local citations)" : hasCounts ? "Citations" : "Local citations";
  return [{ caption: "The most cited papers.", chart: drawBars(bars, axisLabel) }];
}

export function drawReferences(rows: ReferenceRow[]): Figure[] {
  const bars = separateLabels(rows.slice(0, MOST_BARS)).map(({ label, papers }) => ({ name: label, parts: [papers] }));
  return [{ caption: "The works that most papers cite.", chart: drawBars(bars, "Citing papers") }];
}
