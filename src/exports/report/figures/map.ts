/** A network as a map for one column, coloured by cluster and, for keywords, also by mean year. */

import { dot, link } from "@observablehq/plot";
import { sortByFrequency } from "../../../domain/common/collections.js";
import { clamp, computeBounds, type Disc } from "../../../domain/networks/layout/geometry.js";
import type { Network } from "../../../domain/networks/network.js";
import { type Drawing, draw } from "../../map/drawing.js";
import { BACKGROUND, CLUSTER_COLOURS, GREY, scaleColour } from "../../map/palette.js";
import { type Chart, type Figure, fitText, WIDTH } from "./chart.js";
import { drawLegend, type LegendEntry } from "./legend.js";
import { drawLabels, PIXELS, placeLabels } from "./pixels.js";

const HEIGHT = 420;
const MARGIN = { x: 30, y: 22 };
const LARGEST_RADIUS = 13;
/** Nodes are pushed this far apart, across and down, to make room for their labels. */
const SPACING = { x: 66, y: 40 };
const SPREADING_ROUNDS = 80;

/** Stretches the layout over the figure, and moves nodes apart where they crowd. */
function spreadNodes({ nodes }: Drawing): Disc[] {
  const { left, right, top, bottom } = computeBounds(nodes);
  const discs = nodes.map(({ x, y, weight }) => ({
    x: MARGIN.x + ((x - left) / (right - left)) * (WIDTH - 2 * MARGIN.x),
    y: MARGIN.y + ((y - top) / (bottom - top)) * (HEIGHT - 2 * MARGIN.y),
    radius: Math.max(LARGEST_RADIUS * Math.sqrt(weight / (nodes[0].weight || 1)), 2.5),
  }));
  for (let round = 0; round < SPREADING_ROUNDS; round++) {
    for (const [at, one] of discs.entries()) {
      for (const other of discs.slice(0, at)) {
        const [across, down] = [one.x - other.x, one.y - other.y];
        const nearness = Math.sqrt((across / SPACING.x) ** 2 + (down / SPACING.y) ** 2);
        const push = nearness > 0 && nearness < 1 ? (1 - nearness) / nearness / 4 : 0;
        Object.assign(one, { x: one.x + across * push, y: one.y + down * push });
        Object.assign(other, { x: other.x - across * push, y: other.y - down * push });
      }
    }
    for (const disc of discs)
      Object.assign(disc, {
        x: clamp(disc.x, MARGIN.x, WIDTH - MARGIN.x),
        y: clamp(disc.y, MARGIN.y, HEIGHT - MARGIN.y),
      });
  }
  return discs;
}

function createPainter(drawing: Drawing): (colours: string[], entries: LegendEntry[]) => Chart {
  const discs = spreadNodes(drawing);
  const labelled = drawing.nodes.map(({ label }, at) => ({
    ...discs[at],
    texts: [...new Set([fitText(label, 120, 2), fitText(label, 80, 3)])],
  }));
  const labels = placeLabels(labelled, { left: 0, right: WIDTH, top: 0, bottom: HEIGHT }, 4);
  const links = drawing.links.map(({ source, target, width }) => ({
    a: discs[source],
    b: discs[target],
    width: width * 0.7,
  }));
  return (colours, entries) => {
    const legend = drawLegend(entries, HEIGHT + 2);
    const marks = [
      link(links, {
        x1: ({ a }) => a.x,
        y1: ({ a }) => a.y,
        x2: ({ b }) => b.x,
        y2: ({ b }) => b.y,
        stroke: GREY,
        strokeOpacity: 0.6,
        strokeWidth: "width",
      }),
      dot(discs, { x: "x", y: "y", r: "radius", fill: colours, stroke: BACKGROUND, strokeWidth: 0.8 }),
      drawLabels(labels),
    ];
    return { ...PIXELS, height: HEIGHT + legend.height, marks, extras: legend.extras };
  };
}

/** The same map, coloured by the mean year of each node's papers. There is none unless the years are known and differ. */
function drawYearOverlay(network: Network, drawing: Drawing, paint: ReturnType<typeof createPainter>): Figure[] {
  const meanYears = new Map(network.nodes.map(({ id, mean_year }) => [id, mean_year]));
  const known = [...meanYears.values()].filter((year) => year !== undefined);
  const [first, last] = [Math.min(...known), Math.max(...known)];
  if (!(last - first >= 0.5)) return [];
  const colours = drawing.nodes.map(({ id }) => {
    const year = meanYears.get(id);
    return year === undefined ? GREY : scaleColour((year - first) / (last - first));
  });
  const entries = [0, 0.25, 0.5, 0.75, 1].map((share) => ({
    label: (first + share * (last - first)).toFixed(1),
    colour: scaleColour(share),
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
  const paint = createPainter(drawing);
  const coloured = sortByFrequency(drawing.nodes.map(({ cluster }) => cluster)).slice(0, CLUSTER_COLOURS.length);
  const getColour = (cluster: number | undefined): string => CLUSTER_COLOURS[coloured.indexOf(cluster)] ?? GREY;
  const colours = drawing.nodes.map(({ cluster }) => getColour(cluster));
  // The labels of works say nothing of their subject, so their clusters are named.
  const isOfWorks = network.kind === "cocitation" || network.kind === "bibliographic_coupling";
  const entries = network.clusters
    .filter(({ cluster }) => isOfWorks && coloured.includes(cluster))
    .map(({ cluster, label }) => ({ label: `${cluster}. ${label}`, colour: getColour(cluster), radius: 5 }));
  const { weight, link: linkMeaning } = drawing.wording;
  const caption =
    `Area stands for ${weight.toLowerCase()}, and colour for the cluster${colours.includes(GREY) ? " (grey for the others)" : ""}. ` +
    `The strongest links (${linkMeaning}) are drawn. Nodes are moved apart to make room for labels.`;
  const overlay = network.kind === "keyword_cooccurrence" ? drawYearOverlay(network, drawing, paint) : [];
  return [{ caption, chart: paint(colours, entries) }, ...overlay];
}
