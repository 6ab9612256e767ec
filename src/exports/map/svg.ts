import { findCentre, type Point } from "../../domain/networks/layout/geometry.js";
import { element, group, svgFile, text, title } from "../common/svg.js";
import { textWidth } from "../common/text-width.js";
import { wrapWords } from "../common/wrap.js";
import type { Drawing } from "./drawing.js";
import { LABEL_CORNER, Labeller, type Line, type Surface } from "./labels.js";
import { BACKGROUND, FAINT_INK, FONT, getClusterFill, getNodeColour, INK, RETRACTED_RED } from "./palette.js";
import { CURVATURE, computeExtent, getLinkOpacity } from "./style.js";
import { drawClusterLegend, drawSizeLegend } from "./svg-legend.js";

/** 180 mm, the width of a journal's page. No text is smaller than 10 px, which is 7.5 pt at this size. */
const WIDTH = 680;
const MARGIN = 14;
const TALLEST_MAP = 600;
const AREA_PER_LABEL = 6000;
const CAPTION = { top: 46, size: 11, lineHeight: 14 };
/** The height of the row that explains the nodes' sizes. */
const SIZES_ROW = 34;
const RETRACTED_RING = { stroke: RETRACTED_RED, "stroke-width": 1.8 };

const formatPoint = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

function createSurface(drawing: Drawing, top: number): Surface {
  const extent = computeExtent(drawing);
  const [width, height] = [extent.right - extent.left, extent.bottom - extent.top];
  const scale = Math.min((WIDTH - 2 * MARGIN) / width, TALLEST_MAP / height, 1);
  const bounds = {
    left: MARGIN / 2,
    top,
    right: WIDTH - MARGIN / 2,
    bottom: top + Math.ceil(height * scale),
  };
  const [from, to] = [findCentre(extent), findCentre(bounds)];
  return {
    bounds,
    project: ({ x, y }) => ({ x: to.x + (x - from.x) * scale, y: to.y + (y - from.y) * scale }),
    radius: (radius) => radius * scale,
    areaPerLabel: AREA_PER_LABEL,
    measureText: textWidth,
  };
}

function drawShapes({ nodes, links, clusters }: Drawing, { project, radius }: Surface): string[] {
  const clusterAreas = clusters.map(({ outline, colour }) =>
    element("path", { d: `M${outline.map(project).map(formatPoint).join("L")}Z`, fill: getClusterFill(colour) }),
  );
  const curves = links.map(({ source, target, width }) => {
    const [a, b] = [project(nodes[source]), project(nodes[target])];
    const bend = { x: (a.x + b.x) / 2 + (b.y - a.y) * CURVATURE, y: (a.y + b.y) / 2 - (b.x - a.x) * CURVATURE };
    return element("path", {
      d: `M${formatPoint(a)}Q${formatPoint(bend)} ${formatPoint(b)}`,
      stroke: nodes[source].colour,
      "stroke-width": radius(width),
      "stroke-opacity": getLinkOpacity(nodes[source], nodes[target]),
    });
  });
  const circles = nodes.map((node) => {
    const { x, y } = project(node);
    const fill = getNodeColour(node.colour, node.radius / nodes[0].radius);
    return element(
      "circle",
      { cx: x, cy: y, r: radius(node.radius), fill, ...(node.retracted && RETRACTED_RING) },
      title(node.name),
    );
  });
  return [
    group({ id: "islands" }, clusterAreas),
    group({ id: "links", fill: "none" }, curves),
    group({ id: "nodes", stroke: BACKGROUND, "stroke-width": 0.4 }, circles),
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
    "stroke-width": 3,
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
  const fitsLine = (line: string): boolean => textWidth(line, CAPTION.size, false) <= WIDTH - 2 * MARGIN;
  const caption = wrapWords(drawing.caption.split(" "), fitsLine);
  const getBaseline = (line: number): number => CAPTION.top + line * CAPTION.lineHeight;
  const surface = createSurface(drawing, getBaseline(caption.length - 0.5));
  const legend = drawClusterLegend(drawing, WIDTH - 2 * MARGIN);
  const legendTop = surface.bounds.bottom + SIZES_ROW;
  const height = legendTop + legend.height + MARGIN - 6;
  const sizesAt = `translate(${WIDTH - MARGIN} ${legendTop - SIZES_ROW / 2 - 2})`;
  const content = [
    group({ id: "heading" }, [
      text(drawing.wording.title, { x: MARGIN, y: 28, "font-size": 16, "font-weight": "bold" }),
      ...caption.map((line, at) =>
        text(line, { x: MARGIN, y: getBaseline(at), "font-size": CAPTION.size, fill: FAINT_INK }),
      ),
    ]),
    ...drawShapes(drawing, surface),
    ...drawLabels(drawing, surface),
    group({ id: "sizes", transform: sizesAt }, drawSizeLegend(drawing, surface.radius(1))),
    group({ id: "legend", transform: `translate(${MARGIN} ${legendTop})` }, legend.parts),
  ];
  return svgFile({ name: drawing.wording.title, width: WIDTH, height }, { "font-family": FONT, fill: INK }, content);
}
