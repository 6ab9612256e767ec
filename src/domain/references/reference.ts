import { familyName, givenNames } from "../authors/names.js";
import type { Doi, Pmid } from "../records/identifiers.js";

/** How many authors after the first are kept for matching. */
export const COAUTHORS_KEPT = 3;

/** The fields that a reference, or a record, gives for a work. The text is as the source spelled it. */
export type ReferenceFields = {
  doi?: Doi;
  /**
   * Further DOIs. Web of Science lists every DOI that citing papers gave for a work, misprints included. A merged paper
   * has the DOIs of all its records.
   */
  otherDois?: Doi[];
  pmid?: Pmid;
  lens?: string;
  /** The first author's family name, or the name of an organization. */
  author?: string;
  /** The first author's initials, without dots. */
  initials?: string;
  /** The family names of the next few authors, joined by commas. */
  coauthors?: string;
  year?: number;
  title?: string;
  /** Web of Science gives a book's title here, shortened like a journal's. */
  venue?: string;
  volume?: string;
  issue?: string;
  /** The first page, or the article number. */
  page?: string;
};

/** Converts a record's author names to the author fields of a reference. */
export function describeAuthors(names: readonly string[]): ReferenceFields {
  const [first, ...others] = names.slice(0, 1 + COAUTHORS_KEPT).map((name) => ({ name }));
  if (!first) return {};
  return {
    author: familyName(first),
    initials: givenNames(first)
      .map((name) => name[0])
      .join(""),
    coauthors: others.map(familyName).join(),
  };
}

/** The first author in the form that records use: `Dask, M`. */
export const formatFirstAuthor = ({ author, initials }: ReferenceFields): string | undefined =>
  author && initials ? `${author}, ${initials}` : author;

/**
 * The venue to show for a cited work. If the work has no title, volume and page are added (`FEN REV 7:40`), since
 * nothing else distinguishes one author's papers in a journal.
 */
export function formatVenue({ title, venue, volume, page }: ReferenceFields): string | undefined {
  if (title || !venue) return venue;
  return `${venue} ${[volume, page].filter(Boolean).join(":")}`.trimEnd();
}
