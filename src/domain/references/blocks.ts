import { groupBy } from "../common/collections.js";
import type { NormalizedReference } from "./normalize.js";

/** Computes one part of a blocking key. The empty string means that the value is unknown. */
export type KeyPart = (references: NormalizedReference) => string;

/** The FNV-1a hash, changed so that only the empty string gives 0. */
function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return text === "" ? 0 : hash | 1;
}

/**
 * Finds blocks: sets of references that share a key and so are worth comparing. Most references share no key, and
 * hashes rule those out first. With 300,000 references, a map of every key took over twice as long.
 */
export class BlockIndex {
  private readonly hashes = new Map<KeyPart, Int32Array>();

  constructor(private readonly references: readonly NormalizedReference[]) {}

  /** The blocks of two or more references that are equal in every key part. No `required` part may be empty. */
  findBlocks(required: readonly KeyPart[], optional: readonly KeyPart[] = []): number[][] {
    const parts = [...required, ...optional];
    const keyOf = (item: number): string => parts.map((part) => part(this.references[item])).join("\n");
    const candidates = this.findCandidates(
      parts.map((part) => this.getHashes(part)),
      required.length,
    );
    return [...groupBy(candidates, keyOf).values()].filter((block) => block.length > 1);
  }

  private getHashes(part: KeyPart): Int32Array {
    let hashes = this.hashes.get(part);
    if (!hashes) {
      hashes = new Int32Array(this.references.length);
      for (let item = 0; item < hashes.length; item++) hashes[item] = hashText(part(this.references[item]));
      this.hashes.set(part, hashes);
    }
    return hashes;
  }

  /** The references whose key hashes to the same slot as another's. Only these can share a key. */
  private findCandidates(columns: readonly Int32Array[], required: number): number[] {
    const count = this.references.length;
    const bits = Math.min(30, 3 + Math.ceil(Math.log2(count + 1)));
    const counts = new Uint8Array(2 ** bits);
    const slots = new Int32Array(count).fill(-1);
    for (let item = 0; item < count; item++) {
      let hash = 0;
      let at = 0;
      for (; at < columns.length && (at >= required || columns[at][item] !== 0); at++) {
        hash = Math.imul(hash ^ (hash >>> 15) ^ columns[at][item], 0x9e3779b1);
      }
      if (at < columns.length) continue;
      slots[item] = hash >>> (32 - bits);
      if (counts[slots[item]] < 2) counts[slots[item]]++;
    }
    const items: number[] = [];
    for (let item = 0; item < count; item++) if (slots[item] >= 0 && counts[slots[item]] > 1) items.push(item);
    return items;
  }
}
