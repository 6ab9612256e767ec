/*
 * Keeps grouping from changing papers that it must leave alone, such as those with a decision.
 *
 * A new record can change how older ones are grouped. Where that would split a protected paper, or merge two that
 * must stay apart, this adds overrides and groups again. The caller stores those overrides, so that the records and
 * overrides alone give the same papers from then on.
 */
import { distinct } from "../common/collections.js";
import { type DuplicateOverride, type Grouping, type GroupingItem, groupRecords } from "./group.js";

export type Protection = {
  /** Each protected paper, as positions in the items. It may gain records, but is never split. */
  papers: number[][];
  /** Why two protected papers, by their positions in `papers`, must not be merged. Nothing if they may. */
  whyApart(a: number, b: number): string | undefined;
};

const KEPT_WHOLE = "they were already one paper";

const keepWhole = ([first, ...others]: number[]): DuplicateOverride[] =>
  others.map((other) => ({ same: true, a: first, b: other, reason: KEPT_WHOLE }));

/** The overrides that undo what `groups` does to protected papers. */
function findRepairs(groups: number[][], { papers, whyApart }: Protection): DuplicateOverride[] {
  const paperOfItem = new Map(papers.flatMap((items, paper) => items.map((item) => [item, paper] as const)));
  const seen = new Set<number>();
  const toKeepWhole = new Set<number>();
  const splits: DuplicateOverride[] = [];
  for (const group of groups) {
    const inGroup = distinct(group.flatMap((item) => paperOfItem.get(item) ?? []));
    for (const [at, paper] of inGroup.entries()) {
      if (seen.has(paper)) toKeepWhole.add(paper);
      seen.add(paper);
      for (const other of inGroup.slice(0, at)) {
        const reason = whyApart(other, paper);
        if (reason === undefined) continue;
        // A split names one record of each paper, so it holds for the papers only while each is kept whole.
        toKeepWhole.add(paper).add(other);
        splits.push({ same: false, a: papers[other][0], b: papers[paper][0], reason });
      }
    }
  }
  return [...[...toKeepWhole].flatMap((paper) => keepWhole(papers[paper])), ...splits];
}

/**
 * `groupRecords`, with the overrides that it took to respect `protection` in `added`. The loop ends because the added
 * overrides are the latest and agree with each other, so each repair holds in every later pass.
 */
export function groupKeepingPapers(
  items: GroupingItem[],
  overrides: DuplicateOverride[],
  protection: Protection,
): Grouping & { added: DuplicateOverride[] } {
  let added: DuplicateOverride[] = [];
  for (;;) {
    const grouping = groupRecords(items, [...overrides, ...added]);
    const repairs = protection.papers.length > 0 ? findRepairs(grouping.groups, protection) : [];
    if (repairs.length === 0) return { ...grouping, added };
    added = [...added, ...repairs];
  }
}
