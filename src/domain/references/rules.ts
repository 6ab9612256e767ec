import type { KeyPart } from "./blocks.js";
import { agree, differ, type ReferenceEvidence, samePlace, sameTitle, shareTellingTitle } from "./evidence.js";
import { opensAlike, squeezed } from "./similarity.js";

/** References with the same key are compared, and joined where the rule supports it and nothing conflicts. */
export type Rule = {
  key: KeyPart[];
  supports: (a: ReferenceEvidence, b: ReferenceEvidence) => boolean;
  /** The key says little, so a crowd that shares it is left alone. */
  weak?: true;
};

const TITLE_START = 30;

// Old Web of Science records cut family names to eight letters.
export const author: KeyPart = (traits) => traits.author.slice(0, 8);
const initial: KeyPart = (traits) => traits.initials.slice(0, 1);
const coauthors: KeyPart = (traits) => traits.coauthors;
const year: KeyPart = (traits) => traits.year;
const title: KeyPart = (traits) => traits.title;
const titleStart: KeyPart = (traits) => squeezed(traits.title.slice(0, 2 * TITLE_START)).slice(0, TITLE_START);
const venue: KeyPart = (traits) => traits.venue;
const venueStart: KeyPart = (traits) => traits.venue.slice(0, 1);
const volume: KeyPart = (traits) => traits.volume;
const issue: KeyPart = (traits) => traits.issue;
const page: KeyPart = (traits) => traits.page;
const withoutIdentifier: KeyPart = (traits) =>
  traits.known || traits.doi || traits.pmid || traits.lens ? "" : traits.author || "anonymous";

export const IDENTIFIERS: KeyPart[] = [(traits) => traits.doi, (traits) => traits.pmid, (traits) => traits.lens];

/** Equal for references that differ only in case, accents and punctuation. */
export const SPELLING = {
  required: [withoutIdentifier],
  optional: [initial, coauthors, year, title, venue, volume, issue, page],
};

const sameVenueOrTitle = (a: ReferenceEvidence, b: ReferenceEvidence): boolean =>
  agree(a, b, "venue") || agree(a, b, "title");
const eitherAnonymous = (a: ReferenceEvidence, b: ReferenceEvidence): boolean =>
  a.author.length === 0 || b.author.length === 0;

function sameWorkByTitle(a: ReferenceEvidence, b: ReferenceEvidence): boolean {
  if (agree(a, b, "author")) return agree(a, b, "title", sameTitle) || shareTellingTitle(a, b);
  return (eitherAnonymous(a, b) || samePlace(a, b) || agree(a, b, "coauthors")) && shareTellingTitle(a, b);
}

/** Books and reports, with or without their subtitles, in full or abbreviated. */
function bookRule(journals: ReadonlySet<string>): Rule {
  const namesOf = (work: ReferenceEvidence): readonly string[] =>
    work.title.length > 0 || work.volume.length > 0 ? work.title : work.venue.filter((name) => !journals.has(name));
  const firstLetter: KeyPart = (traits) =>
    (traits.title.replace(/^(?:the|an?) /, "") || (traits.volume ? "" : traits.venue)).slice(0, 1);
  return {
    key: [author, year, firstLetter],
    supports: (a, b) => namesOf(a).some((ours) => namesOf(b).some((theirs) => opensAlike(ours, theirs))),
    weak: true,
  };
}

/** From the strongest evidence to the weakest. */
export const matchingRules = (journals: ReadonlySet<string>): Rule[] => [
  {
    key: [author, year, page],
    supports: (a, b) => (samePlace(a, b) && !a.page.includes("1")) || sameVenueOrTitle(a, b),
  },
  { key: [year, titleStart], supports: sameWorkByTitle },
  // The year is wrong or missing.
  { key: [author, volume, page], supports: sameVenueOrTitle },
  // The author is misspelt or missing.
  {
    key: [year, volume, page, venueStart],
    supports: (a, b) => (!differ(a, b, "author") && agree(a, b, "venue")) || shareTellingTitle(a, b),
  },
  { key: [author, year, volume], supports: sameVenueOrTitle, weak: true },
  bookRule(journals),
];
