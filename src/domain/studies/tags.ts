// Free tags on papers. Two tags that differ only in letter case or spacing are one tag.
import { distinctBy } from "../common/collections.js";

export type TagChange = { paper: number; tag: string; added: boolean };

const tidyTag = (tag: string): string => tag.normalize("NFC").replace(/\s+/g, " ").trim();

export const tagKey = (tag: string): string => tidyTag(tag).toLowerCase();

export const formatTags = (tags: readonly string[]): string => tags.join("; ");

/**
 * Reads a sheet's cell of tags, separated by semicolons, commas or line breaks. One of the paper's `current` tags
 * stays whole even if it contains a separator.
 */
export function parseTags(cell: string, current: readonly string[] = []): string[] {
  const kept = current.filter((tag) => /[;,]/.test(tag) && cell.includes(tag));
  const rest = kept.reduce((text, tag) => text.replace(tag, ";"), cell);
  return distinctBy([...kept, ...rest.split(/[;,\n]/).map(tidyTag)].filter(Boolean), tagKey);
}

/** The changes that give a paper the tags in `add` and take away those in `remove`, where it needs them. */
export function planTagChanges(
  paper: number,
  current: readonly string[],
  { add = [], remove = [] }: { add?: readonly string[]; remove?: readonly string[] },
): TagChange[] {
  const [present, unwanted] = [new Set(current.map(tagKey)), new Set(remove.map(tagKey))];
  const missing = distinctBy(add, tagKey).filter((tag) => !present.has(tagKey(tag)));
  return [
    ...missing.map((tag) => ({ paper, tag: tidyTag(tag), added: true })),
    ...current.filter((tag) => unwanted.has(tagKey(tag))).map((tag) => ({ paper, tag, added: false })),
  ];
}
