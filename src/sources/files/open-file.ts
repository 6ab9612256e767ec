import type { Entry } from "../formats/format.js";
import type { Decoded } from "./decode.js";

/** Whole lines in UTF-8, and the number of the first. */
export type LineBlock = { bytes: Buffer; firstLine: number };

/** An export file whose format is known, with its entries ready to be read. */
export type OpenFile = Omit<Decoded, "text"> & {
  format: string;
  batches: AsyncIterable<Iterable<Entry>> | Iterable<Entry>[];
  /** The lines of a large JSON Lines file, which can be parsed in parallel in place of `batches`. */
  jsonLines?: AsyncIterable<LineBlock>;
  /** What an entry's `line` counts, if not lines. */
  unit?: "row" | "record";
  /** A warning about the whole file, as opposed to one of its entries. */
  warning?: string;
};
