import { coauthorsFit, initialsFit, namesFit, squeezed, titlesFit, titlesOverlap, venuesFit } from "./similarity.js";
import { TRAITS, type Trait, type Traits } from "./traits.js";

/** The values that the references to one work have given for each trait. */
export type ReferenceEvidence = Record<Trait, readonly string[]>;

// More spellings add cost to every comparison, and nothing to its result.
const MOST_SPELLINGS = 6;

const NONE: readonly string[] = [];

const valuesOf = (value: string): readonly string[] => (value === "" ? NONE : [value]);

export const collectEvidence = (traits: Traits): ReferenceEvidence => ({
  known: valuesOf(traits.known),
  doi: valuesOf(traits.doi),
  author: valuesOf(traits.author),
  initials: valuesOf(traits.initials),
  coauthors: valuesOf(traits.coauthors),
  year: valuesOf(traits.year),
  title: valuesOf(traits.title),
  venue: valuesOf(traits.venue),
  volume: valuesOf(traits.volume),
  issue: valuesOf(traits.issue),
  page: valuesOf(traits.page),
});

export function absorb(profile: ReferenceEvidence, other: ReferenceEvidence): void {
  for (const trait of TRAITS) {
    for (const value of other[trait]) {
      const values = profile[trait];
      if (values.length < MOST_SPELLINGS && !values.includes(value)) profile[trait] = [...values, value];
    }
  }
}

type Fit = (a: string, b: string) => boolean;

const equal: Fit = (a, b) => a === b;

const FITS: Record<Trait, Fit> = {
  known: equal,
  doi: equal,
  author: namesFit,
  initials: initialsFit,
  coauthors: coauthorsFit,
  year: equal,
  title: titlesFit,
  venue: venuesFit,
  volume: equal,
  issue: equal,
  page: equal,
};

export function agree(a: ReferenceEvidence, b: ReferenceEvidence, trait: Trait, alike = FITS[trait]): boolean {
  for (const ours of a[trait]) for (const theirs of b[trait]) if (alike(ours, theirs)) return true;
  return false;
}

/** Both give the trait, and no spelling of one fits any of the other. */
export const differ = (a: ReferenceEvidence, b: ReferenceEvidence, trait: Trait, alike = FITS[trait]): boolean =>
  a[trait].length > 0 && b[trait].length > 0 && !agree(a, b, trait, alike);

export const countOf = (traits: readonly Trait[], holds: (trait: Trait) => boolean): number =>
  traits.filter(holds).length;

// A shorter title could be `Introduction` or `Book review`.
const TELLING_LENGTH = 23;

const isTelling = (title: string): boolean => title.length >= TELLING_LENGTH;

export const sameTitle: Fit = (ours, theirs) => ours === theirs || squeezed(ours) === squeezed(theirs);

export const shareTellingTitle = (a: ReferenceEvidence, b: ReferenceEvidence, alike: Fit = titlesFit): boolean =>
  agree(a, b, "title", (ours, theirs) => isTelling(ours) && isTelling(theirs) && alike(ours, theirs));

export const samePlace = (a: ReferenceEvidence, b: ReferenceEvidence): boolean =>
  agree(a, b, "volume") && agree(a, b, "page");

export const differInIdentifier = (a: ReferenceEvidence, b: ReferenceEvidence): boolean =>
  differ(a, b, "known") || differ(a, b, "doi");

/** Whether these are two works. The stronger the agreement, the more misprints it outweighs. */
export function conflict(a: ReferenceEvidence, b: ReferenceEvidence): boolean {
  const differs = (trait: Trait): boolean => differ(a, b, trait);
  if (differInIdentifier(a, b)) return true;
  if (samePlace(a, b)) {
    // Meeting abstracts share a page, and every volume has a page 1.
    if (differs("title") && differ(a, b, "title", titlesOverlap)) return true;
    return countOf(["author", "initials", "year", "venue"], differs) > 1 && !shareTellingTitle(a, b);
  }
  if (differs("year") || differs("title")) return true;
  if (differs("volume") || differs("page")) {
    return !shareTellingTitle(a, b, sameTitle) || countOf(["volume", "issue", "page", "venue"], differs) > 1;
  }
  return (["issue", "initials", "coauthors", "venue"] as const).some(differs) && !shareTellingTitle(a, b);
}
