import { shorten } from "../../domain/text.js";
import { type Box, boundsOf, centreOf, type Disc, type Point } from "../../graph/layout/geometry.js";
import type { DrawnCluster, DrawnNode } from "./drawing.js";
import { INK, nameColour, PAPER } from "./palette.js";

/** A line of text, by its middle. A cluster's name is bold and stands on a plate. */
export type Label = Point & { text: string; size: number; colour: string; plate?: Box & { colour: string } };

/** Where a map is being drawn: a figure or the screen. */
export type Surface = {
  bounds: Box;
  project(point: Point): Point;
  radius(mapRadius: number): number;
  widthOf(text: string, size: number, bold: boolean): number;
};

/** In square pixels. Past this density, the lightest nodes wait for a zoom to be named. */
const AREA_PER_LABEL = 9000;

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
  readonly labels: Label[] = [];
  private readonly taken: Box[] = [];

  constructor(private readonly surface: Surface) {}

  /** On the island's upper shore, else its lower one, else its middle; by number alone where no name fits. */
  nameCluster({ cluster, label, outline }: DrawnCluster, colour: string): void {
    const shore = boundsOf(outline.map((point) => ({ ...this.surface.project(point), radius: 0 })));
    const { x, y } = centreOf(shore);
    const across = shore.right - shore.left;
    const size = Math.round(Math.min(Math.max(across / 14, 11), 15));
    const name = `${cluster} · ${shorten(label, Math.min(Math.max(Math.round(across / 4.5), 20), 44))}`;
    for (const text of [name, String(cluster)]) {
      const [width, height] = [this.surface.widthOf(text, size, true) + size * 1.2, size * 1.6];
      const spots = [shore.top - size / 3, shore.bottom + size / 3, y].map((level) => ({ x, y: level }));
      const spot = this.claim(spots, width + 4, height + 4);
      if (!spot) continue;
      const plate = { ...boxAround(spot, width, height), colour: nameColour(colour) };
      this.labels.push({ ...spot, text, size, colour: PAPER, plate });
      return;
    }
  }

  /** Below or above the node, which then stays uncovered. `air` keeps a crowd of labels from hiding the map. */
  nameNode(node: DrawnNode, air: number, text = node.label): void {
    const { left, top, right, bottom } = this.surface.bounds;
    if (this.labels.length > ((right - left) * (bottom - top)) / AREA_PER_LABEL) return;
    const disc: Disc = { ...this.surface.project(node), radius: this.surface.radius(node.radius) };
    const core = boxAround(disc, disc.radius, disc.radius);
    if (text === "" || !this.isFree(core)) return;
    const size = Math.round(Math.min(Math.max(8.5 + disc.radius * 0.3, 10), 15));
    const offset = disc.radius + size * 0.55;
    const spots = [disc.y + offset, disc.y - offset].map((y) => ({ x: disc.x, y }));
    const spot = this.claim(spots, this.surface.widthOf(text, size, false) + 4 + air, size + 2 + air);
    if (!spot) return;
    this.taken.push(core);
    this.labels.push({ ...spot, text, size, colour: INK });
  }

  private isFree(box: Box): boolean {
    return within(box, this.surface.bounds) && !this.taken.some((other) => overlap(box, other));
  }

  private claim(spots: Point[], width: number, height: number): Point | undefined {
    const spot = spots.find((candidate) => this.isFree(boxAround(candidate, width, height)));
    if (spot) this.taken.push(boxAround(spot, width, height));
    return spot;
  }
}

/** The free space around each label: more on a crowded map. */
export const airFor = (nodeCount: number): number => Math.min(nodeCount / 30, 15);
