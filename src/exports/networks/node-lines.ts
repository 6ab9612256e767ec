/**
 * Writes the node lines of a GraphML file straight into bytes. That takes under half the time of joining strings, most of
 * which is spent on making them.
 */

import type { NetworkNode } from "../../domain/networks/network.js";
import { escapeMarkup } from "../common/escape.js";
import { EncodedStrings, OVERRUN } from "./encoded-strings.js";
import type { Attribute } from "./node-attributes.js";

const CHUNK_BYTES = 1 << 18;
/** The most bytes that one UTF-16 code unit can become, as in `&quot;`. */
const LONGEST_CHARACTER = 6;
/** 1 for each ASCII character that is written as it is. */
const IS_PLAIN = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return +(escapeMarkup(character) === character);
});

/**
 * Indexes into `NodeWriter.tags`. From `firstAttribute` on, it has each attribute's opening tag twice: first as it follows
 * the node's id, and then as it follows another attribute. Every node has at least one attribute, its label.
 */
const TAG = { openNode: 0, closeNode: 1, firstAttribute: 2 };

class NodeWriter {
  length = 0;
  private bytes = Buffer.allocUnsafeSlow(2 * CHUNK_BYTES);
  private view = new DataView(this.bytes.buffer);
  private readonly tags: EncodedStrings;

  constructor(private readonly attributes: readonly Attribute[]) {
    const opening = ['">', "</data>"].flatMap((closing) => attributes.map((name) => `${closing}<data key="${name}">`));
    this.tags = new EncodedStrings(['<node id="', "</data></node>\n", ...opening]);
  }

  writeNode(id: string, node: NetworkNode): void {
    const { attributes } = this;
    this.write(TAG.openNode, id);
    let opening = TAG.firstAttribute;
    for (let at = 0; at < attributes.length; at++) {
      const value = node[attributes[at]];
      if (value === undefined) continue;
      this.write(opening + at, typeof value === "object" ? value.join("|") : `${value}`);
      opening = TAG.firstAttribute + attributes.length;
    }
    this.write(TAG.closeNode, "");
  }

  /** Returns what has been written, which the next node overwrites. */
  take(): Uint8Array {
    const written = this.bytes.subarray(0, this.length);
    this.length = 0;
    return written;
  }

  /** Writes a tag, and then `text` with its markup escaped. */
  private write(tag: number, text: string): void {
    const needed = this.length + LONGEST_CHARACTER * text.length + this.tags.longest + OVERRUN;
    if (needed > this.bytes.length) this.grow(2 * needed);
    const { bytes } = this;
    const length = this.tags.copy(tag, this.view, this.length);
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= IS_PLAIN.length || IS_PLAIN[code] === 0) {
        this.length = length + bytes.write(escapeMarkup(text), length);
        return;
      }
      bytes[length + at] = code;
    }
    this.length = length + text.length;
  }

  private grow(size: number): void {
    const larger = Buffer.allocUnsafeSlow(size);
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}

/** Yields the lines in chunks. The next chunk overwrites the previous one, so write or copy each at once. */
export function* nodeLines(nodes: readonly NetworkNode[], attributes: readonly Attribute[]): Generator<Uint8Array> {
  const writer = new NodeWriter(attributes);
  for (let at = 0; at < nodes.length; at++) {
    writer.writeNode(nodes[at].id, nodes[at]);
    if (writer.length >= CHUNK_BYTES || at + 1 === nodes.length) yield writer.take();
  }
}
