import type { Doi, OpenAlexId, Orcid, Pmid } from "./identifiers.js";
import { INDEXES, type IndexName, isIndexName } from "./indexes.js";

/** Where a record comes from. When duplicates differ in a field, this decides whose value is used. */
export type Database = IndexName | "wos" | "scopus" | "dimensions" | "lens" | "other";

export type Author = {
  /** As the source gives it: `Orlu, P.`, `Orlu P.` or `Petra Orlu`. */
  name: string;
  /** `A123` for OpenAlex, `scopus:123` for Scopus. */
  id?: string;
  orcid?: Orcid;
  /** A body such as `Soil and Water Board`, whose name has no parts. */
  group?: true;
  /** The `name` of each of the record's institutions that this author is at, where the source links them. */
  affiliations?: string[];
};

export type Institution = {
  name: string;
  /** `I123`, from OpenAlex. */
  id?: string;
  /** The ROR id, without its URL: `05f950310`. */
  ror?: string;
  /** ISO 3166-1 alpha-2, in upper case. */
  country?: string;
};

/** The author to write to. A source may give any of these. */
export type CorrespondingAuthor = { name?: string; address?: string; country?: string };

/**
 * One work as one source describes it. Text has passed through `toPlainText`. An optional field that is unknown is
 * absent, never empty, because the record's digest is taken over the fields that are present.
 */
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
  /** Words of the title whose capitals the source marked as fixed, as BibTeX does with `{Baltic}`. */
  protectedWords?: string[];
  year?: number;
  /** `YYYY-MM-DD`, only where the day is known. */
  date?: string;
  abstract?: string;
  venue?: string;
  publisher?: string;
  /** `1234-567X`. */
  issn?: string[];
  volume?: string;
  issue?: string;
  /** The chapter's number, where a book's title stands for one of its chapters. */
  chapter?: string;
  /** The first page, or the article number. */
  firstPage?: string;
  lastPage?: string;
  /** In OpenAlex's vocabulary: see `parseWorkType`. */
  type?: string;
  /** ISO 639-1: see `parseLanguage`. */
  language?: string;
  citedByCount?: number;
  retracted?: true;
  /** The work's page, other than its DOI link. Only http and https. */
  url?: string;
  pdfUrl?: string;
  /** Trial and review registrations, such as `NCT01234567`. Reports that share one may be one study. */
  registryNumbers?: string[];
  /** The DOIs of the work's other versions: a preprint's article, or an article's preprints. */
  versions?: Doi[];
  editors?: Author[];
  corresponding?: CorrespondingAuthor;
  /** The authors' addresses, each whole and as the source prints it. */
  addresses?: string[];
  authors: Author[];
  institutions: Institution[];
  /** The authors' own keywords. */
  keywords: string[];
  /** Index terms and machine tags, which stand in where the authors gave no keywords. */
  indexTerms: string[];
  /** Cited works by OpenAlex number. */
  cites: number[];
  /** Cited works as text, one work each. Indexes other than OpenAlex put the DOI or PMID in that text. */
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

export const getKeywords = (record: SourceRecord): string[] =>
  record.keywords.length > 0 ? record.keywords : record.indexTerms;

/** Equal for two versions of one record of an index. */
export function indexKey(record: SourceRecord): string | undefined {
  const field = isIndexName(record.database) ? INDEXES[record.database].id : undefined;
  return field && record[field] && `${record.database} ${record[field]}`;
}
