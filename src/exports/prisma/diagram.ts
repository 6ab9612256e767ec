// Lays out and draws the PRISMA 2020 flow diagram. The screening page runs it in the browser too.
import { sumBy } from "../../domain/common/collections.js";
import { countOtherResults } from "../../domain/prisma/flow.js";
import type { PrismaSummary } from "../../domain/prisma/summary.js";
import { group, svgFile, text } from "../common/svg.js";
import { textWidth } from "../common/text-width.js";
import { wrapWords } from "../common/wrap.js";
import { buildDatabaseSteps, buildIncludedBoxes, buildOtherSteps, type Step } from "./boxes.js";
import { type BoxLayout, drawArrow, drawBanner, drawBox, FONT_SIZE, INK, LINE_HEIGHT, layOutBox } from "./shapes.js";

const NOTE_SIZE = 10.5;
const MARGIN = 14;
const BAND_WIDTH = 26;
const HEADING_HEIGHT = 28;
const MAIN_WIDTH = 220;
const ASIDE_WIDTH = 246;
const PREVIOUS_WIDTH = 190;
const ARROW_LENGTH = 28;
const ARM_GAP = 26;
const ARM_WIDTH = MAIN_WIDTH + ARROW_LENGTH + ASIDE_WIDTH;
const LEFT = MARGIN + BAND_WIDTH + 12;
const TOP = MARGIN + HEADING_HEIGHT + 12;

/** The colours of PRISMA's own template, which can also be told apart when printed in grey. */
const WHITE = { headingFill: "#ffd45e", fill: "#ffffff" };
const GREY = { headingFill: "#d9d9d9", fill: "#f4f4f4" };
const BAND_FILL = "#bcd2ee";

type Point = [x: number, y: number];
type Row = { main?: BoxLayout; aside?: BoxLayout };
type Arm = typeof WHITE & { heading: string; x: number; rows: Row[] };

const layOutRow = ({ main, aside }: Step): Row => ({
  main: main && layOutBox(main, MAIN_WIDTH),
  aside: aside && layOutBox(aside, ASIDE_WIDTH),
});

/** The arm for other methods appears only if the review used any. */
function layOutArms(summary: PrismaSummary, isUpdate: boolean): Arm[] {
  const x = LEFT + (isUpdate ? PREVIOUS_WIDTH + ARM_GAP : 0);
  const via = `Identification of ${isUpdate ? "new " : ""}studies via`;
  const first = {
    ...WHITE,
    heading: `${via} databases and registers`,
    x,
    rows: buildDatabaseSteps(summary).map(layOutRow),
  };
  if (countOtherResults(summary.flow) + summary.flow.other_duplicates === 0) return [first];
  const rows = buildOtherSteps(summary).map(layOutRow);
  return [first, { ...GREY, heading: `${via} other methods`, x: x + ARM_WIDTH + ARM_GAP, rows }];
}

/** `tops` has the y of each row, and `end` is the point where the last arrow meets the box of included reports. */
function drawArm({ heading, headingFill, fill, x, rows }: Arm, tops: number[], end: Point): string[] {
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

/** What an updated review adds: the column of previous studies, and the totals below the corner `[x, y]`. */
function drawUpdate(previous: BoxLayout, total: BoxLayout, [x, y]: Point): string[] {
  const [centreX, top] = [LEFT + PREVIOUS_WIDTH / 2, y + ARROW_LENGTH];
  const middle = top + total.height / 2;
  return [
    drawBanner("Previous studies", LEFT, MARGIN, PREVIOUS_WIDTH, HEADING_HEIGHT, GREY.headingFill),
    drawBox(previous, LEFT, TOP, GREY.fill),
    drawArrow([centreX, TOP + previous.height], [centreX, middle], [x, middle]),
    drawArrow([x + MAIN_WIDTH / 2, y], [x + MAIN_WIDTH / 2, top]),
    drawBox(total, x, top, GREY.fill),
  ];
}

/** Draws the diagram as SVG, from the `data` of `read prisma`. */
export function renderDiagram(summary: PrismaSummary): string {
  const boxes = buildIncludedBoxes(summary);
  const included = layOutBox(boxes.included, MAIN_WIDTH);
  const previous = boxes.previous && layOutBox(boxes.previous, PREVIOUS_WIDTH);
  const total = boxes.total && layOutBox(boxes.total, MAIN_WIDTH);
  const arms = layOutArms(summary, previous !== undefined);
  // The first row must be tall enough for the vertical label "Identification" beside it.
  const heights = arms[0].rows.map((_, row) =>
    Math.max(
      row === 0 ? Math.max(76, previous?.height ?? 0) : 0,
      ...arms.flatMap(({ rows }) => [rows[row].main?.height ?? 0, rows[row].aside?.height ?? 0]),
    ),
  );
  const tops = [...heights, 0].map((_, row) => TOP + sumBy(heights.slice(0, row), (height) => height + ARROW_LENGTH));
  const [{ x }, includedTop] = [arms[0], tops[heights.length]];
  const includedBottom = includedTop + included.height;
  const ends: Point[] = [
    [x + MAIN_WIDTH / 2, includedTop],
    [x + MAIN_WIDTH, includedTop + included.height / 2],
  ];
  const edges = [
    TOP,
    tops[1] - ARROW_LENGTH / 2 + 8,
    includedTop - ARROW_LENGTH / 2,
    includedBottom + (total ? ARROW_LENGTH + total.height : 0) + ARROW_LENGTH / 2 + 4,
  ];
  const bands = ["Identification", "Screening", "Included"].map((label, index) =>
    drawBanner(label, MARGIN, edges[index], BAND_WIDTH, edges[index + 1] - edges[index] - 4, BAND_FILL),
  );

  const width = arms[arms.length - 1].x + ARM_WIDTH + MARGIN;
  const notes = summary.notes.flatMap((note) =>
    wrapWords(note.split(" "), (line) => textWidth(line, NOTE_SIZE, false) <= width - LEFT - MARGIN),
  );
  const height = edges[3] + notes.length * LINE_HEIGHT + MARGIN;
  const content = group({ "font-family": "Helvetica, Arial, sans-serif", "font-size": FONT_SIZE, fill: INK }, [
    ...bands,
    ...arms.flatMap((arm, index) => drawArm(arm, tops, ends[index])),
    drawBox(included, x, includedTop, WHITE.fill),
    ...(previous && total ? drawUpdate(previous, total, [x, includedBottom]) : []),
    ...notes.map((note, index) =>
      text(note, { x: LEFT, y: edges[3] + (index + 0.7) * LINE_HEIGHT, "font-size": NOTE_SIZE }),
    ),
  ]);
  return svgFile({ name: "PRISMA 2020 flow diagram", width, height }, { role: "img" }, [content]);
}
