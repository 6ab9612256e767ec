import type { Doi, Pmid } from "../identifiers.js";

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
