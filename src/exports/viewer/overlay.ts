import type { Box } from "../../graph/layout/geometry.js";
import type { DrawnCluster, DrawnNode } from "../map/drawing.js";
import { airFor, type Label, Labeller, type Surface } from "../map/labels.js";
import { FONT, GREY, INK, landColour, PAPER } from "../map/palette.js";
import { BY_CLUSTER } from "./colouring.js";
import type { Scene } from "./scene.js";

type Pen = CanvasRenderingContext2D;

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

export function paintIslands(pen: Pen, scene: Scene, surface: Surface): void {
  for (const cluster of scene.drawing.clusters) {
    pen.beginPath();
    for (const { x, y } of cluster.outline.map(surface.project)) pen.lineTo(x, y);
    pen.fillStyle = landColour(tintOf(cluster, scene));
    pen.fill();
  }
}

function paintLabel(pen: Pen, { text, x, y, size, colour, plate }: Label): void {
  pen.font = fontOf(size, plate !== undefined);
  if (plate) {
    pen.beginPath();
    pen.roundRect(plate.left, plate.top, plate.right - plate.left, plate.bottom - plate.top, size);
    pen.fillStyle = plate.colour;
    pen.fill();
  } else {
    pen.strokeText(text, x, y + size * 0.35);
  }
  pen.fillStyle = colour;
  pen.fillText(text, x, y + size * 0.35);
}

function paintRing(pen: Pen, node: DrawnNode, surface: Surface): void {
  const { x, y } = surface.project(node);
  pen.beginPath();
  pen.arc(x, y, surface.radius(node.radius) + 2.5, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: INK, lineWidth: 2 });
  pen.stroke();
}

/** Sigma thins its own labels by a grid, which lets long ones collide; these are placed by their measured size. */
export function paintLabels(pen: Pen, scene: Scene, surface: Surface): void {
  const { drawing, selected, lit } = scene;
  const labeller = new Labeller(surface);
  if (selected !== undefined) {
    const node = drawing.nodes[selected];
    paintRing(pen, node, surface);
    labeller.nameNode(node, 0, node.label || node.name);
  }
  for (const cluster of drawing.clusters) labeller.nameCluster(cluster, tintOf(cluster, scene));
  const named = drawing.nodes.filter((_, at) => at !== selected && (lit?.has(at) ?? true));
  for (const node of named) labeller.nameNode(node, airFor(named.length));
  Object.assign(pen, { textAlign: "center", lineJoin: "round", lineWidth: 3.5, strokeStyle: `${PAPER}e6` });
  for (const label of labeller.labels) paintLabel(pen, label);
}
