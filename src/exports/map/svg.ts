import { centreOf, type Point } from "../../domain/networks/layout/geometry.js";
import { element, group, svgFile, text, title } from "../common/svg.js";
import { textWidth } from "../common/text-width.js";
import type { Drawing } from "./drawing.js";
import { LABEL_CORNER, Labeller, type Line, type Surface } from "./labels.js";
import { clusterFill, FAINT_INK, FONT, INK, nodeColour, PAPER, RETRACTED_RED } from "./palette.js";
import { CURVATURE, extentOf, linkOpacity } from "./style.js";
import { clusterLegend, sizeLegend } from "./svg-legend.js";

const WIDTH = 1200;
const MARGIN = 28;
const HEADER = 72;
const TALLEST_MAP = 900;
const RETRACTED_RING = { stroke: RETRACTED_RED, "stroke-width": 2.5 };

const pair = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

function surfaceFor(drawing: Drawing): Surface {
  const extent = extentOf(drawing);
  const [width, height] = [extent.right - extent.left, extent.bottom - extent.top];
  const scale = Math.min((WIDTH - 2 * MARGIN) / width, TALLEST_MAP / height, 1.3);
  const bounds = {
    left: MARGIN / 2,
    top: HEADER,
    right: WIDTH - MARGIN / 2,
    bottom: HEADER + Math.ceil(height * scale),
  };
  const [from, to] = [centreOf(extent), centreOf(bounds)];
  return {
    bounds,
    project: ({ x, y }) => ({ x: to.x + (x - from.x) * scale, y: to.y + (y - from.y) * scale }),
    radius: (radius) => radius * scale,
    widthOf: textWidth,
  };
}

function shapes({ nodes, links, clusters }: Drawing, { project, radius }: Surface): string[] {
  const islands = clusters.map(({ outline, colour }) =>
    element("path", { d: `M${outline.map(project).map(pair).join("L")}Z`, fill: clusterFill(colour) }),
  );
  const curves = links.map(({ source, target, width }) => {
    const [a, b] = [project(nodes[source]), project(nodes[target])];
    const bend = { x: (a.x + b.x) / 2 + (b.y - a.y) * CURVATURE, y: (a.y + b.y) / 2 - (b.x - a.x) * CURVATURE };
    return element("path", {
      d: `M${pair(a)}Q${pair(bend)} ${pair(b)}`,
      stroke: nodes[source].colour,
      "stroke-width": width,
      "stroke-opacity": linkOpacity(nodes[source], nodes[target]),
    });
  });
  const dots = nodes.map((node) => {
    const { x, y } = project(node);
    const fill = nodeColour(node.colour, node.radius / nodes[0].radius);
    return element(
      "circle",
      { cx: x, cy: y, r: radius(node.radius), fill, ...(node.retracted && RETRACTED_RING) },
      title(node.name),
    );
  });
  return [
    group({ id: "islands" }, islands),
    group({ id: "links", fill: "none" }, curves),
    group({ id: "nodes", stroke: PAPER, "stroke-width": 0.7 }, dots),
  ];
}

function lettering({ nodes, clusters }: Drawing, surface: Surface): string[] {
  const labeller = new Labeller(surface, nodes);
  for (const cluster of clusters) labeller.nameCluster(cluster, cluster.colour);
  labeller.nameNodes(nodes);
  const lineOf = (line: Line): string => text(line.text, { x: line.x, y: line.y, "font-size": line.size });
  const names = labeller.plates.flatMap(({ box: { left, top, right, bottom }, colour, lines }) => [
    element("rect", { x: left, y: top, width: right - left, height: bottom - top, rx: LABEL_CORNER, fill: colour }),
    ...lines.map(lineOf),
  ]);
  const labels = labeller.labels.map(lineOf);
  // The halos are text of their own because office programs ignore `paint-order`.
  const halo = { fill: PAPER, stroke: PAPER, "stroke-width": 3.5, "stroke-linejoin": "round", "stroke-opacity": 0.9 };
  const centred = { "text-anchor": "middle" };
  return [
    group({ id: "halos", "aria-hidden": "true", ...centred, ...halo }, labels),
    group({ id: "labels", ...centred }, labels),
    group({ id: "cluster-names", ...centred, fill: PAPER, "font-weight": "bold" }, names),
  ];
}

/** The map as a figure for a paper: plain shapes and text, in named groups that a drawing program can edit. */
export function renderSvg(drawing: Drawing): string {
  const surface = surfaceFor(drawing);
  const legend = clusterLegend(drawing, WIDTH - 2 * MARGIN);
  const legendTop = surface.bounds.bottom + 6;
  const height = legendTop + legend.height + MARGIN - 6;
  const content = [
    group({ id: "heading" }, [
      text(drawing.wording.title, { x: MARGIN, y: 42, "font-size": 22, "font-weight": "bold" }),
      text(drawing.caption, { x: MARGIN, y: 64, "font-size": 13, fill: FAINT_INK }),
    ]),
    ...shapes(drawing, surface),
    ...lettering(drawing, surface),
    group({ id: "sizes", transform: `translate(${WIDTH - MARGIN} 44)` }, sizeLegend(drawing, surface.radius(1))),
    group({ id: "legend", transform: `translate(${MARGIN} ${legendTop})` }, legend.parts),
  ];
  return svgFile({ name: drawing.wording.title, width: WIDTH, height }, { "font-family": FONT, fill: INK }, content);
}
