import { chunked, distinct } from "../common/collections.js";
import { DisjointSets } from "../common/disjoint-sets.js";
import { Blocks, type KeyPart } from "./blocks.js";
import { absorb, collectEvidence, conflict, differInIdentifier, type ReferenceEvidence } from "./evidence.js";
import type { Rule } from "./rules.js";
import type { Entry, Traits } from "./traits.js";

// Comparing is quadratic, so this bound keeps the whole linear.
const MOST_COMPARED = 48;
// A variant with no identifier, cited this many times less often than the work beside it, casts no doubt on that work.
const MISPRINT_ODDS = 10;

/** Descriptions, numbered from 0, gathered into works. Evidence is weighed between whole groups, never single members. */
export class WorkGroups {
  private readonly sets: DisjointSets;
  private readonly profiles: (ReferenceEvidence | undefined)[];
  private readonly blocks: Blocks;
  private readonly weights: number[];
  readonly traits: readonly Traits[];

  constructor(entries: readonly Entry[]) {
    const traits = entries.map((entry) => entry.traits);
    this.traits = traits;
    this.blocks = new Blocks(traits);
    this.weights = entries.map(({ weight }) => weight);
    this.sets = new DisjointSets(traits.length);
    this.profiles = new Array(traits.length).fill(undefined);
  }

  root(item: number): number {
    return this.sets.root(item);
  }

  profile(item: number): ReferenceEvidence {
    const root = this.root(item);
    this.profiles[root] ??= collectEvidence(this.traits[root]);
    return this.profiles[root];
  }

  join(a: number, b: number): void {
    const low = Math.min(this.root(a), this.root(b));
    const high = Math.max(this.root(a), this.root(b));
    if (low === high) return;
    absorb(this.profile(low), this.profile(high));
    this.profiles[high] = undefined;
    this.weights[low] += this.weights[high];
    this.sets.join(low, high);
  }

  /** Joins all that share a key. One that several known works share, such as a supplement's DOI, tells nothing. */
  joinEqual(required: readonly KeyPart[], optional: readonly KeyPart[] = []): void {
    for (const block of this.blocks.sharing(required, optional)) {
      if (block.filter((item) => this.traits[item].known).length > 1) continue;
      for (const item of block.slice(1)) {
        if (!differInIdentifier(this.profile(block[0]), this.profile(item))) this.join(block[0], item);
      }
    }
  }

  apply(rule: Rule): void {
    for (const block of this.blocks.sharing(rule.key)) {
      let roots = this.rootsOf(block);
      while (roots.length > MOST_COMPARED && !rule.weak) {
        for (const some of chunked(roots, MOST_COMPARED)) this.settle(some, rule);
        const left = this.rootsOf(roots);
        if (left.length * 2 > roots.length && left.length > MOST_COMPARED) break;
        roots = left;
      }
      if (roots.length > 1 && roots.length <= MOST_COMPARED) this.settle(roots, rule);
    }
  }

  private rootsOf(items: readonly number[]): number[] {
    return distinct(items.map((item) => this.root(item)));
  }

  /** Joins the pairs that fit, except where one of them also fits a work that the other cannot be. */
  private settle(roots: readonly number[], rule: Rule): void {
    const profiles = roots.map((root) => this.profile(root));
    const verdicts = new Map<number, boolean>();
    const apart = (a: number, b: number): boolean => {
      const pair = Math.min(a, b) * roots.length + Math.max(a, b);
      const verdict = verdicts.get(pair) ?? conflict(profiles[a], profiles[b]);
      verdicts.set(pair, verdict);
      return verdict;
    };
    const fits: number[][] = roots.map(() => []);
    for (let a = 0; a < roots.length; a++) {
      for (let b = a + 1; b < roots.length; b++) {
        if (differInIdentifier(profiles[a], profiles[b]) || !rule.supports(profiles[a], profiles[b]) || apart(a, b))
          continue;
        fits[a].push(b);
        fits[b].push(a);
      }
    }
    const weights = roots.map((root) => this.weights[root]);
    const isMisprint = (other: number, a: number, b: number): boolean =>
      profiles[other].doi.length + profiles[other].known.length === 0 &&
      weights[other] * MISPRINT_ODDS <= Math.max(weights[a], weights[b]);
    const hasRival = (a: number, b: number): boolean =>
      fits[a].some((other) => other !== b && !isMisprint(other, a, b) && apart(b, other));
    for (const [a, others] of fits.entries()) {
      for (const b of others) {
        if (b < a || this.root(roots[a]) === this.root(roots[b]) || hasRival(a, b) || hasRival(b, a)) continue;
        // Earlier joins may have brought in a conflict.
        if (roots.length === 2 || !conflict(this.profile(roots[a]), this.profile(roots[b])))
          this.join(roots[a], roots[b]);
      }
    }
  }
}
