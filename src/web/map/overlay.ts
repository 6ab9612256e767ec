import type { Box } from "../../domain/networks/layout/geometry.js";
import type { DrawnCluster, DrawnNode } from "../../exports/map/drawing.js";
import { type ClusterLabel, LABEL_CORNER, Labeller, type Surface } from "../../exports/map/labels.js";
import { clusterFill, FONT, GREY, INK, PAPER, RETRACTED_RED } from "../../exports/map/palette.js";
import { BY_CLUSTER } from "./colouring.js";
import type { Scene } from "./scene.js";

type Pen = CanvasRenderingContext2D;

const RING_GAP = 2.5;

export const fontOf = (size: number, bold: boolean): string => `${bold ? "bold " : ""}${size}px ${FONT}`;

/** A blank pen that draws in CSS pixels, sharp on any screen. */
export function freshPen(canvas: HTMLCanvasElement, { right, bottom }: Box): Pen {
  canvas.width = right * devicePixelRatio;
  canvas.height = bottom * devicePixelRatio;
  const pen = canvas.getContext("2d") as Pen;
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

const tintOf = (cluster: DrawnCluster, scene: Scene): string =>
  scene.colouring === BY_CLUSTER ? cluster.colour : GREY;

export function paintClusters(pen: Pen, scene: Scene, surface: Surface): void {
  for (const cluster of scene.drawing.clusters) {
    pen.beginPath();
    for (const { x, y } of cluster.outline.map(surface.project)) pen.lineTo(x, y);
    pen.fillStyle = clusterFill(tintOf(cluster, scene));
    pen.fill();
  }
}

function paintPlate(pen: Pen, { box, colour, lines }: ClusterLabel): void {
  pen.beginPath();
  pen.roundRect(box.left, box.top, box.right - box.left, box.bottom - box.top, LABEL_CORNER);
  pen.fillStyle = colour;
  pen.fill();
  pen.fillStyle = PAPER;
  for (const { text, x, y, size } of lines) {
    pen.font = fontOf(size, true);
    pen.fillText(text, x, y);
  }
}

function paintRing(pen: Pen, node: DrawnNode, colour: string, surface: Surface): void {
  const { x, y } = surface.project(node);
  pen.beginPath();
  pen.arc(x, y, surface.radius(node.radius), 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2 });
  pen.stroke();
}

/** Sigma thins its own labels by a grid, which lets long ones collide; these are placed by their measured size. */
export function paintLabels(pen: Pen, scene: Scene, surface: Surface): void {
  const { drawing, selected, lit } = scene;
  const prominent = drawing.nodes.filter((_, at) => lit?.has(at) ?? true);
  const labeller = new Labeller(surface, prominent);
  const chosen = selected === undefined ? undefined : drawing.nodes[selected];
  for (const node of prominent) if (node.retracted) paintRing(pen, node, RETRACTED_RED, surface);
  if (chosen) {
    const ringed = { ...chosen, radius: chosen.radius + RING_GAP / surface.radius(1) };
    paintRing(pen, ringed, INK, surface);
    labeller.nameNode(ringed, 0, chosen.label || chosen.name);
  }
  for (const cluster of drawing.clusters) labeller.nameCluster(cluster, tintOf(cluster, scene));
  labeller.nameNodes(prominent.filter((node) => node !== chosen));
  Object.assign(pen, { textAlign: "center", lineJoin: "round", lineWidth: 3.5, strokeStyle: `${PAPER}e6` });
  pen.fillStyle = INK;
  for (const { text, x, y, size } of labeller.labels) {
    pen.font = fontOf(size, false);
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
  for (const plate of labeller.plates) paintPlate(pen, plate);
}
