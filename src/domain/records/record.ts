import type { Doi, OpenAlexId, Orcid, Pmid } from "./identifiers.js";

/** Where a record's content comes from. It settles which field wins a merge. */
export type Database = "openalex" | "wos" | "scopus" | "pubmed" | "dimensions" | "lens" | "other";

export type Author = {
  /** As the source gives it: `Orlu, P.`, `Orlu P.` or `Petra Orlu`. */
  name: string;
  /** `A123` for OpenAlex, `scopus:123` for Scopus. */
  id?: string;
  orcid?: Orcid;
  /** A body such as `Soil and Water Board`, whose name has no parts. */
  group?: true;
};

export type Institution = {
  name: string;
  /** `I123`, from OpenAlex. */
  id?: string;
  /** ISO 3166-1 alpha-2, in upper case. */
  country?: string;
};

/** One work as one source describes it. Text is clean (`plainText`); what is unknown is absent, never empty. */
export type SourceRecord = {
  database: Database;
  doi?: Doi;
  openalex?: OpenAlexId;
  pmid?: Pmid;
  /** The accession number, without `WOS:`. */
  wos?: string;
  /** The EID, `2-s2.0-…`. */
  scopus?: string;
  /** `000-000-000-000-000`. */
  lens?: string;
  title?: string;
  year?: number;
  /** `YYYY-MM-DD`, only where the day is known. */
  date?: string;
  abstract?: string;
  venue?: string;
  publisher?: string;
  volume?: string;
  issue?: string;
  /** The first page, or the article number. */
  firstPage?: string;
  lastPage?: string;
  /** In OpenAlex's vocabulary: see `workType`. */
  type?: string;
  /** ISO 639-1: see `languageCode`. */
  language?: string;
  citedByCount?: number;
  retracted?: true;
  authors: Author[];
  institutions: Institution[];
  /** The authors' own keywords. */
  keywords: string[];
  /** Index terms and machine tags, which stand in where the authors gave no keywords. */
  indexTerms: string[];
  /** Cited works by OpenAlex number. */
  cites: number[];
  /** Cited works as the source spells them, one work each. */
  references: string[];
};

export const emptyRecord = (database: Database): SourceRecord => ({
  database,
  authors: [],
  institutions: [],
  keywords: [],
  indexTerms: [],
  cites: [],
  references: [],
});

export const keywordsOf = (record: SourceRecord): string[] =>
  record.keywords.length > 0 ? record.keywords : record.indexTerms;
