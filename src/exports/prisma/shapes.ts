import { grouped } from "../../domain/common/text.js";
import { rounded } from "../../domain/networks/layout/geometry.js";
import { element, group, text } from "../common/svg.js";
import { textWidth } from "../common/text-width.js";
import { wrapWords } from "../common/wrap.js";
import type { Box } from "./boxes.js";

export const FONT_SIZE = 12;
export const LEADING = 16;
export const INK = "#1a1a1a";
const FAINT = "#6b6b6b";
const PADDING = 10;
const INDENT = 9;
const ARROWHEAD = 7;

const countText = (count: number | null): string => (count === null ? "(not recorded)" : `(n = ${grouped(count)})`);

type TextLine = { content: string; x: number; bold: boolean };
export type Typeset = { lines: TextLine[]; width: number; height: number; isUnrecorded: boolean };

export function typeset(box: Box, width: number): Typeset {
  const lines = box.flatMap(({ label, count, depth = 0, bold = false }) => {
    const x = PADDING + depth * INDENT;
    // An item's further lines hang, so that two long items do not read as one.
    const hanging = x + depth * INDENT;
    const fits = (line: string): boolean => textWidth(line, FONT_SIZE, bold) <= width - hanging - PADDING / 2;
    const [words, tally] = [label.split(/\s+/), count === undefined ? [] : [countText(count)]];
    // A count stays in one piece, and in a box of its own it takes the second line, as in the template.
    const wrapped = box.length === 1 ? [...wrapWords(words, fits), ...tally] : wrapWords([...words, ...tally], fits);
    return wrapped.map((content, at) => ({ content, x: at === 0 ? x : hanging, bold }));
  });
  const isUnrecorded = box.every(({ count }) => count === null);
  return { lines, width, height: lines.length * LEADING + 2 * PADDING, isUnrecorded };
}

export function boxAt({ lines, width, height, isUnrecorded }: Typeset, x: number, y: number, fill: string): string {
  const outline = { stroke: isUnrecorded ? FAINT : INK, ...(isUnrecorded && { "stroke-dasharray": "4 3" }) };
  return group({ fill: isUnrecorded ? FAINT : INK }, [
    element("rect", { x, y, width, height, fill, ...outline }),
    ...lines.map((line, at) =>
      text(line.content, {
        x: x + line.x,
        y: y + PADDING + FONT_SIZE + at * LEADING,
        ...(line.bold && { "font-weight": "bold" }),
      }),
    ),
  ]);
}

/** Heads are drawn, not markers, which word processors drop. */
export function arrow(...points: [x: number, y: number][]): string {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const [dx, dy] = [Math.sign(x - fromX) * ARROWHEAD, Math.sign(y - fromY) * ARROWHEAD];
  const listOf = (corners: number[][]): string => corners.map((corner) => corner.map(rounded).join()).join(" ");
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

export function banner(label: string, x: number, y: number, width: number, height: number, fill: string): string {
  const [centreX, centreY] = [x + width / 2, y + height / 2];
  const turned = height > width && { transform: `rotate(-90 ${rounded(centreX)} ${rounded(centreY)})` };
  return (
    element("rect", { x, y, width, height, rx: 6, fill }) +
    text(label, {
      x: centreX,
      y: centreY + FONT_SIZE * 0.35,
      "text-anchor": "middle",
      "font-weight": "bold",
      ...turned,
    })
  );
}
