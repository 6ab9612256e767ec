// Thematic evolution: a column of themes for each period, joined by bands.

import { link, rect, text } from "@observablehq/plot";
import type { AnalysisResult } from "../../../domain/analyses/analysis.js";
import type { EvolutionRow, Period } from "../../../domain/analyses/evolution.js";
import { sumBy } from "../../../domain/common/collections.js";
import { capitalise, formatCount } from "../../../domain/common/text.js";
import { BACKGROUND, FAINT_INK, mix } from "../../map/palette.js";
import { BLUE, countLines, type Figure, fitText, LINE_HEIGHT, WIDTH } from "./chart.js";
import { PIXELS } from "./pixels.js";

const MOST_THEMES = 8;
/** The width of a theme's box when there are two, three or four periods. More periods do not fit. */
const BOX_WIDTHS = [140, 98, 78];
/** With more bands than this between two periods, each theme keeps only its strongest. */
const MOST_BANDS = 12;
/** The width of a band whose inclusion index is 1. */
const WIDEST_BAND = 18;
const HEADER = 40;
const BOX_GAP = 8;

type Box = { name: string; period: number; x: number; y: number };
type Band = { from: Box; to: Box; inclusion: number };

function keepStrongest(bands: readonly Band[]): Band[] {
  const ranked = bands.toSorted((a, b) => b.inclusion - a.inclusion);
  const isStrongest = (band: Band, end: "from" | "to"): boolean =>
    ranked.find((other) => other[end] === band[end]) === band;
  return ranked.filter((band) => bands.length <= MOST_BANDS || isStrongest(band, "from") || isStrongest(band, "to"));
}

/**
 * Sets each box's height on the page. A theme goes near the earlier themes that it is joined to, so that few bands
 * cross.
 */
function stackBoxes(columns: readonly Box[][], bands: readonly Band[], rowHeight: number): void {
  const most = Math.max(...columns.map(({ length }) => length));
  function findPreferredY(box: Box): number {
    const own = bands.filter(({ to }) => to === box);
    const total = sumBy(own, ({ inclusion }) => inclusion);
    return total > 0 ? sumBy(own, ({ from, inclusion }) => from.y * inclusion) / total : HEADER + most * rowHeight;
  }
  for (const column of columns) {
    for (const [row, box] of column.toSorted((a, b) => findPreferredY(a) - findPreferredY(b)).entries())
      box.y = HEADER + (row + 0.5 + (most - column.length) / 2) * rowHeight;
  }
}

export function drawEvolution(links: EvolutionRow[], { summary }: AnalysisResult): Figure[] {
  const allPeriods = summary.periods as Period[];
  const periods = allPeriods.slice(0, BOX_WIDTHS.length + 1);
  const boxWidth = BOX_WIDTHS[periods.length - 2];
  const getX = (period: number): number => 3 + boxWidth / 2 + (period * (WIDTH - 6 - boxWidth)) / (periods.length - 1);
  const columns = periods.map(({ themes }, period) =>
    themes
      .slice(0, MOST_THEMES)
      .map(({ name }) => ({ name, period, x: getX(period), y: 0, text: fitText(capitalise(name), boxWidth - 2, 4) })),
  );
  const boxes = columns.flat();
  if (boxes.length === 0) return [];
  const joined = columns.slice(1).map((later, at) =>
    links.flatMap(({ from_period, inclusion, ...names }): Band[] => {
      const [from, to] = [
        columns[at].find(({ name }) => name === names.from),
        later.find(({ name }) => name === names.to),
      ];
      return from_period === periods[at].label && from && to ? [{ from, to, inclusion }] : [];
    }),
  );
  const bands = joined.flatMap(keepStrongest);
  const boxHeight = LINE_HEIGHT * Math.max(...boxes.map((box) => countLines(box.text))) + 8;
  stackBoxes(columns, bands, boxHeight + BOX_GAP);

  const headings = { x: periods.map((_, at) => getX(at)) };
  const marks = [
    link(bands, {
      x1: ({ from }) => from.x + boxWidth / 2,
      y1: ({ from }) => from.y,
      x2: ({ to }) => to.x - boxWidth / 2,
      y2: ({ to }) => to.y,
      curve: "bump-x",
      stroke: BLUE,
      strokeOpacity: 0.4,
      strokeWidth: ({ inclusion }) => inclusion * WIDEST_BAND,
    }),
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
    text(periods, { ...headings, y: 12, text: "label", fontWeight: "bold" }),
    text(periods, { ...headings, y: 28, text: ({ papers }) => formatCount(papers, "paper"), fill: FAINT_INK }),
  ];
  const caption = [
    "Each period's themes, joined by bands as wide as their inclusion index.",
    periods.length < allPeriods.length && `The first ${periods.length} of ${allPeriods.length} periods are drawn.`,
    periods.some(({ themes }) => themes.length > MOST_THEMES) && `A period shows its ${MOST_THEMES} largest themes.`,
    bands.length < joined.flat().length && "Only each theme's strongest band in each direction is drawn.",
  ];
  const height = Math.max(...boxes.map(({ y }) => y)) + (boxHeight + BOX_GAP) / 2;
  return [{ caption: caption.filter(Boolean).join(" "), chart: { ...PIXELS, height, marks } }];
}
