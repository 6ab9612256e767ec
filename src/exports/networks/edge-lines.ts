/**
 * Writes the edge lines of GraphML and CSV files by copying bytes that are encoded once for each node. A million edges
 * take 0.1–0.3 s this way, against 1.0–1.2 s with plain strings.
 */

import type { Edges } from "../../domain/networks/network.js";

/** Formats the three parts of an edge's line, which are written in this order. */
export type EdgeFormat = { source(id: string): string; target(id: string): string; weight(weight: number): string };

const CHUNK_BYTES = 1 << 18;
const WORD = 8;
/** Integer weights below this are formatted once, in advance. */
const COMMON_WEIGHTS = 256;
const LONGEST_NUMBER = 24;

/**
 * Short strings encoded into one buffer. Copying them eight bytes (one word) at a time is much faster than calling
 * `Buffer.copy` for each.
 */
class EncodedStrings {
  private readonly view: DataView;
  private readonly start: Int32Array;
  readonly longest: number = 0;

  constructor(texts: readonly string[]) {
    const bytes = Buffer.from(texts.join("") + " ".repeat(WORD));
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.start = new Int32Array(texts.length + 1);
    for (const [index, text] of texts.entries()) {
      const length = Buffer.byteLength(text);
      this.start[index + 1] = this.start[index] + length;
      this.longest = Math.max(this.longest, length);
    }
  }

  /** Copies one string to `out` and returns the offset at which it ends. Up to a word after that is overwritten too. */
  copy(index: number, out: DataView, at: number): number {
    const { view, start } = this;
    const from = start[index];
    const length = start[index + 1] - from;
    // Copying bytes as a float could alter only a NaN, and UTF-8 never forms one: no byte from F0 up is followed by 7F
    // or FF.
    for (let done = 0; done < length; done += WORD) out.setFloat64(at + done, view.getFloat64(from + done, true), true);
    return at + length;
  }
}

/**
 * Yields one line for each edge, in chunks. The next chunk overwrites the previous one, so write or copy each at once.
 */
export function* edgeLines(ids: readonly string[], edges: Edges, format: EdgeFormat): Generator<Uint8Array> {
  const sources = new EncodedStrings(ids.map(format.source));
  const targets = new EncodedStrings(ids.map(format.target));
  const weights = new EncodedStrings(Array.from({ length: COMMON_WEIGHTS }, (_, weight) => format.weight(weight)));
  const chunk = Buffer.allocUnsafeSlow(
    CHUNK_BYTES + sources.longest + targets.longest + weights.longest + LONGEST_NUMBER + WORD,
  );
  const out = new DataView(chunk.buffer);
  let edge = 0;
  function fill(): number {
    const { source, target, weight } = edges;
    let at = 0;
    for (; edge < source.length && at < CHUNK_BYTES; edge++) {
      at = targets.copy(target[edge], out, sources.copy(source[edge], out, at));
      const whole = weight[edge] | 0;
      if (whole === weight[edge] && whole < COMMON_WEIGHTS) at = weights.copy(whole, out, at);
      else at += chunk.write(format.weight(weight[edge]), at, "latin1");
    }
    return at;
  }
  while (edge < edges.source.length) yield chunk.subarray(0, fill());
}
