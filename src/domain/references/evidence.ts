// Collects the field values of a group of references, and tests whether two groups agree or conflict.

import { COMPARED_FIELDS, type ComparedField, type NormalizedReference } from "./normalize.js";
import {
  coauthorsMatch,
  initialsMatch,
  namesMatch,
  removeSpaces,
  titlesMatch,
  titlesOverlap,
  venuesMatch,
} from "./similarity.js";

/** For each field, the distinct values that the references in one group give. */
export type ReferenceEvidence = Record<ComparedField, readonly string[]>;

// The most values kept for a field. More would slow every comparison without changing its result.
const MOST_SPELLINGS = 6;

const NONE: readonly string[] = [];

const toList = (value: string): readonly string[] => (value === "" ? NONE : [value]);

export const collectEvidence = (reference: NormalizedReference): ReferenceEvidence => ({
  known: toList(reference.known),
  doi: toList(reference.doi),
  author: toList(reference.author),
  initials: toList(reference.initials),
  coauthors: toList(reference.coauthors),
  year: toList(reference.year),
  title: toList(reference.title),
  venue: toList(reference.venue),
  volume: toList(reference.volume),
  issue: toList(reference.issue),
  page: toList(reference.page),
});

/** Adds the values of `other` to `target`. */
export function mergeEvidence(target: ReferenceEvidence, other: ReferenceEvidence): void {
  for (const field of COMPARED_FIELDS) {
    for (const value of other[field]) {
      const values = target[field];
      if (values.length < MOST_SPELLINGS && !values.includes(value)) target[field] = [...values, value];
    }
  }
}

type Matcher = (a: string, b: string) => boolean;

const equal: Matcher = (a, b) => a === b;

const MATCHERS: Record<ComparedField, Matcher> = {
  known: equal,
  doi: equal,
  author: namesMatch,
  initials: initialsMatch,
  coauthors: coauthorsMatch,
  year: equal,
  title: titlesMatch,
  venue: venuesMatch,
  volume: equal,
  issue: equal,
  page: equal,
};

/** Whether any value that `a` has for the field matches any that `b` has. */
export function agree(
  a: ReferenceEvidence,
  b: ReferenceEvidence,
  field: ComparedField,
  matches = MATCHERS[field],
): boolean {
  for (const ours of a[field]) for (const theirs of b[field]) if (matches(ours, theirs)) return true;
  return false;
}

/** Whether both groups have the field and none of their values match. */
export const differ = (
  a: ReferenceEvidence,
  b: ReferenceEvidence,
  field: ComparedField,
  matches = MATCHERS[field],
): boolean => a[field].length > 0 && b[field].length > 0 && !agree(a, b, field, matches);

export const countFields = (fields: readonly ComparedField[], predicate: (field: ComparedField) => boolean): number =>
  fields.filter(predicate).length;

// A title of this many characters identifies a work. A shorter one could be `Introduction` or `Book review`.
const LONG_TITLE = 23;

const isLongTitle = (title: string): boolean => title.length >= LONG_TITLE;

export const sameTitle: Matcher = (ours, theirs) => ours === theirs || removeSpaces(ours) === removeSpaces(theirs);

export const shareLongTitle = (a: ReferenceEvidence, b: ReferenceEvidence, matches: Matcher = titlesMatch): boolean =>
  agree(a, b, "title", (ours, theirs) => isLongTitle(ours) && isLongTitle(theirs) && matches(ours, theirs));

export const sameVolumeAndPage = (a: ReferenceEvidence, b: ReferenceEvidence): boolean =>
  agree(a, b, "volume") && agree(a, b, "page");

export const differInIdentifier = (a: ReferenceEvidence, b: ReferenceEvidence): boolean =>
  differ(a, b, "known") || differ(a, b, "doi");

/**
 * Whether two groups must be different works. The more strongly they agree, the more differences count as misprints.
 */
export function conflict(a: ReferenceEvidence, b: ReferenceEvidence): boolean {
  const differs = (field: ComparedField): boolean => differ(a, b, field);
  if (differInIdentifier(a, b)) return true;
  if (sameVolumeAndPage(a, b)) {
    // Meeting abstracts share a page, and every volume has a page 1.
    if (differs("title") && differ(a, b, "title", titlesOverlap)) return true;
    return countFields(["author", "initials", "year", "venue"], differs) > 1 && !shareLongTitle(a, b);
  }
  if (differs("year") || differs("title")) return true;
  if (differs("volume") || differs("page")) {
    return !shareLongTitle(a, b, sameTitle) || countFields(["volume", "issue", "page", "venue"], differs) > 1;
  }
  return (["issue", "initials", "coauthors", "venue"] as const).some(differs) && !shareLongTitle(a, b);
}
