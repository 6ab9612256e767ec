import type { Entry } from "../formats/format.js";
import type { Decoded } from "./decode.js";

/** An export file whose format is known, with its entries ready to be read. */
export type OpenFile = Omit<Decoded, "text"> & {
  format: string;
  batches: AsyncIterable<Entry[]> | Iterable<Entry>[];
  /** The file is large JSON Lines, so its lines can be read in parallel in place of `batches`. */
  hasJsonLines?: true;
  /** What an entry's `line` counts, if not lines. */
  unit?: "row" | "record";
  /** A warning about the whole file, as opposed to one of its entries. */
  warning?: string;
};
