// Draws a chart with Observable Plot, as an SVG file for one column of a journal. All text has one size, which is
// 7.5 pt at the file's own width of 88 mm, and 7.2 pt at 85 mm.

import { type Markish, type PlotOptions, plot } from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { escapeMarkup } from "../../common/escape.js";
import { element, svgFile } from "../../common/svg.js";
import { textWidth } from "../../common/text-width.js";
import { wrapWords } from "../../common/wrap.js";
import { CLUSTER_COLOURS, FONT, INK } from "../../map/palette.js";

export const WIDTH = 400;
export const FONT_SIZE = 12;
export const LINE_HEIGHT = 13;
const WIDTH_IN_MILLIMETRES = 88;

export const [BLUE, ORANGE, , , , VERMILION] = CLUSTER_COLOURS;
export const GRID = "#e3e6ea";
export const BAND = "#f1f3f5";
export const DASHES = "4 3";

/** `caption` says what the marks mean. `extras` are SVG elements in the chart's own pixels, such as a legend. */
export type Chart = PlotOptions & { height: number; marks: Markish[]; extras?: string[] };
export type Figure = { suffix?: string; caption: string; chart: Chart };

export const measure = (text: string): number =>
  Math.max(...text.split("\n").map((line) => textWidth(line, FONT_SIZE, false)));
export const countLines = (text: string): number => text.split("\n").length;

/** Breaks text into at most `most` lines of a width. What does not fit ends in an ellipsis. */
export function fitText(text: string, width: number, most = 2): string {
  const lines = wrapWords(text.slice(0, 200).split(/\s+/), (line) => measure(line) <= width);
  if (lines.length <= most) return lines.join("\n");
  const last = [...lines.slice(most - 1).join(" ")];
  while (last.length > 0 && measure(`${last.join("")}…`) > width) last.pop();
  return [...lines.slice(0, most - 1), `${last.join("").trimEnd()}…`].join("\n");
}

/** At most `most` whole numbers between two values, at a step of 1, 2 or 5 times a power of ten. */
export function listTicks(low: number, high: number, most: number): number[] {
  for (let power = 1; ; power *= 10) {
    for (const step of [power, 2 * power, 5 * power]) {
      const [first, last] = [Math.ceil(low / step), Math.floor(high / step)];
      if (last - first < most) return Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step + 0);
    }
  }
}

type DomNode = {
  nodeType: number;
  localName: string;
  textContent: string;
  attributes: Iterable<{ name: string; value: string }>;
  childNodes: DomNode[];
};
const TEXT_NODE = 3;

/**
 * Writes Plot's elements with short numbers, and without its style sheet, which office programs ignore, or its names
 * for marks.
 */
function serialize({ nodeType, localName, textContent, attributes, childNodes }: DomNode): string {
  if (nodeType === TEXT_NODE) return escapeMarkup(textContent);
  if (localName === "style") return "";
  const written = [...attributes]
    .filter(({ name }) => name !== "aria-label")
    .map(({ name, value }) => [
      name,
      value
        .replace("currentColor", INK)
        .replace(/-?\d+\.\d{3,}(e-\d+)?/g, (number) => String(Number(Number(number).toFixed(2)))),
    ]);
  return element(
    localName,
    Object.fromEntries(written),
    childNodes.length > 0 ? childNodes.map(serialize).join("") : undefined,
  );
}

export function renderChart({ extras = [], ...options }: Chart, name: string): string {
  const { document } = parseHTML("<html></html>");
  const svg = plot({ width: WIDTH, figure: false, document, ...options }) as unknown as DomNode;
  const size = (pixels: number): string => `${((pixels * WIDTH_IN_MILLIMETRES) / WIDTH).toFixed(1)}mm`;
  return svgFile(
    { name, width: WIDTH, height: options.height },
    {
      width: size(WIDTH),
      height: size(options.height),
      role: "img",
      "font-family": FONT,
      "font-size": FONT_SIZE,
      "text-anchor": "middle",
      fill: INK,
    },
    [...svg.childNodes.map(serialize), ...extras],
  );
}
