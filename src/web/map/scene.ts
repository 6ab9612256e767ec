import type { Drawing } from "../../exports/map/drawing.js";
import type { Colouring } from "./colouring.js";

/** What the map shows at one moment. Nodes are identified by their index in `drawing.nodes`. */
export type Scene = {
  drawing: Drawing;
  colouring: Colouring;
  selected?: number;
  /** The nodes shown in full colour while the others fade: a node's neighbours, a search's matches or a cluster. */
  highlighted?: Set<number>;
  /** Whether the panel shows the whole of a long list. */
  listsAll?: boolean;
};

/** What a click in a panel or table can do. */
export type Actions = {
  selectNode(node: number): void;
  selectCluster(cluster: number): void;
  selectPaper(id: string): void;
  /** Lengthens a list that was cut after `listed` rows. */
  listAll(listed: number): void;
};
