import { groupBy } from "../common/collections.js";
import type { Traits } from "./traits.js";

/** A part of a key. Empty means unknown. */
export type KeyPart = (traits: Traits) => string;

/** FNV-1a, and never 0 but for empty text. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return text === "" ? 0 : hash | 1;
}

/**
 * Finds the items that share a key. Most share none, and hashes rule those out: with 300,000 references, a map of
 * every key took over twice as long.
 */
export class Blocks {
  private readonly hashes = new Map<KeyPart, Int32Array>();

  constructor(private readonly traits: readonly Traits[]) {}

  /** The groups of two or more that are equal in every part. Each `required` part must be known. */
  sharing(required: readonly KeyPart[], optional: readonly KeyPart[] = []): number[][] {
    const parts = [...required, ...optional];
    const keyOf = (item: number): string => parts.map((part) => part(this.traits[item])).join("\n");
    const candidates = this.candidates(
      parts.map((part) => this.hashesOf(part)),
      required.length,
    );
    return [...groupBy(candidates, keyOf).values()].filter((block) => block.length > 1);
  }

  private hashesOf(part: KeyPart): Int32Array {
    let hashes = this.hashes.get(part);
    if (!hashes) {
      hashes = new Int32Array(this.traits.length);
      for (let item = 0; item < hashes.length; item++) hashes[item] = hashOf(part(this.traits[item]));
      this.hashes.set(part, hashes);
    }
    return hashes;
  }

  private candidates(columns: readonly Int32Array[], required: number): number[] {
    const count = this.traits.length;
    const bits = Math.min(30, 3 + Math.ceil(Math.log2(count + 1)));
    const tallies = new Uint8Array(2 ** bits);
    const slots = new Int32Array(count).fill(-1);
    for (let item = 0; item < count; item++) {
      let hash = 0;
      let at = 0;
      for (; at < columns.length && (at >= required || columns[at][item] !== 0); at++) {
        hash = Math.imul(hash ^ (hash >>> 15) ^ columns[at][item], 0x9e3779b1);
      }
      if (at < columns.length) continue;
      slots[item] = hash >>> (32 - bits);
      if (tallies[slots[item]] < 2) tallies[slots[item]]++;
    }
    const items: number[] = [];
    for (let item = 0; item < count; item++) if (slots[item] >= 0 && tallies[slots[item]] > 1) items.push(item);
    return items;
  }
}
