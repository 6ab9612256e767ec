import { sumBy } from "../../domain/common/collections.js";
import type { PrismaReport } from "../../service/prisma/ports.js";
import { group, svgFile, text } from "../common/svg.js";
import { textWidth } from "../common/text-width.js";
import { wrapWords } from "../common/wrap.js";
import { buildDatabaseSteps, buildIncludedBox, buildOtherSteps, type Step } from "./boxes.js";
import { type BoxLayout, drawArrow, drawBanner, drawBox, FONT_SIZE, INK, LINE_HEIGHT, layOutBox } from "./shapes.js";

const NOTE_SIZE = 10.5;
const MARGIN = 14;
const BAND_WIDTH = 26;
const HEADING_HEIGHT = 28;
const MAIN_WIDTH = 220;
const ASIDE_WIDTH = 246;
const ARROW_LENGTH = 28;
const ARM_GAP = 26;
const ARM_WIDTH = MAIN_WIDTH + ARROW_LENGTH + ASIDE_WIDTH;
const LEFT = MARGIN + BAND_WIDTH + 12;
const TOP = MARGIN + HEADING_HEIGHT + 12;

/** The colours of PRISMA's own template, which can also be told apart when printed in grey. */
const ARM_STYLES = [
  { heading: "Identification of studies via databases and registers", headingFill: "#ffd45e", fill: "#ffffff" },
  { heading: "Identification of studies via other methods", headingFill: "#d9d9d9", fill: "#f4f4f4" },
];
const BAND_FILL = "#bcd2ee";

type Row = { main?: BoxLayout; aside?: BoxLayout };

const layOutRow = ({ main, aside }: Step): Row => ({
  main: main && layOutBox(main, MAIN_WIDTH),
  aside: aside && layOutBox(aside, ASIDE_WIDTH),
});

/**
 * Draws one arm (column) of the diagram. `tops` has the y of each row, and `end` is the point where the last arrow
 * meets the box of included reports.
 */
function drawArm(rows: Row[], armIndex: number, tops: number[], end: [number, number]): string[] {
  const { heading, headingFill, fill } = ARM_STYLES[armIndex];
  const x = LEFT + armIndex * (ARM_WIDTH + ARM_GAP);
  const [centreX, asideX] = [x + MAIN_WIDTH / 2, x + MAIN_WIDTH + ARROW_LENGTH];
  const parts = [drawBanner(heading, x, MARGIN, ARM_WIDTH, HEADING_HEIGHT, headingFill)];
  let bottom = 0;
  for (const [index, { main, aside }] of rows.entries()) {
    const top = tops[index];
    if (main) {
      if (index > 0) parts.push(drawArrow([centreX, bottom], [centreX, top]));
      parts.push(drawBox(main, x, top, fill));
      bottom = top + main.height;
    }
    if (aside) {
      const y = top + Math.min(main?.height ?? Infinity, aside.height) / 2;
      parts.push(drawArrow([main ? x + MAIN_WIDTH : centreX, y], [asideX, y]), drawBox(aside, asideX, top, fill));
    }
  }
  return [
    ...parts,
    end[0] === centreX ? drawArrow([centreX, bottom], end) : drawArrow([centreX, bottom], [centreX, end[1]], end),
  ];
}

/** Draws the PRISMA 2020 flow diagram as SVG. The arm for other methods appears only if the review used any. */
export function renderDiagram(report: PrismaReport): string {
  const { other } = report.flow;
  const steps =
    other.papers + other.duplicates > 0
      ? [buildDatabaseSteps(report), buildOtherSteps(report)]
      : [buildDatabaseSteps(report)];
  const arms = steps.map((arm) => arm.map(layOutRow));
  // The first row must be tall enough for the vertical label "Identification" beside it.
  const heights = arms[0].map((_, row) =>
    Math.max(row === 0 ? 76 : 0, ...arms.flatMap((arm) => [arm[row].main?.height ?? 0, arm[row].aside?.height ?? 0])),
  );
  const tops = [...heights, 0].map((_, row) => TOP + sumBy(heights.slice(0, row), (height) => height + ARROW_LENGTH));
  const included = layOutBox(buildIncludedBox(report), MAIN_WIDTH);
  const includedTop = tops[heights.length];
  const ends: [number, number][] = [
    [LEFT + MAIN_WIDTH / 2, includedTop],
    [LEFT + MAIN_WIDTH, includedTop + included.height / 2],
  ];
  const edges = [
    TOP,
    tops[1] - ARROW_LENGTH / 2 + 8,
    includedTop - ARROW_LENGTH / 2,
    includedTop + included.height + ARROW_LENGTH / 2 + 4,
  ];
  const bands = ["Identification", "Screening", "Included"].map((label, index) =>
    drawBanner(label, MARGIN, edges[index], BAND_WIDTH, edges[index + 1] - edges[index] - 4, BAND_FILL),
  );

  const width = LEFT + arms.length * (ARM_WIDTH + ARM_GAP) - ARM_GAP + MARGIN;
  const notes = report.notes.flatMap((note) =>
    wrapWords(note.split(" "), (line) => textWidth(line, NOTE_SIZE, false) <= width - LEFT - MARGIN),
  );
  const height = edges[3] + notes.length * LINE_HEIGHT + MARGIN;
  const content = group({ "font-family": "Helvetica, Arial, sans-serif", "font-size": FONT_SIZE, fill: INK }, [
    ...bands,
    ...arms.flatMap((rows, index) => drawArm(rows, index, tops, ends[index])),
    drawBox(included, LEFT, includedTop, ARM_STYLES[0].fill),
    ...notes.map((note, index) =>
      text(note, { x: LEFT, y: edges[3] + (index + 0.7) * LINE_HEIGHT, "font-size": NOTE_SIZE }),
    ),
  ]);
  return svgFile({ name: "PRISMA 2020 flow diagram", width, height }, { role: "img" }, [content]);
}
