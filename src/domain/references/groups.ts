import { distinct, splitIntoChunks } from "../common/collections.js";
import { DisjointSets } from "../common/disjoint-sets.js";
import { BlockIndex, type KeyPart } from "./blocks.js";
import { collectEvidence, conflict, differInIdentifier, mergeEvidence, type ReferenceEvidence } from "./evidence.js";
import type { NormalizedReference, ReferenceEntry } from "./normalize.js";
import type { ReferenceRule } from "./rules.js";

// The most groups that are compared pair by pair at once. The limit keeps the total time linear.
const MOST_COMPARED = 48;
// A competing group that has no identifier and is cited this many times less often is taken for a misprint. It does not
// make a match ambiguous.
const MISPRINT_RATIO = 10;

/**
 * Groups the entries (references and known works, numbered from 0) so that each group is one work. Comparisons use the
 * values of all the entries in a group, never those of a single entry.
 */
export class WorkGroups {
  private readonly sets: DisjointSets;
  private readonly evidence: (ReferenceEvidence | undefined)[];
  private readonly blocks: BlockIndex;
  private readonly citationCounts: number[];
  readonly normalized: readonly NormalizedReference[];

  constructor(entries: readonly ReferenceEntry[]) {
    const normalized = entries.map((entry) => entry.normalized);
    this.normalized = normalized;
    this.blocks = new BlockIndex(normalized);
    this.citationCounts = entries.map(({ citationCount }) => citationCount);
    this.sets = new DisjointSets(normalized.length);
    this.evidence = new Array(normalized.length).fill(undefined);
  }

  /** The number of the entry that represents the item's group. */
  root(item: number): number {
    return this.sets.root(item);
  }

  /** The field values collected from the item's whole group. */
  getEvidence(item: number): ReferenceEvidence {
    const root = this.root(item);
    this.evidence[root] ??= collectEvidence(this.normalized[root]);
    return this.evidence[root];
  }

  join(a: number, b: number): void {
    const low = Math.min(this.root(a), this.root(b));
    const high = Math.max(this.root(a), this.root(b));
    if (low === high) return;
    mergeEvidence(this.getEvidence(low), this.getEvidence(high));
    this.evidence[high] = undefined;
    this.citationCounts[low] += this.citationCounts[high];
    this.sets.join(low, high);
  }

  /**
   * Joins all entries that share a key. A key that several known works share, such as a supplement's DOI, is ignored.
   */
  joinEqual(required: readonly KeyPart[], optional: readonly KeyPart[] = []): void {
    for (const block of this.blocks.findBlocks(required, optional)) {
      if (block.filter((item) => this.normalized[item].known).length > 1) continue;
      for (const item of block.slice(1)) {
        if (!differInIdentifier(this.getEvidence(block[0]), this.getEvidence(item))) this.join(block[0], item);
      }
    }
  }

  /** Joins the groups that match by one rule. A large block is first reduced in chunks, unless the rule is weak. */
  apply(rule: ReferenceRule): void {
    for (const block of this.blocks.findBlocks(rule.key)) {
      let roots = this.findRoots(block);
      while (roots.length > MOST_COMPARED && !rule.weak) {
        for (const chunk of splitIntoChunks(roots, MOST_COMPARED)) this.joinSupportedPairs(chunk, rule);
        const left = this.findRoots(roots);
        if (left.length * 2 > roots.length && left.length > MOST_COMPARED) break;
        roots = left;
      }
      if (roots.length > 1 && roots.length <= MOST_COMPARED) this.joinSupportedPairs(roots, rule);
    }
  }

  private findRoots(items: readonly number[]): number[] {
    return distinct(items.map((item) => this.root(item)));
  }

  /**
   * Joins the pairs that the rule supports. A pair is left apart if one also matches a group that conflicts with the
   * other.
   */
  private joinSupportedPairs(roots: readonly number[], rule: ReferenceRule): void {
    const evidence = roots.map((root) => this.getEvidence(root));
    const conflicts = new Map<number, boolean>();
    const areInConflict = (a: number, b: number): boolean => {
      const pair = Math.min(a, b) * roots.length + Math.max(a, b);
      const result = conflicts.get(pair) ?? conflict(evidence[a], evidence[b]);
      conflicts.set(pair, result);
      return result;
    };
    const matches: number[][] = roots.map(() => []);
    for (let a = 0; a < roots.length; a++) {
      for (let b = a + 1; b < roots.length; b++) {
        if (
          differInIdentifier(evidence[a], evidence[b]) ||
          !rule.supports(evidence[a], evidence[b]) ||
          areInConflict(a, b)
        )
          continue;
        matches[a].push(b);
        matches[b].push(a);
      }
    }
    const citationCounts = roots.map((root) => this.citationCounts[root]);
    const isMisprint = (other: number, a: number, b: number): boolean =>
      evidence[other].doi.length + evidence[other].known.length === 0 &&
      citationCounts[other] * MISPRINT_RATIO <= Math.max(citationCounts[a], citationCounts[b]);
    const isAmbiguous = (a: number, b: number): boolean =>
      matches[a].some((other) => other !== b && !isMisprint(other, a, b) && areInConflict(b, other));
    for (const [a, others] of matches.entries()) {
      for (const b of others) {
        if (b < a || this.root(roots[a]) === this.root(roots[b]) || isAmbiguous(a, b) || isAmbiguous(b, a)) continue;
        // Earlier joins may have brought in a conflict.
        if (roots.length === 2 || !conflict(this.getEvidence(roots[a]), this.getEvidence(roots[b])))
          this.join(roots[a], roots[b]);
      }
    }
  }
}
