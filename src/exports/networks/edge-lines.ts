import type { Edges } from "../../domain/networks/network.js";

/** The three parts of an edge's line. */
export type EdgeFormat = { source(id: string): string; target(id: string): string; weight(weight: number): string };

const CHUNK_BYTES = 1 << 18;
const WORD = 8;
/** Whole weights below this are formatted once. */
const COMMON_WEIGHTS = 256;
const LONGEST_NUMBER = 24;

/** Short texts as bytes, side by side, to be copied a word at a time: far faster than a call to `Buffer.copy` each. */
class Pieces {
  private readonly view: DataView;
  private readonly start: Int32Array;
  readonly longest: number = 0;

  constructor(texts: readonly string[]) {
    const bytes = Buffer.from(texts.join("") + " ".repeat(WORD));
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.start = new Int32Array(texts.length + 1);
    for (const [piece, text] of texts.entries()) {
      const length = Buffer.byteLength(text);
      this.start[piece + 1] = this.start[piece] + length;
      this.longest = Math.max(this.longest, length);
    }
  }

  /** Returns where the piece ends in `out`. Up to a word beyond that is overwritten. */
  copy(piece: number, out: DataView, at: number): number {
    const { view, start } = this;
    const from = start[piece];
    const length = start[piece + 1] - from;
    // Only a NaN could change on the way, and UTF-8 never spells one: no byte from F0 up is followed by 7F or FF.
    for (let done = 0; done < length; done += WORD) out.setFloat64(at + done, view.getFloat64(from + done, true), true);
    return at + length;
  }
}

/** A line for each edge, in chunks. Each chunk is overwritten by the next, so write or copy it at once. */
export function* edgeLines(ids: readonly string[], edges: Edges, format: EdgeFormat): Generator<Uint8Array> {
  const sources = new Pieces(ids.map(format.source));
  const targets = new Pieces(ids.map(format.target));
  const weights = new Pieces(Array.from({ length: COMMON_WEIGHTS }, (_, weight) => format.weight(weight)));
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
