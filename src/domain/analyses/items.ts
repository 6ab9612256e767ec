import { countOccurrences, findIndexesAtLeast, rowAt, transpose } from "../common/sparse-rows.js";
import { compareText } from "../common/text.js";
import type { Items } from "./data.js";

export type RankedItem = { item: number; name: string; papers: number[] };

/** The items that at least `minimum` papers have, with those papers. The most frequent are first, and ties by name. */
export function rankItems({ names, ofPapers }: Items, minimum = 1): RankedItem[] {
  const papersOf = transpose(ofPapers, names.length);
  return Array.from(findIndexesAtLeast(countOccurrences(ofPapers.items, names.length), minimum), (item) => ({
    item,
    name: names[item],
    papers: Array.from(rowAt(papersOf, item)),
  })).sort((a, b) => b.papers.length - a.papers.length || compareText(a.name, b.name));
}

/** The fewest papers that a keyword or cited work needs before its trend, burst or theme is worked out. */
export const DEFAULT_MINIMUM = 5;
