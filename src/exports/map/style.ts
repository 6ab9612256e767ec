// Drawing settings that the SVG figure and the HTML page share.
import { type Box, computeBounds, FRAME, findCentre } from "../../domain/networks/layout/geometry.js";
import type { Drawing, DrawnNode } from "./drawing.js";

/** How far a link curves from the straight line, as a share of its length. */
export const CURVATURE = 0.14;

/** Links between clusters are long and many, so they are fainter. */
export const getLinkOpacity = (source: DrawnNode, target: DrawnNode): number =>
  source.cluster === target.cluster ? 0.3 : 0.16;

/** The margin leaves room for the cluster labels, which are drawn above and below the clusters. */
const MARGIN = { x: 36, y: 60 };

/** The area to show, in map coordinates. It has a minimum size, so that a map of a few nodes is not magnified. */
export function computeExtent({ nodes }: Drawing): Box {
  const box = computeBounds(nodes);
  const { x, y } = findCentre(box);
  const halfWidth = Math.max(box.right - box.left, FRAME.width / 2) / 2 + MARGIN.x;
  const halfHeight = Math.max(box.bottom - box.top, FRAME.height / 2) / 2 + MARGIN.y;
  return { left: x - halfWidth, right: x + halfWidth, top: y - halfHeight, bottom: y + halfHeight };
}
