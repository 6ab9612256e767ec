// The axes and margins that the figures share.

import { axisX, axisY, frame, gridX, gridY, type Markish } from "@observablehq/plot";
import { formatNumber } from "../../../domain/common/text.js";
import { type Chart, countLines, fitText, GRID, LINE_HEIGHT, listTicks, measure, WIDTH } from "./chart.js";

const AXIS = { labelAnchor: "center", labelArrow: "none", tickSize: 4 } as const;
const GRID_LINES = { stroke: GRID, strokeOpacity: 1 };
export const MARGIN_RIGHT = 18;
/** The bottom margin that holds an axis with its title. */
export const AXIS_HEIGHT = 40;

const formatTick = (value: number): string => `${value < 0 ? "−" : ""}${formatNumber(Math.abs(value))}`;

// The labels are given as `text`, because on a logarithmic axis Plot leaves out some of those of `tickFormat`.
export const drawBottomAxis = (label: string, ticks: number[], tickFormat = formatTick): Markish =>
  axisX(ticks, { ...AXIS, label, labelOffset: AXIS_HEIGHT - 5, text: tickFormat });

const drawVerticalGrid = (ticks: number[]): Markish => gridX(ticks, GRID_LINES);

/** An axis of years with as many ticks as fit in `width` pixels. */
export function drawYearAxis(label: string, first: number, last: number, width: number, withGrid = false): Markish {
  const ticks = listTicks(first, last, Math.max(Math.floor((width * (last - first)) / (last - first + 1) / 36), 1) + 1);
  return [withGrid ? drawVerticalGrid(ticks) : null, drawBottomAxis(label, ticks, String)];
}

/** A vertical axis with grid lines, and the left margin that it needs. */
export function createLeftAxis(
  label: string,
  ticks: number[],
  tickFormat = formatTick,
): { marginLeft: number; axis: Markish } {
  const marginLeft = Math.ceil(Math.max(...ticks.map((tick) => measure(tickFormat(tick))))) + 30;
  return {
    marginLeft,
    axis: [gridY(ticks, GRID_LINES), axisY(ticks, { ...AXIS, label, labelOffset: marginLeft - 3, text: tickFormat })],
  };
}

type Rows = Required<Pick<Chart, "height" | "marginLeft" | "marginTop" | "marginRight" | "marginBottom" | "y">>;

/**
 * Lays out a chart with one labelled row for each name. Marks take a row's index for `y`, because two rows may have
 * the same name. Returns the chart's options, the labels, and the width left for the marks.
 */
export function layOutRows(
  names: readonly string[],
  marginTop: number,
  labelWidth = 190,
  marginRight = MARGIN_RIGHT,
): { options: Rows; labels: Markish; width: number; rowHeight: number } {
  const labels = names.map((name) => fitText(name, labelWidth));
  const rowHeight = LINE_HEIGHT * Math.max(...labels.map(countLines)) + 4;
  const marginLeft = Math.ceil(Math.max(...labels.map(measure))) + 10;
  const height = marginTop + rowHeight * names.length + AXIS_HEIGHT;
  return {
    options: {
      height,
      marginLeft,
      marginTop,
      marginRight,
      marginBottom: AXIS_HEIGHT,
      y: { type: "band", domain: [...names.keys()], padding: 0, round: false },
    },
    labels: [
      axisY({ tickFormat: (row: number) => labels[row], tickSize: 0, tickPadding: 6, label: null }),
      frame({ anchor: "bottom" }),
    ],
    width: WIDTH - marginLeft - marginRight,
    rowHeight,
  };
}
