import { sumOf } from "../../domain/common/collections.js";
import type { PrismaReport } from "../../service/prisma/ports.js";
import { group, svgFile, text } from "../common/svg.js";
import { textWidth } from "../common/text-width.js";
import { wrapWords } from "../common/wrap.js";
import { databaseSteps, includedBox, otherSteps, type Step } from "./boxes.js";
import { arrow, banner, boxAt, FONT_SIZE, INK, LEADING, type Typeset, typeset } from "./shapes.js";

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

/** The colours of PRISMA's own template, which print apart in grey too. */
const ARM_STYLES = [
  { heading: "Identification of studies via databases and registers", headingFill: "#ffd45e", fill: "#ffffff" },
  { heading: "Identification of studies via other methods", headingFill: "#d9d9d9", fill: "#f4f4f4" },
];
const BAND_FILL = "#bcd2ee";

type Row = { main?: Typeset; aside?: Typeset };

const rowOf = ({ main, aside }: Step): Row => ({
  main: main && typeset(main, MAIN_WIDTH),
  aside: aside && typeset(aside, ASIDE_WIDTH),
});

/** An arm's boxes and arrows, down to `end`: the point of the included box that it runs into. */
function drawArm(rows: Row[], at: number, tops: number[], end: [number, number]): string[] {
  const { heading, headingFill, fill } = ARM_STYLES[at];
  const x = LEFT + at * (ARM_WIDTH + ARM_GAP);
  const [spine, asideX] = [x + MAIN_WIDTH / 2, x + MAIN_WIDTH + ARROW_LENGTH];
  const parts = [banner(heading, x, MARGIN, ARM_WIDTH, HEADING_HEIGHT, headingFill)];
  let bottom = 0;
  for (const [index, { main, aside }] of rows.entries()) {
    const top = tops[index];
    if (main) {
      if (index > 0) parts.push(arrow([spine, bottom], [spine, top]));
      parts.push(boxAt(main, x, top, fill));
      bottom = top + main.height;
    }
    if (aside) {
      const y = top + Math.min(main?.height ?? Infinity, aside.height) / 2;
      parts.push(arrow([main ? x + MAIN_WIDTH : spine, y], [asideX, y]), boxAt(aside, asideX, top, fill));
    }
  }
  return [...parts, end[0] === spine ? arrow([spine, bottom], end) : arrow([spine, bottom], [spine, end[1]], end)];
}

/** The PRISMA 2020 flow diagram. The other methods' arm is drawn only if the review used any. */
export function renderDiagram(report: PrismaReport): string {
  const { other } = report.flow;
  const steps =
    other.papers + other.duplicates > 0 ? [databaseSteps(report), otherSteps(report)] : [databaseSteps(report)];
  const arms = steps.map((arm) => arm.map(rowOf));
  // The first band must hold the word "Identification".
  const heights = arms[0].map((_, row) =>
    Math.max(row === 0 ? 76 : 0, ...arms.flatMap((arm) => [arm[row].main?.height ?? 0, arm[row].aside?.height ?? 0])),
  );
  const tops = [...heights, 0].map((_, row) => TOP + sumOf(heights.slice(0, row), (height) => height + ARROW_LENGTH));
  const included = typeset(includedBox(report), MAIN_WIDTH);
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
  const bands = ["Identification", "Screening", "Included"].map((label, at) =>
    banner(label, MARGIN, edges[at], BAND_WIDTH, edges[at + 1] - edges[at] - 4, BAND_FILL),
  );

  const width = LEFT + arms.length * (ARM_WIDTH + ARM_GAP) - ARM_GAP + MARGIN;
  const notes = report.notes.flatMap((note) =>
    wrapWords(note.split(" "), (line) => textWidth(line, NOTE_SIZE, false) <= width - LEFT - MARGIN),
  );
  const height = edges[3] + notes.length * LEADING + MARGIN;
  const content = group({ "font-family": "Helvetica, Arial, sans-serif", "font-size": FONT_SIZE, fill: INK }, [
    ...bands,
    ...arms.flatMap((rows, at) => drawArm(rows, at, tops, ends[at])),
    boxAt(included, LEFT, includedTop, ARM_STYLES[0].fill),
    ...notes.map((note, at) => text(note, { x: LEFT, y: edges[3] + (at + 0.7) * LEADING, "font-size": NOTE_SIZE })),
  ]);
  return svgFile({ name: "PRISMA 2020 flow diagram", width, height }, { role: "img" }, [content]);
}
