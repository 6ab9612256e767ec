import { conflict } from "./evidence.js";
import type { WorkGroups } from "./groups.js";
import { author } from "./rules.js";

/** Maps first author and year to the entry of the list that has them, or to `undefined` if several entries do. */
function indexByAuthorAndYear(groups: WorkGroups, list: readonly number[]): Map<string, number | undefined> {
  const items = new Map<string, number | undefined>();
  for (const item of list) {
    const normalized = groups.normalized[item];
    const key = `${normalized.year} ${author(normalized)}`;
    if (normalized.author && normalized.year) items.set(key, items.has(key) ? undefined : item);
  }
  return items;
}

function findPairs(groups: WorkGroups, lists: readonly (readonly number[])[]): [number, number][] {
  const keyed = lists.map((list) => indexByAuthorAndYear(groups, list));
  const pairs: [number, number][] = [];
  for (const [index, ours] of keyed.entries()) {
    for (const theirs of keyed.slice(0, index)) {
      for (const [key, a] of ours) {
        const b = theirs.get(key);
        if (a === undefined || b === undefined || groups.root(a) === groups.root(b)) continue;
        pairs.push([Math.min(a, b), Math.max(a, b)]);
      }
    }
  }
  return pairs;
}

/**
 * When two sources list the same paper's references, joins the references whose first author and year occur exactly
 * once in each list.
 */
export function joinAcrossLists(groups: WorkGroups, papers: readonly (readonly number[][])[]): void {
  const pairs = papers.flatMap((lists) => findPairs(groups, lists)).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  for (const [a, b] of pairs) {
    // Ignore the venue here, because databases name a conference or a series very differently.
    if (!conflict({ ...groups.getEvidence(a), venue: [] }, groups.getEvidence(b))) groups.join(a, b);
  }
}
