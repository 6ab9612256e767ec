import type { Drawing } from "../../exports/map/drawing.js";
import type { Colouring } from "./colouring.js";

/** What the map shows at one moment. Nodes are identified by their index in `drawing.nodes`. */
export type Scene = {
  drawing: Drawing;
  colouring: Colouring;
  selected?: number;
  /** The nodes shown in full colour while the others fade: a node's neighbours, a search's matches or a cluster. */
  highlighted?: Set<number>;
};
