import type { KeyPart } from "./blocks.js";
import { agree, differ, type ReferenceEvidence, sameTitle, sameVolumeAndPage, shareLongTitle } from "./evidence.js";
import { removeSpaces, startAlike } from "./similarity.js";

/**
 * A matching rule. References with the same `key` are compared, and joined if `supports` holds and nothing conflicts.
 */
export type ReferenceRule = {
  key: KeyPart[];
  supports: (a: ReferenceEvidence, b: ReferenceEvidence) => boolean;
  /** Set if the key is weak evidence. When too many groups share such a key, the rule skips them. */
  weak?: true;
};

const TITLE_START = 30;

// Old Web of Science records cut family names to eight letters.
export const author: KeyPart = (reference) => reference.author.slice(0, 8);
const initial: KeyPart = (reference) => reference.initials.slice(0, 1);
const coauthors: KeyPart = (reference) => reference.coauthors;
const year: KeyPart = (reference) => reference.year;
const title: KeyPart = (reference) => reference.title;
const titleStart: KeyPart = (reference) =>
  removeSpaces(reference.title.slice(0, 2 * TITLE_START)).slice(0, TITLE_START);
const venue: KeyPart = (reference) => reference.venue;
const venueStart: KeyPart = (reference) => reference.venue.slice(0, 1);
const volume: KeyPart = (reference) => reference.volume;
const issue: KeyPart = (reference) => reference.issue;
const page: KeyPart = (reference) => reference.page;
const withoutIdentifier: KeyPart = (reference) =>
  reference.known || reference.doi || reference.pmid || reference.lens ? "" : reference.author || "anonymous";

export const IDENTIFIERS: KeyPart[] = [
  (reference) => reference.doi,
  (reference) => reference.pmid,
  (reference) => reference.lens,
];

/** The key shared by references that have no identifier and differ only in case, accents and punctuation. */
export const SPELLING = {
  required: [withoutIdentifier],
  optional: [initial, coauthors, year, title, venue, volume, issue, page],
};

const sameVenueOrTitle = (a: ReferenceEvidence, b: ReferenceEvidence): boolean =>
  agree(a, b, "venue") || agree(a, b, "title");
const eitherAnonymous = (a: ReferenceEvidence, b: ReferenceEvidence): boolean =>
  a.author.length === 0 || b.author.length === 0;

function sameWorkByTitle(a: ReferenceEvidence, b: ReferenceEvidence): boolean {
  if (agree(a, b, "author")) return agree(a, b, "title", sameTitle) || shareLongTitle(a, b);
  return (eitherAnonymous(a, b) || sameVolumeAndPage(a, b) || agree(a, b, "coauthors")) && shareLongTitle(a, b);
}

/** The rule for books and reports, whose titles are cited with or without a subtitle, in full or abbreviated. */
function createBookRule(journals: ReadonlySet<string>): ReferenceRule {
  const listBookTitles = (work: ReferenceEvidence): readonly string[] =>
    work.title.length > 0 || work.volume.length > 0 ? work.title : work.venue.filter((name) => !journals.has(name));
  const firstLetter: KeyPart = (reference) =>
    (reference.title.replace(/^(?:the|an?) /, "") || (reference.volume ? "" : reference.venue)).slice(0, 1);
  return {
    key: [author, year, firstLetter],
    supports: (a, b) => listBookTitles(a).some((ours) => listBookTitles(b).some((theirs) => startAlike(ours, theirs))),
    weak: true,
  };
}

/** The rules in the order in which they run, from the strongest evidence to the weakest. */
export const createMatchingRules = (journals: ReadonlySet<string>): ReferenceRule[] => [
  {
    key: [author, year, page],
    supports: (a, b) => (sameVolumeAndPage(a, b) && !a.page.includes("1")) || sameVenueOrTitle(a, b),
  },
  { key: [year, titleStart], supports: sameWorkByTitle },
  // For a reference whose year is wrong or missing.
  { key: [author, volume, page], supports: sameVenueOrTitle },
  // For a reference whose author is misspelled or missing.
  {
    key: [year, volume, page, venueStart],
    supports: (a, b) => (!differ(a, b, "author") && agree(a, b, "venue")) || shareLongTitle(a, b),
  },
  { key: [author, year, volume], supports: sameVenueOrTitle, weak: true },
  createBookRule(journals),
];
