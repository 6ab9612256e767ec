import { type Box, boundsOf, centreOf, clamped, type Disc, type Point } from "../../domain/networks/layout/geometry.js";
import type { DrawnCluster, DrawnNode } from "./drawing.js";
import { wrapName } from "./fit.js";
import { GREY, nameColour } from "./palette.js";

/** A line of text, by the middle of its baseline. */
export type Line = Point & { text: string; size: number };
/** A cluster's name, in bold white on its colour. */
export type ClusterLabel = { box: Box; colour: string; lines: Line[] };

/** Where a map is being drawn: a figure or the screen. */
export type Surface = {
  bounds: Box;
  project(point: Point): Point;
  radius(mapRadius: number): number;
  widthOf(text: string, size: number, bold: boolean): number;
};

export const LABEL_CORNER = 7;
/** In square pixels. Past this density, the lightest nodes wait for a zoom to be named. */
const AREA_PER_LABEL = 9000;
/** In pixels. The small fry around a map have room for labels, but would draw the eye from its subject. */
const SMALLEST_GREY_NAMED = 6;
const LINE_HEIGHT = 1.2;
/** From the middle of a line down to its baseline, in ems. */
const BASELINE = 0.35;

/** The free space around each label: more on a crowded map. */
const airFor = (nodeCount: number): number => Math.min(Math.floor(nodeCount / 50) * 2, 14);

const boxAround = ({ x, y }: Point, width: number, height: number): Box => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});

const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

const within = (box: Box, bounds: Box): boolean =>
  box.left >= bounds.left && box.right <= bounds.right && box.top >= bounds.top && box.bottom <= bounds.bottom;

/** Hands out the room on a surface, first come, first served, so that no two labels collide. */
export class Labeller {
  readonly plates: ClusterLabel[] = [];
  readonly labels: Line[] = [];
  private readonly taken: Box[] = [];
  private readonly dots: { box: Box; radius: number; cluster?: number }[];

  constructor(
    private readonly surface: Surface,
    nodes: DrawnNode[],
  ) {
    this.dots = nodes.map((node) => {
      const disc = this.discOf(node);
      return { box: boxAround(disc, 2 * disc.radius, 2 * disc.radius), radius: disc.radius, cluster: node.cluster };
    });
  }

  /** On the island's upper or lower shore, where it hides least; by number alone where no name fits. */
  nameCluster({ cluster, plate, outline }: DrawnCluster, colour: string): void {
    const { project, widthOf, bounds } = this.surface;
    const shore = boundsOf(outline.map((point) => ({ ...project(point), radius: 0 })));
    const across = shore.right - shore.left;
    const size = Math.round(clamped(across / 16, 11, 14));
    const name = wrapName(`${cluster}\u00a0·\u00a0${plate}`, clamped(across * 0.8, 135, 250), (text) =>
      widthOf(text, size, true),
    );
    for (const texts of [name, [String(cluster)]]) {
      const width = Math.max(...texts.map((text) => widthOf(text, size, true))) + size;
      const height = size * (texts.length * LINE_HEIGHT + 0.5);
      const outward = height / 2 - 8;
      const levels = [shore.top - outward, shore.top + 4, shore.bottom + outward, shore.bottom - 4];
      const boxes = [0, -0.2, 0.2].flatMap((shift) =>
        levels.map((y) => boxAround({ x: centreOf(shore).x + shift * across, y }, width, height)),
      );
      // Zoomed in, the shores can lie outside the view.
      if (!within(shore, bounds))
        boxes.push(boxAround({ x: centreOf(shore).x, y: bounds.top + height }, width, height));
      const [box] = boxes
        .filter((candidate) => this.isFree(candidate) && overlap(candidate, shore))
        .map((candidate, rank) => ({ candidate, cost: this.hiddenBy(candidate, cluster) + 4 * rank }))
        .sort((a, b) => a.cost - b.cost)
        .map(({ candidate }) => candidate);
      if (!box) continue;
      const { x, y } = centreOf(box);
      const baselineOf = (at: number): number => y + size * (BASELINE + (at - (texts.length - 1) / 2) * LINE_HEIGHT);
      const lines = texts.map((text, at) => ({ text, size, x, y: baselineOf(at) }));
      this.taken.push(boxAround({ x, y }, width + 4, height + 4));
      this.plates.push({ box, colour: nameColour(colour), lines });
      return;
    }
  }

  /** Retracted papers go first, or a ring could seem to belong to a neighbour's label. */
  nameNodes(nodes: DrawnNode[]): void {
    const air = airFor(nodes.length);
    for (const node of nodes) if (node.retracted) this.nameNode(node, air);
    for (const node of nodes) if (!node.retracted) this.nameNode(node, air);
  }

  /** Next to the node, which then stays uncovered. `air` keeps a crowd of labels from hiding the map. */
  nameNode(node: DrawnNode, air: number, text = node.label): void {
    const { left, top, right, bottom } = this.surface.bounds;
    if (text === "" || this.labels.length > ((right - left) * (bottom - top)) / AREA_PER_LABEL) return;
    const disc = this.discOf(node);
    const core = boxAround(disc, disc.radius, disc.radius);
    if (!this.isFree(core) || (air > 0 && node.colour === GREY && disc.radius < SMALLEST_GREY_NAMED)) return;
    const size = Math.round(clamped(8.5 + disc.radius * 0.3, 10, 15));
    const width = this.surface.widthOf(text, size, false);
    const offset = disc.radius + size * 0.55;
    const aside = disc.radius + width / 2 + 3;
    const [spot] = [
      [0, offset],
      [0, -offset],
      [aside, 0],
      [-aside, 0],
    ]
      .map(([across, down]) => ({ x: disc.x + across, y: disc.y + down }))
      .map((point) => ({ ...point, box: boxAround(point, width + 4, size + 2) }))
      .filter(({ box }) => this.isFree(box))
      .sort((a, b) => this.hiddenBy(a.box, node.cluster) - this.hiddenBy(b.box, node.cluster));
    if (!spot) return;
    this.taken.push(core, boxAround(spot, width + 4 + 2 * air, size + 2 + 2 * air));
    this.labels.push({ text, size, x: spot.x, y: spot.y + size * BASELINE });
  }

  private discOf(node: DrawnNode): Disc {
    return { ...this.surface.project(node), radius: this.surface.radius(node.radius) };
  }

  private isFree(box: Box): boolean {
    return within(box, this.surface.bounds) && !this.taken.some((other) => overlap(box, other));
  }

  /** About the area of the nodes under a label. Another cluster's count more, since the label would seem theirs. */
  private hiddenBy(box: Box, cluster: number | undefined): number {
    let area = 0;
    for (const dot of this.dots) if (overlap(box, dot.box)) area += dot.radius ** 2 * (dot.cluster === cluster ? 1 : 3);
    return area;
  }
}
