import type { Description } from "./description.js";
import type { Traits } from "./traits.js";

/** A known work, or one spelling of a reference, on its way through matching. */
export type Entry = {
  /** The reference as it is spelt, or the known work's id. */
  name: string;
  description: Description;
  traits: Traits;
  /** How many reference lists have this spelling. 0 for a known work. */
  weight: number;
};
