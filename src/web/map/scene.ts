import type { Drawing } from "../../exports/map/drawing.js";
import type { Colouring } from "./colouring.js";

/** What the map shows at one moment. Nodes are named by their position in the drawing. */
export type Scene = {
  drawing: Drawing;
  colouring: Colouring;
  selected?: number;
  /** The nodes that stand out, while the others fade: neighbours, matches or a cluster. */
  lit?: Set<number>;
};
