// Paints the two canvases around sigma's: the cluster areas below it, and the labels and rings above it.
import type { Box } from "../../domain/networks/layout/geometry.js";
import type { DrawnCluster, DrawnNode } from "../../exports/map/drawing.js";
import { type ClusterLabel, LABEL_CORNER, Labeller, type Surface } from "../../exports/map/labels.js";
import { BACKGROUND, FONT, GREY, getClusterFill, INK, RETRACTED_RED } from "../../exports/map/palette.js";
import type { Scene } from "./scene.js";

type Context2D = CanvasRenderingContext2D;

const RING_GAP = 2.5;

export const formatFont = (size: number, bold: boolean): string => `${bold ? "bold " : ""}${size}px ${FONT}`;

/** Clears a canvas and returns a context that draws in CSS pixels at the screen's full resolution. */
export function resetCanvas(canvas: HTMLCanvasElement, { right, bottom }: Box): Context2D {
  canvas.width = right * devicePixelRatio;
  canvas.height = bottom * devicePixelRatio;
  const context = canvas.getContext("2d") as Context2D;
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

const getClusterColour = (cluster: DrawnCluster, scene: Scene): string =>
  scene.colouring.id === "cluster" ? cluster.colour : GREY;

export function paintClusters(context: Context2D, scene: Scene, surface: Surface): void {
  for (const cluster of scene.drawing.clusters) {
    context.beginPath();
    for (const { x, y } of cluster.outline.map(surface.project)) context.lineTo(x, y);
    context.fillStyle = getClusterFill(getClusterColour(cluster, scene));
    context.fill();
  }
}

function paintClusterLabel(context: Context2D, { box, colour, lines }: ClusterLabel): void {
  context.beginPath();
  context.roundRect(box.left, box.top, box.right - box.left, box.bottom - box.top, LABEL_CORNER);
  context.fillStyle = colour;
  context.fill();
  context.fillStyle = BACKGROUND;
  for (const { text, x, y, size } of lines) {
    context.font = formatFont(size, true);
    context.fillText(text, x, y);
  }
}

function paintRing(context: Context2D, node: DrawnNode, colour: string, surface: Surface): void {
  const { x, y } = surface.project(node);
  context.beginPath();
  context.arc(x, y, surface.radius(node.radius), 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: colour, lineWidth: 2 });
  context.stroke();
}

/**
 * Paints labels and rings. Sigma chooses its own labels by a grid, which lets long ones overlap, so we place them by
 * their measured size instead.
 */
export function paintLabels(context: Context2D, scene: Scene, surface: Surface): void {
  const { drawing, selected, highlighted } = scene;
  const highlightedNodes = drawing.nodes.filter((_, index) => highlighted?.has(index) ?? true);
  const labeller = new Labeller(surface, highlightedNodes);
  const chosen = selected === undefined ? undefined : drawing.nodes[selected];
  for (const node of highlightedNodes) if (node.retracted) paintRing(context, node, RETRACTED_RED, surface);
  if (chosen) {
    const ringed = { ...chosen, radius: chosen.radius + RING_GAP / surface.radius(1) };
    paintRing(context, ringed, INK, surface);
    labeller.placeNodeLabel(ringed, 0, chosen.label || chosen.name);
  }
  for (const cluster of drawing.clusters) labeller.placeClusterLabel(cluster, getClusterColour(cluster, scene));
  labeller.placeNodeLabels(highlightedNodes.filter((node) => node !== chosen));
  Object.assign(context, { textAlign: "center", lineJoin: "round", lineWidth: 3.5, strokeStyle: `${BACKGROUND}e6` });
  context.fillStyle = INK;
  for (const { text, x, y, size } of labeller.labels) {
    context.font = formatFont(size, false);
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
  for (const label of labeller.clusterLabels) paintClusterLabel(context, label);
}
