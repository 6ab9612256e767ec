// The SVG shapes of the PRISMA flow diagram: boxes, arrows and headings.
import { formatNumber } from "../../domain/common/text.js";
import { roundCoordinate } from "../../domain/networks/layout/geometry.js";
import { element, group, text } from "../common/svg.js";
import { textWidth } from "../common/text-width.js";
import { wrapWords } from "../common/wrap.js";
import type { Box } from "./boxes.js";

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 16;
export const INK = "#1a1a1a";
const FAINT_INK = "#6b6b6b";
const PADDING = 10;
const INDENT = 9;
const ARROWHEAD = 7;

const formatIfRecorded = (count: number | null): string =>
  count === null ? "(not recorded)" : `(n = ${formatNumber(count)})`;

type TextLine = { content: string; x: number; bold: boolean };
export type BoxLayout = { lines: TextLine[]; width: number; height: number; isUnrecorded: boolean };

/** Wraps a box's text to `width` and works out the box's height. */
export function layOutBox(box: Box, width: number): BoxLayout {
  const lines = box.flatMap(({ label, count, depth = 0, bold = false }) => {
    const x = PADDING + depth * INDENT;
    // An item's continuation lines are indented, so that two long items do not read as one.
    const hanging = x + depth * INDENT;
    const fits = (line: string): boolean => textWidth(line, FONT_SIZE, bold) <= width - hanging - PADDING / 2;
    const [words, countWords] = [label.split(/\s+/), count === undefined ? [] : [formatIfRecorded(count)]];
    // A count is never split across lines. In a box with one item it gets its own line, as in PRISMA's template.
    const wrapped =
      box.length === 1 ? [...wrapWords(words, fits), ...countWords] : wrapWords([...words, ...countWords], fits);
    return wrapped.map((content, index) => ({ content, x: index === 0 ? x : hanging, bold }));
  });
  const isUnrecorded = box.every(({ count }) => count === null);
  return { lines, width, height: lines.length * LINE_HEIGHT + 2 * PADDING, isUnrecorded };
}

export function drawBox({ lines, width, height, isUnrecorded }: BoxLayout, x: number, y: number, fill: string): string {
  const outline = { stroke: isUnrecorded ? FAINT_INK : INK, ...(isUnrecorded && { "stroke-dasharray": "4 3" }) };
  return group({ fill: isUnrecorded ? FAINT_INK : INK }, [
    element("rect", { x, y, width, height, fill, ...outline }),
    ...lines.map((line, index) =>
      text(line.content, {
        x: x + line.x,
        y: y + PADDING + FONT_SIZE + index * LINE_HEIGHT,
        ...(line.bold && { "font-weight": "bold" }),
      }),
    ),
  ]);
}

/** Draws an arrow through the points. Its head is a polygon, because word processors drop SVG markers. */
export function drawArrow(...points: [x: number, y: number][]): string {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const [dx, dy] = [Math.sign(x - fromX) * ARROWHEAD, Math.sign(y - fromY) * ARROWHEAD];
  const formatPoints = (corners: number[][]): string =>
    corners.map((corner) => corner.map(roundCoordinate).join()).join(" ");
  const head = [
    [x, y],
    [x - dx - dy / 2, y - dy - dx / 2],
    [x - dx + dy / 2, y - dy + dx / 2],
  ];
  return (
    element("polyline", {
      points: formatPoints([...points.slice(0, -1), [x - dx, y - dy]]),
      fill: "none",
      stroke: INK,
    }) + element("polygon", { points: formatPoints(head), fill: INK })
  );
}

/** Draws a heading on a coloured bar. The text is rotated if the bar is taller than it is wide. */
export function drawBanner(label: string, x: number, y: number, width: number, height: number, fill: string): string {
  const [centreX, centreY] = [x + width / 2, y + height / 2];
  const rotation = height > width && {
    transform: `rotate(-90 ${roundCoordinate(centreX)} ${roundCoordinate(centreY)})`,
  };
  return (
    element("rect", { x, y, width, height, rx: 6, fill }) +
    text(label, {
      x: centreX,
      y: centreY + FONT_SIZE * 0.35,
      "text-anchor": "middle",
      "font-weight": "bold",
      ...rotation,
    })
  );
}
