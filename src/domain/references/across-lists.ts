import { conflict } from "./evidence.js";
import type { WorkGroups } from "./groups.js";
import { author } from "./rules.js";

/** The items of a list by first author and year, with `undefined` where several share both. */
function byAuthorAndYear(groups: WorkGroups, list: readonly number[]): Map<string, number | undefined> {
  const items = new Map<string, number | undefined>();
  for (const item of list) {
    const traits = groups.traits[item];
    const key = `${traits.year} ${author(traits)}`;
    if (traits.author && traits.year) items.set(key, items.has(key) ? undefined : item);
  }
  return items;
}

function pairsIn(groups: WorkGroups, lists: readonly (readonly number[])[]): [number, number][] {
  const keyed = lists.map((list) => byAuthorAndYear(groups, list));
  const pairs: [number, number][] = [];
  for (const [place, ours] of keyed.entries()) {
    for (const theirs of keyed.slice(0, place)) {
      for (const [key, a] of ours) {
        const b = theirs.get(key);
        if (a === undefined || b === undefined || groups.root(a) === groups.root(b)) continue;
        pairs.push([Math.min(a, b), Math.max(a, b)]);
      }
    }
  }
  return pairs;
}

/** Where two sources list one paper's references, a first author and year found once in each is one work. */
export function joinAcrossLists(groups: WorkGroups, papers: readonly (readonly number[][])[]): void {
  const pairs = papers.flatMap((lists) => pairsIn(groups, lists)).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  for (const [a, b] of pairs) {
    // Databases name a conference or a series too differently for the venue to count against this.
    if (!conflict({ ...groups.profile(a), venue: [] }, groups.profile(b))) groups.join(a, b);
  }
}
