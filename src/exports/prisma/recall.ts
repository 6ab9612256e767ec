// The recall curve: how many records had been accepted as screening went on.
import { formatCount, formatNumber } from "../../domain/common/text.js";
import { roundCoordinate } from "../../domain/networks/layout/geometry.js";
import type { RecallCurve } from "../../service/prisma/ports.js";
import { BOM, csvRow } from "../common/csv.js";
import { element, group, svgFile, text } from "../common/svg.js";
import { FONT_SIZE, INK, LINE_HEIGHT } from "./shapes.js";

const [LEFT, TOP, PLOT_WIDTH, PLOT_HEIGHT] = [70, 20, 550, 300];
const BOTTOM = TOP + PLOT_HEIGHT;
const CURVE_INK = "#1f5fa8";
const FAINT_INK = "#6b6b6b";

type Point = [read: number, found: number];

/** The number accepted after each record that was read. */
function countFound({ papers }: RecallCurve): number[] {
  let found = 0;
  return papers.map(({ accepted }) => (accepted ? ++found : found));
}

/** Whole numbers from 0 to `most`, in at most eight steps of 1, 2 or 5 times a power of ten. */
function chooseTicks(most: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 8)));
  const step = power * ([1, 2, 5].find((factor) => most / (factor * power) <= 8) ?? 10);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, at) => at * step);
}

/** Only the points at which the curve turns, so that the file stays small for a long review. */
const listCorners = ({ papers }: RecallCurve, found: number[]): Point[] => [
  [0, 0],
  ...found.flatMap((count, at): Point[] => (papers[at].accepted === papers[at + 1]?.accepted ? [] : [[at + 1, count]])),
];

function writeCaption({ papers, unread }: RecallCurve, accepted: number): string[] {
  return [
    `${formatCount(papers.length, "record")} read and decided at screening, of which ${formatNumber(accepted)} accepted. Dashed: the same records in random order.`,
    ...(unread > 0
      ? [
          `Shaded: ${formatCount(unread, "record")} undecided or set aside, of which it is not known how many are relevant.`,
        ]
      : []),
  ];
}

export function renderRecallCurve(curve: RecallCurve): string {
  const found = countFound(curve);
  const [read, accepted] = [found.length, found.at(-1) ?? 0];
  const [mostX, mostY] = [read + curve.unread, Math.max(1, accepted) * 1.05];
  const toX = (count: number): number => LEFT + (count / mostX) * PLOT_WIDTH;
  const toY = (count: number): number => BOTTOM - (count / mostY) * PLOT_HEIGHT;
  const drawLine = (points: Point[], style: Record<string, string | number>): string =>
    element("polyline", {
      points: points.map(([x, y]) => [toX(x), toY(y)].map(roundCoordinate).join()).join(" "),
      fill: "none",
      ...style,
    });
  const caption = writeCaption(curve, accepted);
  const content = group({ "font-family": "Helvetica, Arial, sans-serif", "font-size": FONT_SIZE, fill: INK }, [
    element("rect", { x: toX(read), y: TOP, width: toX(mostX) - toX(read), height: PLOT_HEIGHT, fill: "#eeeeee" }),
    ...chooseTicks(mostY).flatMap((tick) => [
      drawLine(
        [
          [0, tick],
          [mostX, tick],
        ],
        { stroke: tick === 0 ? INK : "#dddddd" },
      ),
      text(formatNumber(tick), { x: LEFT - 8, y: toY(tick) + 4, "text-anchor": "end" }),
    ]),
    ...chooseTicks(mostX).flatMap((tick) => [
      element("line", { x1: toX(tick), x2: toX(tick), y1: BOTTOM, y2: BOTTOM + 5, stroke: INK }),
      text(formatNumber(tick), { x: toX(tick), y: BOTTOM + 19, "text-anchor": "middle" }),
    ]),
    drawLine(
      [
        [0, 0],
        [read, accepted],
      ],
      { stroke: FAINT_INK, "stroke-dasharray": "5 4" },
    ),
    drawLine(listCorners(curve, found), { stroke: CURVE_INK, "stroke-width": 2, "stroke-linejoin": "round" }),
    text("Records read, in the order of screening", {
      x: LEFT + PLOT_WIDTH / 2,
      y: BOTTOM + 40,
      "text-anchor": "middle",
    }),
    text("Records accepted", {
      "text-anchor": "middle",
      transform: `translate(18 ${TOP + PLOT_HEIGHT / 2}) rotate(-90)`,
    }),
    ...caption.map((line, at) => text(line, { x: LEFT, y: BOTTOM + 66 + at * LINE_HEIGHT, "font-size": 10.5 })),
  ]);
  const page = {
    name: "Recall curve",
    width: LEFT + PLOT_WIDTH + 30,
    height: BOTTOM + 64 + caption.length * LINE_HEIGHT,
  };
  return svgFile(page, { role: "img" }, [content]);
}

/** The curve's points, one row for each record that was read. */
export function renderRecallTable(curve: RecallCurve): string {
  const found = countFound(curve);
  const rows = curve.papers.map(({ id, accepted }, at) => [at + 1, id, accepted ? "accepted" : "rejected", found[at]]);
  return BOM + [["read", "id", "decision", "accepted_so_far"], ...rows].map(csvRow).join("");
}
