import { findCentre, type Point } from "../../domain/networks/layout/geometry.js";
import { element, group, svgFile, text, title } from "../common/svg.js";
import { textWidth } from "../common/text-width.js";
import type { Drawing } from "./drawing.js";
import { LABEL_CORNER, Labeller, type Line, type Surface } from "./labels.js";
import { BACKGROUND, clusterFill, FAINT_INK, FONT, INK, nodeColour, RETRACTED_RED } from "./palette.js";
import { CURVATURE, computeExtent, linkOpacity } from "./style.js";
import { drawClusterLegend, drawSizeLegend } from "./svg-legend.js";

const WIDTH = 1200;
const MARGIN = 28;
const HEADER = 72;
const TALLEST_MAP = 900;
const RETRACTED_RING = { stroke: RETRACTED_RED, "stroke-width": 2.5 };

const formatPoint = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

function createSurface(drawing: Drawing): Surface {
  const extent = computeExtent(drawing);
  const [width, height] = [extent.right - extent.left, extent.bottom - extent.top];
  const scale = Math.min((WIDTH - 2 * MARGIN) / width, TALLEST_MAP / height, 1.3);
  const bounds = {
    left: MARGIN / 2,
    top: HEADER,
    right: WIDTH - MARGIN / 2,
    bottom: HEADER + Math.ceil(height * scale),
  };
  const [from, to] = [findCentre(extent), findCentre(bounds)];
  return {
    bounds,
    project: ({ x, y }) => ({ x: to.x + (x - from.x) * scale, y: to.y + (y - from.y) * scale }),
    radius: (radius) => radius * scale,
    measureText: textWidth,
  };
}

function drawShapes({ nodes, links, clusters }: Drawing, { project, radius }: Surface): string[] {
  const clusterAreas = clusters.map(({ outline, colour }) =>
    element("path", { d: `M${outline.map(project).map(formatPoint).join("L")}Z`, fill: clusterFill(colour) }),
  );
  const curves = links.map(({ source, target, width }) => {
    const [a, b] = [project(nodes[source]), project(nodes[target])];
    const bend = { x: (a.x + b.x) / 2 + (b.y - a.y) * CURVATURE, y: (a.y + b.y) / 2 - (b.x - a.x) * CURVATURE };
    return element("path", {
      d: `M${formatPoint(a)}Q${formatPoint(bend)} ${formatPoint(b)}`,
      stroke: nodes[source].colour,
      "stroke-width": width,
      "stroke-opacity": linkOpacity(nodes[source], nodes[target]),
    });
  });
  const circles = nodes.map((node) => {
    const { x, y } = project(node);
    const fill = nodeColour(node.colour, node.radius / nodes[0].radius);
    return element(
      "circle",
      { cx: x, cy: y, r: radius(node.radius), fill, ...(node.retracted && RETRACTED_RING) },
      title(node.name),
    );
  });
  return [
    group({ id: "islands" }, clusterAreas),
    group({ id: "links", fill: "none" }, curves),
    group({ id: "nodes", stroke: BACKGROUND, "stroke-width": 0.7 }, circles),
  ];
}

function drawLabels({ nodes, clusters }: Drawing, surface: Surface): string[] {
  const labeller = new Labeller(surface, nodes);
  for (const cluster of clusters) labeller.placeClusterLabel(cluster, cluster.colour);
  labeller.placeNodeLabels(nodes);
  const drawLine = (line: Line): string => text(line.text, { x: line.x, y: line.y, "font-size": line.size });
  const names = labeller.clusterLabels.flatMap(({ box: { left, top, right, bottom }, colour, lines }) => [
    element("rect", { x: left, y: top, width: right - left, height: bottom - top, rx: LABEL_CORNER, fill: colour }),
    ...lines.map(drawLine),
  ]);
  const labels = labeller.labels.map(drawLine);
  // The white halo behind each label is a separate text element, because office programs ignore `paint-order`.
  const halo = {
    fill: BACKGROUND,
    stroke: BACKGROUND,
    "stroke-width": 3.5,
    "stroke-linejoin": "round",
    "stroke-opacity": 0.9,
  };
  const centred = { "text-anchor": "middle" };
  return [
    group({ id: "halos", "aria-hidden": "true", ...centred, ...halo }, labels),
    group({ id: "labels", ...centred }, labels),
    group({ id: "cluster-names", ...centred, fill: BACKGROUND, "font-weight": "bold" }, names),
  ];
}

/**
 * Writes the map as an SVG figure for publication: plain shapes and text, in named groups that a drawing program can
 * edit.
 */
export function renderSvg(drawing: Drawing): string {
  const surface = createSurface(drawing);
  const legend = drawClusterLegend(drawing, WIDTH - 2 * MARGIN);
  const legendTop = surface.bounds.bottom + 6;
  const height = legendTop + legend.height + MARGIN - 6;
  const content = [
    group({ id: "heading" }, [
      text(drawing.wording.title, { x: MARGIN, y: 42, "font-size": 22, "font-weight": "bold" }),
      text(drawing.caption, { x: MARGIN, y: 64, "font-size": 13, fill: FAINT_INK }),
    ]),
    ...drawShapes(drawing, surface),
    ...drawLabels(drawing, surface),
    group({ id: "sizes", transform: `translate(${WIDTH - MARGIN} 44)` }, drawSizeLegend(drawing, surface.radius(1))),
    group({ id: "legend", transform: `translate(${MARGIN} ${legendTop})` }, legend.parts),
  ];
  return svgFile({ name: drawing.wording.title, width: WIDTH, height }, { "font-family": FONT, fill: INK }, content);
}
