/**
 * Writes the edge lines of GraphML and CSV files by copying bytes that are encoded once for each node. A million edges
 * take 0.1–0.3 s this way, against 1.0–1.2 s with plain strings.
 */

import type { Edges } from "../../domain/networks/network.js";
import { EncodedStrings, OVERRUN } from "./encoded-strings.js";

/** A line is `start`, the source's id, `middle`, the target's id, and what `end` makes of the weight. */
export type EdgeFormat = { start: string; middle: string; end(weight: number): string };

const CHUNK_BYTES = 1 << 18;
/** Integer weights below this are formatted once, in advance. */
const COMMON_WEIGHTS = 256;
/** The most characters in a weight that is formatted as it is met. */
const LONGEST_NUMBER = 24;

class EdgeWriter {
  /** The first edge that has not been written. */
  next = 0;
  readonly chunk: Buffer;
  private readonly out: DataView;
  private readonly ids: EncodedStrings;
  /** The ends of the lines for the common weights, and then the start and the middle of every line. */
  private readonly parts: EncodedStrings;

  constructor(
    ids: readonly string[],
    private readonly format: EdgeFormat,
  ) {
    const ends = Array.from({ length: COMMON_WEIGHTS }, (_, weight) => format.end(weight));
    this.ids = new EncodedStrings(ids);
    this.parts = new EncodedStrings([...ends, format.start, format.middle]);
    const longestLine = 2 * this.ids.longest + 3 * this.parts.longest + LONGEST_NUMBER;
    this.chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES + longestLine + OVERRUN);
    this.out = new DataView(this.chunk.buffer);
  }

  /** Fills the chunk with the next lines, and returns their length. */
  fill(source: Int32Array, target: Int32Array, weight: Float64Array): number {
    const { ids, parts, out } = this;
    let at = 0;
    while (this.next < source.length && at < CHUNK_BYTES) {
      const edge = this.next++;
      at = ids.copy(source[edge], out, parts.copy(COMMON_WEIGHTS, out, at));
      at = ids.copy(target[edge], out, parts.copy(COMMON_WEIGHTS + 1, out, at));
      const whole = weight[edge] | 0;
      if (whole === weight[edge] && whole < COMMON_WEIGHTS) at = parts.copy(whole, out, at);
      else at += this.chunk.write(this.format.end(weight[edge]), at, "latin1");
    }
    return at;
  }
}

/**
 * Yields one line for each edge, in chunks. The next chunk overwrites the previous one, so write or copy each at once.
 */
export function* edgeLines(
  ids: readonly string[],
  { source, target, weight }: Edges,
  format: EdgeFormat,
): Generator<Uint8Array> {
  const writer = new EdgeWriter(ids, format);
  while (writer.next < source.length) yield writer.chunk.subarray(0, writer.fill(source, target, weight));
}
