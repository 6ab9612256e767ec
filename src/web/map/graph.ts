import Graph from "graphology";
import { INK, mix, nodeColour, PAPER } from "../../exports/map/palette.js";
import { CURVATURE, linkOpacity } from "../../exports/map/style.js";
import { BY_CLUSTER } from "./colouring.js";
import type { Scene } from "./scene.js";

const FADE = 0.85;
/** Sigma's antialiasing takes this much from a link's width. */
const FEATHER = 0.6;

/** The scene as sigma takes it: y points up, and each item carries its own colour. */
export function graphOf({ drawing, colouring, selected, lit }: Scene): Graph {
  const { nodes, links } = drawing;
  const isLit = (node: number): boolean => lit?.has(node) ?? true;
  const graph = new Graph({ multi: true });
  for (const [at, node] of nodes.entries()) {
    const own = colouring.colourOf(node);
    const colour = colouring === BY_CLUSTER && !lit ? nodeColour(own, node.radius / nodes[0].radius) : own;
    graph.addNode(at, {
      x: node.x,
      y: -node.y,
      size: node.radius,
      color: isLit(at) ? colour : mix(colour, PAPER, FADE),
    });
  }
  const join = (source: number, target: number, width: number, color: string, opacity: number): void => {
    graph.addEdge(source, target, { size: width + FEATHER, color, opacity, curvature: CURVATURE });
  };
  if (selected !== undefined) {
    const { neighbours } = nodes[selected];
    for (const [other, weight] of neighbours) join(selected, other, 0.7 + weight / neighbours[0][1], INK, 0.45);
    return graph;
  }
  for (const { source, target, width } of links) {
    if (!isLit(source) || !isLit(target)) continue;
    join(source, target, width, colouring.colourOf(nodes[source]), linkOpacity(nodes[source], nodes[target]));
  }
  return graph;
}
