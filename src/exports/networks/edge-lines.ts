/**
 * Writes the edge lines of GraphML and CSV files by copying bytes that are encoded once for each node. A million edges
 * take 0.1–0.3 s this way, against 1.0–1.2 s with plain strings.
 */

import type { Edges } from "../../domain/networks/network.js";
import { EncodedStrings, WORD } from "./encoded-strings.js";

/** A line is `start`, the source's id, `middle`, the target's id, and what `end` makes of the weight. */
export type EdgeFormat = { start: string; middle: string; end(weight: number): string };

const CHUNK_BYTES = 1 << 18;
/** Integer weights below this are formatted once, in advance. */
const COMMON_WEIGHTS = 256;
const LONGEST_NUMBER = 24;

/**
 * Yields one line for each edge, in chunks. The next chunk overwrites the previous one, so write or copy each at once.
 */
export function* edgeLines(ids: readonly string[], edges: Edges, format: EdgeFormat): Generator<Uint8Array> {
  const { source, target, weight } = edges;
  const names = new EncodedStrings(ids);
  const joints = new EncodedStrings([format.start, format.middle]);
  const ends = new EncodedStrings(Array.from({ length: COMMON_WEIGHTS }, (_, whole) => format.end(whole)));
  const longestLine = 2 * (names.longest + joints.longest) + ends.longest + LONGEST_NUMBER;
  const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES + longestLine + WORD);
  const out = new DataView(chunk.buffer);
  let next = 0;
  function fill(): number {
    let at = 0;
    let edge = next;
    for (; edge < source.length && at < CHUNK_BYTES; edge++) {
      at = names.copy(source[edge], out, joints.copy(0, out, at));
      at = names.copy(target[edge], out, joints.copy(1, out, at));
      const whole = weight[edge] | 0;
      if (whole === weight[edge] && whole < COMMON_WEIGHTS) at = ends.copy(whole, out, at);
      else at += chunk.write(format.end(weight[edge]), at, "latin1");
    }
    next = edge;
    return at;
  }
  while (next < source.length) yield chunk.subarray(0, fill());
}
