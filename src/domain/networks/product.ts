/** The sparse matrix product that gives the weights of a projection's links, one node at a time. */

import { rowCount, type SparseRows } from "../common/sparse-rows.js";
import { Accumulator } from "./accumulator.js";
import type { RowSums } from "./collect-links.js";
import { exceedsCache, PREFETCHED_ROWS, prefetchRows } from "./prefetch.js";

export class Product implements RowSums {
  readonly row: Accumulator;
  /** The members of the groups before this index of `groups.items` have been fetched. */
  private prefetched = 0;

  /**
   * `groups` lists each node's groups in ascending order, so that both ends of a link add up its fractions in the same
   * order. `members` lists each group's nodes in ascending order, and `shares` has the weight that it adds to a link.
   */
  constructor(
    readonly groups: SparseRows,
    readonly members: SparseRows,
    readonly shares: Float64Array,
    readonly minWeight: number,
  ) {
    this.row = new Accumulator(rowCount(groups));
  }

  /** Whether `minWeight` is too low to drop any link. */
  keepsEveryLink(): boolean {
    return this.minWeight <= 0 || this.shares.every((share) => share >= this.minWeight);
  }

  /** Fetches the members of a node's groups, and those of the next few nodes. */
  prefetch(node: number): void {
    if (!exceedsCache(this.members)) return;
    const { start, items } = this.groups;
    const end = start[node + 1];
    if (end <= this.prefetched && this.prefetched <= end + PREFETCHED_ROWS) return;
    this.prefetched = end + PREFETCHED_ROWS;
    prefetchRows(this.members, items, start[node], this.prefetched);
  }

  sumRow(node: number, floor: number): void {
    const { groups, members, shares, row } = this;
    this.prefetch(node);
    for (let at = groups.start[node]; at < groups.start[node + 1]; at++) {
      row.addRow(members, groups.items[at], floor, shares[groups.items[at]]);
    }
  }
}
