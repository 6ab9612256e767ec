import { sumOf } from "../../domain/collections.js";
import type { PrismaReport } from "../../service/ports/prisma.js";
import { element, group, short, text } from "../map/svg-parts.js";
import { textWidth } from "../map/text-width.js";
import { type Box, countText, databaseSteps, includedBox, otherSteps, type Step } from "./boxes.js";
import { wrapWords } from "./wrap.js";

const [FONT, LEADING, NOTE_FONT] = [12, 16, 10.5];
const [MARGIN, PADDING, INDENT] = [14, 10, 9];
const [BAND, HEADING] = [26, 28];
const [MAIN_WIDTH, ASIDE_WIDTH] = [220, 246];
const [ARROW, ARM_GAP, HEAD] = [28, 26, 7];
const ARM_WIDTH = MAIN_WIDTH + ARROW + ASIDE_WIDTH;
const LEFT = MARGIN + BAND + 12;
const TOP = MARGIN + HEADING + 12;
const [INK, FAINT] = ["#1a1a1a", "#6b6b6b"];

/** The colours of PRISMA's own template, which print apart in grey too. */
const ARM_STYLES = [
  { heading: "Identification of studies via databases and registers", headingFill: "#ffd45e", fill: "#ffffff" },
  { heading: "Identification of studies via other methods", headingFill: "#d9d9d9", fill: "#f4f4f4" },
];
const BAND_FILL = "#bcd2ee";

type TextLine = { content: string; x: number; bold: boolean };
type Typeset = { lines: TextLine[]; width: number; height: number; isUnrecorded: boolean };

function typeset(box: Box, width: number): Typeset {
  const lines = box.flatMap(({ label, count, depth = 0, bold = false }) => {
    const x = PADDING + depth * INDENT;
    // An item's further lines hang, so that two long items do not read as one.
    const hanging = x + depth * INDENT;
    const fits = (line: string): boolean => textWidth(line, FONT, bold) <= width - hanging - PADDING / 2;
    const [words, tally] = [label.split(/\s+/), count === undefined ? [] : [countText(count)]];
    // A count stays in one piece, and in a box of its own it takes the second line, as in the template.
    const wrapped = box.length === 1 ? [...wrapWords(words, fits), ...tally] : wrapWords([...words, ...tally], fits);
    return wrapped.map((content, at) => ({ content, x: at === 0 ? x : hanging, bold }));
  });
  const isUnrecorded = box.every(({ count }) => count === null);
  return { lines, width, height: lines.length * LEADING + 2 * PADDING, isUnrecorded };
}

function boxAt({ lines, width, height, isUnrecorded }: Typeset, x: number, y: number, fill: string): string {
  const outline = { stroke: isUnrecorded ? FAINT : INK, ...(isUnrecorded && { "stroke-dasharray": "4 3" }) };
  return group({ fill: isUnrecorded ? FAINT : INK }, [
    element("rect", { x, y, width, height, fill, ...outline }),
    ...lines.map((line, at) =>
      text(line.content, {
        x: x + line.x,
        y: y + PADDING + FONT + at * LEADING,
        ...(line.bold && { "font-weight": "bold" }),
      }),
    ),
  ]);
}

/** Heads are drawn, not markers, which word processors drop. */
function arrow(...points: [x: number, y: number][]): string {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const [dx, dy] = [Math.sign(x - fromX) * HEAD, Math.sign(y - fromY) * HEAD];
  const listOf = (corners: number[][]): string => corners.map((corner) => corner.map(short).join()).join(" ");
  const head = [
    [x, y],
    [x - dx - dy / 2, y - dy - dx / 2],
    [x - dx + dy / 2, y - dy + dx / 2],
  ];
  return (
    element("polyline", { points: listOf([...points.slice(0, -1), [x - dx, y - dy]]), fill: "none", stroke: INK }) +
    element("polygon", { points: listOf(head), fill: INK })
  );
}

function banner(label: string, x: number, y: number, width: number, height: number, fill: string): string {
  const [centreX, centreY] = [x + width / 2, y + height / 2];
  const turned = height > width && { transform: `rotate(-90 ${short(centreX)} ${short(centreY)})` };
  return (
    element("rect", { x, y, width, height, rx: 6, fill }) +
    text(label, { x: centreX, y: centreY + FONT * 0.35, "text-anchor": "middle", "font-weight": "bold", ...turned })
  );
}

type Row = { main?: Typeset; aside?: Typeset };

const rowOf = ({ main, aside }: Step): Row => ({
  main: main && typeset(main, MAIN_WIDTH),
  aside: aside && typeset(aside, ASIDE_WIDTH),
});

/** An arm's boxes and arrows, down to `end`: the point of the included box that it runs into. */
function drawArm(rows: Row[], at: number, tops: number[], end: [number, number]): string[] {
  const { heading, headingFill, fill } = ARM_STYLES[at];
  const x = LEFT + at * (ARM_WIDTH + ARM_GAP);
  const [spine, asideX] = [x + MAIN_WIDTH / 2, x + MAIN_WIDTH + ARROW];
  const parts = [banner(heading, x, MARGIN, ARM_WIDTH, HEADING, headingFill)];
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
export function diagramOf(report: PrismaReport): string {
  const { other } = report.flow;
  const steps =
    other.papers + other.duplicates > 0 ? [databaseSteps(report), otherSteps(report)] : [databaseSteps(report)];
  const arms = steps.map((arm) => arm.map(rowOf));
  // The first band must hold the word "Identification".
  const heights = arms[0].map((_, row) =>
    Math.max(row === 0 ? 76 : 0, ...arms.flatMap((arm) => [arm[row].main?.height ?? 0, arm[row].aside?.height ?? 0])),
  );
  const tops = [...heights, 0].map((_, row) => TOP + sumOf(heights.slice(0, row), (height) => height + ARROW));
  const included = typeset(includedBox(report), MAIN_WIDTH);
  const includedTop = tops[heights.length];
  const ends: [number, number][] = [
    [LEFT + MAIN_WIDTH / 2, includedTop],
    [LEFT + MAIN_WIDTH, includedTop + included.height / 2],
  ];
  const edges = [TOP, tops[1] - ARROW / 2 + 8, includedTop - ARROW / 2, includedTop + included.height + ARROW / 2 + 4];
  const bands = ["Identification", "Screening", "Included"].map((label, at) =>
    banner(label, MARGIN, edges[at], BAND, edges[at + 1] - edges[at] - 4, BAND_FILL),
  );

  const width = LEFT + arms.length * (ARM_WIDTH + ARM_GAP) - ARM_GAP + MARGIN;
  const notes = report.notes.flatMap((note) =>
    wrapWords(note.split(" "), (line) => textWidth(line, NOTE_FONT, false) <= width - LEFT - MARGIN),
  );
  const height = edges[3] + notes.length * LEADING + MARGIN;
  const svg = element(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      width,
      height,
      viewBox: `0 0 ${short(width)} ${short(height)}`,
      role: "img",
    },
    [
      "",
      element("title", {}, "PRISMA 2020 flow diagram"),
      element("rect", { width, height, fill: "#ffffff" }),
      group({ "font-family": "Helvetica, Arial, sans-serif", "font-size": FONT, fill: INK }, [
        ...bands,
        ...arms.flatMap((rows, at) => drawArm(rows, at, tops, ends[at])),
        boxAt(included, LEFT, includedTop, ARM_STYLES[0].fill),
        ...notes.map((note, at) => text(note, { x: LEFT, y: edges[3] + (at + 0.7) * LEADING, "font-size": NOTE_FONT })),
      ]),
      "",
    ].join("\n"),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${svg}\n`;
}
