import Graph from "graphology";
import { BACKGROUND, getNodeColour, INK, mix } from "../../exports/map/palette.js";
import { CURVATURE, getLinkOpacity } from "../../exports/map/style.js";
import type { Scene } from "./scene.js";

/** How far the nodes that are not highlighted are blended into the background. */
const FADE = 0.85;
/** Sigma's antialiasing makes a link look this much thinner, so it is added to each width. */
const FEATHER = 0.6;

/** Converts a scene to the graph that sigma renders, in which y points up and each node and edge has its own colour. */
export function buildGraph({ drawing, colouring, selected, highlighted }: Scene): Graph {
  const { nodes, links } = drawing;
  const isHighlighted = (node: number): boolean => highlighted?.has(node) ?? true;
  const graph = new Graph({ multi: true });
  for (const [index, node] of nodes.entries()) {
    const baseColour = colouring.getColour(node);
    const colour =
      colouring.id === "cluster" && !highlighted
        ? getNodeColour(baseColour, node.radius / nodes[0].radius)
        : baseColour;
    graph.addNode(index, {
      x: node.x,
      y: -node.y,
      size: node.radius,
      color: isHighlighted(index) ? colour : mix(colour, BACKGROUND, FADE),
    });
  }
  const addLink = (source: number, target: number, width: number, color: string, opacity: number): void => {
    graph.addEdge(source, target, { size: width + FEATHER, color, opacity, curvature: CURVATURE });
  };
  if (selected !== undefined) {
    const { neighbours } = nodes[selected];
    for (const [other, weight] of neighbours) addLink(selected, other, 0.7 + weight / neighbours[0][1], INK, 0.45);
    return graph;
  }
  for (const { source, target, width } of links) {
    if (!isHighlighted(source) || !isHighlighted(target)) continue;
    addLink(source, target, width, colouring.getColour(nodes[source]), getLinkOpacity(nodes[source], nodes[target]));
  }
  return graph;
}
