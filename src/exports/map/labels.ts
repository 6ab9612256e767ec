// Positions the labels of clusters and nodes. The SVG figure and the HTML page both use it.

import {
  type Box,
  clamp,
  computeBounds,
  type Disc,
  findCentre,
  type Point,
} from "../../domain/networks/layout/geometry.js";
import { createBox, isWithin, overlaps } from "./boxes.js";
import type { DrawnCluster, DrawnNode } from "./drawing.js";
import { wrapName } from "./fit.js";
import { GREY, getClusterLabelColour } from "./palette.js";

/** A line of text. Its position is the middle of its baseline. */
export type Line = Point & { text: string; size: number };
/** A cluster's name, drawn in bold white on a box of the cluster's colour. */
export type ClusterLabel = { box: Box; colour: string; lines: Line[] };

/** What a map is drawn on: the SVG figure or the screen. It converts map coordinates to pixels and measures text. */
export type Surface = {
  bounds: Box;
  project(point: Point): Point;
  radius(mapRadius: number): number;
  /** At most one node label is drawn for this many square pixels. */
  areaPerLabel: number;
  measureText(text: string, size: number, bold: boolean): number;
};

export const LABEL_CORNER = 7;
/**
 * On a crowded map, a grey node with a smaller radius in pixels gets no label. Such nodes lie at the edge, where labels
 * would fit but would distract from the main clusters.
 */
const SMALLEST_GREY_NAMED = 6;
/**
 * On a narrower surface, such as a phone, names would cover the map, so a cluster gets one only if it is wide enough.
 */
const NARROW = { surface: 520, cluster: 200 };
const LINE_HEIGHT = 1.2;
/** The distance from the middle of a line down to its baseline, in ems. */
const BASELINE = 0.35;

/** The gap to keep around each label, in pixels. It is larger on a crowded map. */
const computeLabelGap = (nodeCount: number): number => Math.min(Math.floor(nodeCount / 50) * 2, 14);

/** Places labels so that none overlap. Labels placed earlier have priority, and one that does not fit is left out. */
export class Labeller {
  readonly clusterLabels: ClusterLabel[] = [];
  readonly labels: Line[] = [];
  private readonly taken: Box[] = [];
  private readonly nodeBoxes: { box: Box; radius: number; cluster?: number }[];

  constructor(
    private readonly surface: Surface,
    nodes: DrawnNode[],
  ) {
    this.nodeBoxes = nodes.map((node) => {
      const disc = this.projectNode(node);
      return { box: createBox(disc, 2 * disc.radius, 2 * disc.radius), radius: disc.radius, cluster: node.cluster };
    });
  }

  /**
   * Places a cluster's label on its top or bottom edge, where it covers the fewest nodes. If the name does not fit, the
   * label is the cluster's number alone.
   */
  placeClusterLabel({ cluster, mapLabel, outline }: DrawnCluster, colour: string): void {
    const { project, measureText, bounds } = this.surface;
    const clusterBox = computeBounds(outline.map((point) => ({ ...project(point), radius: 0 })));
    const across = clusterBox.right - clusterBox.left;
    const size = Math.round(clamp(across / 16, 11, 14));
    const name = wrapName(`${cluster}\u00a0·\u00a0${mapLabel}`, clamp(across * 0.8, 135, 250), (text) =>
      measureText(text, size, true),
    );
    const hasRoom = bounds.right - bounds.left >= NARROW.surface || across >= NARROW.cluster;
    for (const texts of [...(hasRoom ? [name] : []), [String(cluster)]]) {
      const width = Math.max(...texts.map((text) => measureText(text, size, true))) + size;
      const height = size * (texts.length * LINE_HEIGHT + 0.5);
      const outward = height / 2 - 8;
      const levels = [clusterBox.top - outward, clusterBox.top + 4, clusterBox.bottom + outward, clusterBox.bottom - 4];
      const boxes = [0, -0.2, 0.2].flatMap((shift) =>
        levels.map((y) => createBox({ x: findCentre(clusterBox).x + shift * across, y }, width, height)),
      );
      // When zoomed in, the cluster's edges can be out of view, so also try the top of the view.
      if (!isWithin(clusterBox, bounds))
        boxes.push(createBox({ x: findCentre(clusterBox).x, y: bounds.top + height }, width, height));
      const [box] = boxes
        .filter((candidate) => this.isFree(candidate) && overlaps(candidate, clusterBox))
        .map((candidate, rank) => ({ candidate, cost: this.estimateCoveredArea(candidate, cluster) + 4 * rank }))
        .sort((a, b) => a.cost - b.cost)
        .map(({ candidate }) => candidate);
      if (!box) continue;
      const { x, y } = findCentre(box);
      const computeBaseline = (index: number): number =>
        y + size * (BASELINE + (index - (texts.length - 1) / 2) * LINE_HEIGHT);
      const lines = texts.map((text, index) => ({ text, size, x, y: computeBaseline(index) }));
      this.taken.push(createBox({ x, y }, width + 4, height + 4));
      this.clusterLabels.push({ box, colour: getClusterLabelColour(colour), lines });
      return;
    }
  }

