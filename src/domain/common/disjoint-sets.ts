import { sequence } from "./sparse-rows.js";

/** Union-find over 0…size−1. A set's root is its lowest member, so the result does not depend on the order of joins. */
export class DisjointSets {
  private readonly parent: Int32Array;

  constructor(size: number) {
    this.parent = sequence(size);
  }

  root(member: number): number {
    const { parent } = this;
    let at = member;
    while (parent[at] !== at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }

  /** Merges the sets of `a` and `b`, and returns the root of the merged set. */
  join(a: number, b: number): number {
    const [rootA, rootB] = [this.root(a), this.root(b)];
    const root = Math.min(rootA, rootB);
    this.parent[rootA] = root;
    this.parent[rootB] = root;
    return root;
  }
}
