// The choices of the map's "Colour by" menu, each with its legend.
import { distinct } from "../../domain/common/collections.js";
import { STATUSES } from "../../domain/records/decision.js";
import type { Drawing, DrawnNode } from "../../exports/map/drawing.js";
import { GREY, getScaleColour, STATUS_COLOURS } from "../../exports/map/palette.js";

/** A colour, what it means, and how many nodes have it. */
type LegendEntry = { colour: string; text: string; count: number };

export type Colouring = { id: string; title: string; getColour(node: DrawnNode): string; legend: LegendEntry[] };

export const STATUS_LABELS = { accepted: "Accepted", candidate: "Undecided", rejected: "Rejected" };

const MOST_CLASSES = 6;

/** Builds a colouring from named classes. A node for which `classify` gives -1 is grey. */
function colourByClass(
  nodes: DrawnNode[],
  classes: { colour: string; text: string }[],
  classify: (node: DrawnNode) => number,
  greyMeans: string,
): Pick<Colouring, "getColour" | "legend"> {
  const count = (index: number): number => nodes.filter((node) => classify(node) === index).length;
  const legend = classes.map((entry, index) => ({ ...entry, count: count(index) }));
  return {
    getColour: (node) => classes[classify(node)]?.colour ?? GREY,
    legend: [...legend, { colour: GREY, text: greyMeans, count: count(-1) }].filter((entry) => entry.count > 0),
  };
}

/**
 * Colours by a number, in classes of about equal size. On an even scale, a few very old or very cited works would leave
 * all the rest one colour.
 */
function colourByNumber(
  nodes: DrawnNode[],
  id: "year" | "citations" | "normalised",
  title: string,
  decimals: number,
): Colouring[] {
  const getValue = (node: DrawnNode): number => Number(node[id]?.toFixed(decimals));
  const values = nodes
    .map(getValue)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  if (values.length === 0) return [];
  const starts = distinct(
    Array.from({ length: MOST_CLASSES }, (_, at) => values[Math.floor((at * values.length) / MOST_CLASSES)]),
  );
  const classes = starts.map((start, at) => {
    const end = values.findLast((value) => value < (starts[at + 1] ?? Infinity)) ?? start;
    const text = distinct([start, end].map((value) => value.toFixed(decimals))).join("–");
    return { colour: getScaleColour(at / (starts.length - 1 || 1)), text };
  });
  const classify = (node: DrawnNode): number => starts.findLastIndex((start) => start <= getValue(node));
  return [{ id, title, ...colourByClass(nodes, classes, classify, "Unknown") }];
}

function colourByDecision(nodes: DrawnNode[]): Colouring[] {
  if (nodes.every((node) => !node.status)) return [];
  const classes = STATUSES.map((status) => ({ colour: STATUS_COLOURS[status], text: STATUS_LABELS[status] }));
  const classify = ({ status }: DrawnNode): number => (status ? STATUSES.indexOf(status) : -1);
  return [{ id: "decision", title: "Decision", ...colourByClass(nodes, classes, classify, "Not in the library") }];
}

/** The colourings for which the nodes have data. The first is by cluster, whose legend the panel draws itself. */
export const listColourings = ({ nodes, hasMeans }: Drawing): Colouring[] => [
  { id: "cluster", title: "Cluster", getColour: (node) => node.colour, legend: [] },
  ...colourByNumber(nodes, "year", hasMeans ? "Mean year" : "Year", hasMeans ? 1 : 0),
  ...colourByNumber(nodes, "citations", hasMeans ? "Mean citations" : "Citations", hasMeans ? 1 : 0),
  ...colourByNumber(nodes, "normalised", "Mean normalised citations", 2),
  ...colourByDecision(nodes),
];