  /**
   * Places the nodes' labels. Retracted papers go first, or their red ring could seem to belong to a neighbour's label.
   */
  placeNodeLabels(nodes: DrawnNode[]): void {
    const gap = computeLabelGap(nodes.length);
    for (const node of nodes) if (node.retracted) this.placeNodeLabel(node, gap);
    for (const node of nodes) if (!node.retracted) this.placeNodeLabel(node, gap);
  }

  /**
   * Places a label next to its node, and keeps later labels off that node. `gap` is the space kept free around the
   * label, so that labels do not hide the map.
   */
  placeNodeLabel(node: DrawnNode, gap: number, text = node.label): void {
    const { left, top, right, bottom } = this.surface.bounds;
    if (text === "" || this.labels.length > ((right - left) * (bottom - top)) / this.surface.areaPerLabel) return;
    const disc = this.projectNode(node);
    const core = createBox(disc, disc.radius, disc.radius);
    if (!this.isFree(core) || (gap > 0 && node.colour === GREY && disc.radius < SMALLEST_GREY_NAMED)) return;
    const size = Math.round(clamp(8.5 + disc.radius * 0.3, 10, 15));
    const width = this.surface.measureText(text, size, false);
    const offset = disc.radius + size * 0.55;
    const aside = disc.radius + width / 2 + 3;
    const [spot] = [
      [0, offset],
      [0, -offset],
      [aside, 0],
      [-aside, 0],
    ]
      .map(([across, down]) => ({ x: disc.x + across, y: disc.y + down }))
      .map((point) => ({ ...point, box: createBox(point, width + 4, size + 2) }))
      .filter(({ box }) => this.isFree(box))
      .sort((a, b) => this.estimateCoveredArea(a.box, node.cluster) - this.estimateCoveredArea(b.box, node.cluster));
    if (!spot) return;
    this.taken.push(core, createBox(spot, width + 4 + 2 * gap, size + 2 + 2 * gap));
    this.labels.push({ text, size, x: spot.x, y: spot.y + size * BASELINE });
  }

  private projectNode(node: DrawnNode): Disc {
    return { ...this.surface.project(node), radius: this.surface.radius(node.radius) };
  }

  private isFree(box: Box): boolean {
    return isWithin(box, this.surface.bounds) && !this.taken.some((other) => overlaps(box, other));
  }

  /**
   * Estimates the area of the nodes that a label would cover. Nodes of other clusters count three times, because the
   * label would seem to be theirs.
   */
  private estimateCoveredArea(box: Box, cluster: number | undefined): number {
    let area = 0;
    for (const nodeBox of this.nodeBoxes)
      if (overlaps(box, nodeBox.box)) area += nodeBox.radius ** 2 * (nodeBox.cluster === cluster ? 1 : 3);
    return area;
  }
}
