// A network as a map for one column, coloured by cluster and, for keywords, also by mean year.

import { dot, link } from "@observablehq/plot";
import { sortByFrequency } from "../../../domain/common/collections.js";
import { capitalise } from "../../../domain/common/text.js";
import { computeBounds, type Disc } from "../../../domain/networks/layout/geometry.js";
import type { Network } from "../../../domain/networks/network.js";
import { type Drawing, draw } from "../../map/drawing.js";
import { BACKGROUND, CLUSTER_COLOURS, GREY, getScaleColour } from "../../map/palette.js";
import { type Chart, countLines, type Figure, fitText, LINE_HEIGHT, measure } from "./chart.js";
import { drawLegend, type LegendEntry } from "./legend.js";
import { drawLabels, PIXELS, type PlacedLabel } from "./pixels.js";
import { spaceOut } from "./spacing.js";

const LARGEST_RADIUS = 13;
/** Where all nodes weigh about the same, the largest are smaller, so that the links stay visible. */
const MEDIAN_RADIUS = 5.5;
const LABEL_WIDTH = 118;
/** The space around a node with its label. It keeps a label nearer to its own node than to any other. */
const PADDING = { x: 8, y: 7 };
/** The first colours of the palette are those that stay distinct under colour blindness. */
const SAFE_COLOURS = 7;

const isOfWorks = ({ kind }: Network): boolean => kind === "cocitation" || kind === "bibliographic_coupling";

/** Stretches the layout over the figure, with each label directly under its node. */
function placeNodes(network: Network, { nodes }: Drawing): { discs: Disc[]; labels: PlacedLabel[]; height: number } {
  const { left, right, top, bottom } = computeBounds(nodes);
  const [heaviest, median] = [0, nodes.length >> 1].map((rank) => Math.sqrt(nodes[rank].weight || 1));
  const scale = Math.min(LARGEST_RADIUS / heaviest, MEDIAN_RADIUS / median);
  const radii = nodes.map(({ weight }) => Math.max(scale * Math.sqrt(weight), 2.5));
  const texts = nodes.map(({ label, name }) =>
    fitText(
      isOfWorks(network) ? label : network.kind === "keyword_cooccurrence" ? capitalise(name) : name,
      LABEL_WIDTH,
      3,
    ),
  );
  const textHeights = texts.map((text) => countLines(text) * LINE_HEIGHT);
  const boxes = spaceOut(
    nodes.map(({ x, y }, at) => ({
      x: (x - left) / (right - left),
      y: (y - top) / (bottom - top),
      width: Math.max(measure(texts[at]), 2 * radii[at]) + PADDING.x,
      height: 2 * radii[at] + textHeights[at] + PADDING.y,
    })),
  );
  return {
    discs: boxes.map(({ x, y }, at) => ({ x, y: y - textHeights[at] / 2, radius: radii[at] })),
    labels: boxes.map(({ x, y }, at) => ({ x, y: y + radii[at], text: texts[at] })),
    height: Math.ceil(Math.max(...boxes.map(({ y, height }) => y + height / 2))),
  };
}

function createPainter(network: Network, drawing: Drawing): (colours: string[], entries: LegendEntry[]) => Chart {
  const { discs, labels, height } = placeNodes(network, drawing);
  const links = drawing.links.map(({ source, target, width }) => ({
    a: discs[source],
    b: discs[target],
    source,
    target,
    width: width * 0.8,
  }));
  return (colours, entries) => {
    const legend = drawLegend(entries, height + 6);
    const marks = [
      link(links, {
        x1: ({ a }) => a.x,
        y1: ({ a }) => a.y,
        x2: ({ b }) => b.x,
        y2: ({ b }) => b.y,
        stroke: ({ source, target }) => (colours[source] === colours[target] ? colours[source] : GREY),
        strokeOpacity: 0.5,
        strokeWidth: "width",
      }),
      dot(discs, { x: "x", y: "y", r: "radius", fill: colours, stroke: BACKGROUND, strokeWidth: 0.8 }),
      drawLabels(labels),
    ];
    return { ...PIXELS, height: height + 4 + legend.height, marks, extras: legend.extras };
  };
}

/**
 * The same map, coloured by the mean year of each node's papers. There is none unless the years are known and differ.
 */
function drawYearOverlay(network: Network, drawing: Drawing, paint: ReturnType<typeof createPainter>): Figure[] {
  const meanYears = new Map(network.nodes.map(({ id, mean_year }) => [id, mean_year]));
  const known = [...meanYears.values()].filter((year) => year !== undefined);
  const [first, last] = [Math.min(...known), Math.max(...known)];
  if (!(last - first >= 0.5)) return [];
  const colours = drawing.nodes.map(({ id }) => {
    const year = meanYears.get(id);
    return year === undefined ? GREY : getScaleColour((year - first) / (last - first));
  });
  const entries = [0, 0.25, 0.5, 0.75, 1].map((share) => ({
    label: (first + share * (last - first)).toFixed(1),
    colour: getScaleColour(share),
    radius: 5,
  }));
  return [
    {
      suffix: "years",
      caption: "The same map, coloured by the mean year of each keyword's papers.",
      chart: paint(colours, entries),
    },
  ];
}

export function drawMap(network: Network): Figure[] {
  const drawing = draw(network);
  const paint = createPainter(network, drawing);
  const coloured = sortByFrequency(drawing.nodes.map(({ cluster }) => cluster)).slice(0, SAFE_COLOURS);
  const getColour = (cluster: number | undefined): string => CLUSTER_COLOURS[coloured.indexOf(cluster)] ?? GREY;
  const colours = drawing.nodes.map(({ cluster }) => getColour(cluster));
  // The labels of works say nothing of their subject, so their clusters are named.
  const entries = network.clusters
    .filter(({ cluster }) => isOfWorks(network) && coloured.includes(cluster))
    .map(({ cluster, label }) => ({ label: `${cluster}. ${label}`, colour: getColour(cluster), radius: 5 }));
  const { weight, link: linkMeaning } = drawing.wording;
  const caption =
    `Area stands for ${weight.toLowerCase()}, and colour for the cluster${colours.includes(GREY) ? " (grey for the others)" : ""}. ` +
    `The strongest links (${linkMeaning}) are drawn. Nodes are moved apart to make room for labels.`;
  const overlay = network.kind === "keyword_cooccurrence" ? drawYearOverlay(network, drawing, paint) : [];
  return [{ caption, chart: paint(colours, entries) }, ...overlay];
}
