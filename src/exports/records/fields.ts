// Field values that the BibTeX, RIS and CSL-JSON writers share.
import { type NameParts, splitName } from "../../domain/authors/names.js";
import type { Author, SourceRecord } from "../../domain/records/record.js";

/** A document type's name in each format. `venue` is the BibTeX field that holds the venue for this type. */
type EntryType = { bibtex: string; ris: string; csl: string; venue: string };

const ARTICLE: EntryType = { bibtex: "article", ris: "JOUR", csl: "article-journal", venue: "journal" };
const OTHER: EntryType = { bibtex: "misc", ris: "GEN", csl: "document", venue: "howpublished" };

/** The types that are not written as articles. Citation styles treat reviews, letters and editorials as articles. */
const ENTRY_TYPES = new Map<string | undefined, EntryType>([
  ["book", { bibtex: "book", ris: "BOOK", csl: "book", venue: "series" }],
  ["book-chapter", { bibtex: "incollection", ris: "CHAP", csl: "chapter", venue: "booktitle" }],
  ["reference-entry", { bibtex: "incollection", ris: "ENCYC", csl: "entry-encyclopedia", venue: "booktitle" }],
  ["conference-paper", { bibtex: "inproceedings", ris: "CPAPER", csl: "paper-conference", venue: "booktitle" }],
  ["dissertation", { bibtex: "phdthesis", ris: "THES", csl: "thesis", venue: "school" }],
  ["report", { bibtex: "techreport", ris: "RPRT", csl: "report", venue: "institution" }],
  ["preprint", { ...OTHER, ris: "UNPB", csl: "article" }],
  ["dataset", { ...OTHER, ris: "DATA", csl: "dataset" }],
  ["software", { ...OTHER, ris: "COMP", csl: "software" }],
  ["standard", { ...OTHER, ris: "STAND", csl: "standard" }],
  ["other", OTHER],
]);

export const chooseEntryType = ({ type, venue }: SourceRecord): EntryType =>
  ENTRY_TYPES.get(type) ?? (type === undefined && venue === undefined ? OTHER : ARTICLE);

/**
 * Splits an author's name. Joined initials (`RL`) become `R. L.`, or a citation style would read them as one given
 * name.
 */
export function splitAuthorName(author: Author): NameParts {
  const parts = splitName(author);
  const areInitials = /^\p{Lu}{1,3}$/u.test(parts.given);
  return areInitials ? { ...parts, given: [...parts.given].map((letter) => `${letter}.`).join(" ") } : parts;
}

export const listPageBounds = ({ firstPage, lastPage }: SourceRecord): string[] =>
  firstPage === undefined ? [] : [...new Set([firstPage, lastPage ?? firstPage])];

export const formatNote = ({ retracted }: SourceRecord): string | undefined => retracted && "Retracted";

/** Replaces line breaks and control characters by spaces, for formats in which a line break starts a new field. */
export const toOneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").trim();
