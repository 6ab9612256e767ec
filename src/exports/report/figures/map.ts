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
/** Where all nodes weigh about the same, the largest are smaller, so that links and labels stay visible. */
const MEDIAN_RADIUS = 5.5;
/** Nodes are pushed this far apart, across and down, to make room for their labels. */
const SPACING = { x: 66, y: 40 };
const SPREADING_ROUNDS = 80;
/** The first colours of the palette are those that stay distinct under colour blindness. */
const SAFE_COLOURS = 7;

/** Stretches the layout over the figure, and moves nodes apart where they crowd. */
function spreadNodes({ nodes }: Drawing): Disc[] {
  const { left, right, top, bottom } = computeBounds(nodes);
  const [heaviest, median] = [0, nodes.length >> 1].map((rank) => Math.sqrt(nodes[rank].weight || 1));
  const scale = Math.min(LARGEST_RADIUS / heaviest, MEDIAN_RADIUS / median);
  const discs = nodes.map(({ x, y, weight }) => ({
    x: MARGIN.x + ((x - left) / (right - left)) * (WIDTH - 2 * MARGIN.x),
    y: MARGIN.y + ((y - top) / (bottom - top)) * (HEIGHT - 2 * MARGIN.y),
    radius: Math.max(scale * Math.sqrt(weight), 2.5),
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
    source,
    target,
    width: width * 0.8,
  }));
  return (colours, entries) => {
    const legend = drawLegend(entries, HEIGHT + 2);
    const marks = [
      link(links, {
        x1: ({ a }) => a.x,
        y1: ({ a }) => a.y,
        x2: ({ b }) => b.x,
        y2: ({ b }) => b.y,
        stroke: ({ source, target }) => (colours[source] === colours[target] ? colours[source] : GREY),
        strokeOpacity: 0.45,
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
  const coloured = sortByFrequency(drawing.nodes.map(({ cluster }) => cluster)).slice(0, SAFE_COLOURS);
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
