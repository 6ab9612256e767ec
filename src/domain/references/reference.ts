import { familyName, givenNames } from "../authors/names.js";
import type { Doi, Pmid } from "../records/identifiers.js";

export const COAUTHORS_KEPT = 3;

/** What a reference, or a record, says about a work. The text keeps its spelling. */
export type Description = {
  doi?: Doi;
  /** Web of Science lists every DOI that citers gave for a work, misprints included. A merged paper has its records'. */
  otherDois?: Doi[];
  pmid?: Pmid;
  lens?: string;
  /** The first author's family name, or a body's name. */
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

/** A record's authors as a reference would give them. */
export function describeAuthors(names: readonly string[]): Description {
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

/** `Dask, M`, as a record would give the name. */
export const firstAuthorOf = ({ author, initials }: Description): string | undefined =>
  author && initials ? `${author}, ${initials}` : author;

/** Without a title, only volume and page tell one author's papers in a journal apart: `FEN REV 7:40`. */
export function sourceOf({ title, venue, volume, page }: Description): string | undefined {
  if (title || !venue) return venue;
  return `${venue} ${[volume, page].filter(Boolean).join(":")}`.trimEnd();
}
