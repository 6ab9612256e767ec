import { distinct } from "../common/collections.js";
import { toPlainText } from "../common/markup.js";
import { parseDoi, parseOpenAlexId, parsePmid, workNumber } from "../records/identifiers.js";
import { parseLanguage } from "../records/language.js";
import { emptyRecord, type Institution, type SourceRecord } from "../records/record.js";

export const TEXT_COLUMNS = [
  "id",
  "source_id",
  "doi",
  "title",
  "abstract",
  "source",
  "language",
  "publisher",
  "curation_status",
  "provenance",
  // Only the corpus.parquet of our own snapshots has these two.
  "pmid",
  "type",
] as const;

export const LIST_COLUMNS = [
  "authors_raw",
  "authors_affiliations",
  "keywords_raw",
  "keywords_id",
  "institutions_raw",
  "references_id",
  "references_doi",
] as const;

/**
 * The columns that we read from a paper row of the Python bib2graph. Its author and institution ids are not read,
 * because those lists do not line up with the lists of names.
 */
export type PythonRow = Record<(typeof TEXT_COLUMNS)[number], string | null> &
  Record<(typeof LIST_COLUMNS)[number], (string | null)[] | null> & { year: number | null; is_seed: boolean | null };

const clean = (text: string | null): string | undefined => (text === null ? undefined : toPlainText(text));
const cleanAll = (texts: (string | null)[] | null): string[] => (texts ?? []).flatMap((text) => clean(text) ?? []);

/**
 * An affiliation has the form `Name (CC)`. Countries are matched to institutions by that name, not by list position.
 */
function readInstitutions(row: PythonRow): Institution[] {
  const countries = new Map<string, string | undefined>();
  for (const affiliation of cleanAll(row.authors_affiliations)) {
    const [, name = affiliation, country] = /^(.*) \((?:([A-Z]{2})|None|\?*)\)$/.exec(affiliation) ?? [];
    countries.set(name, country);
  }
  const named = cleanAll(row.institutions_raw);
  return distinct(named.length > 0 ? named : countries.keys()).map((name) => ({ name, country: countries.get(name) }));
}

/**
 * Converts a row to a record. Its authors may have been sorted alphabetically, so its database is `other`, which has
 * the lowest priority when duplicates are merged.
 */
export function toRecord(row: PythonRow): SourceRecord {
  const openalex = parseOpenAlexId(row.source_id ?? "");
  const cites = cleanAll(row.references_id).flatMap((id) => parseOpenAlexId(id) ?? []);
  const keywords = cleanAll(row.keywords_raw ?? row.keywords_id);
  return {
    ...emptyRecord("other"),
    doi: parseDoi(row.doi ?? ""),
    openalex,
    pmid: parsePmid(row.pmid ?? ""),
    title: clean(row.title),
    year: row.year ?? undefined,
    abstract: clean(row.abstract),
    venue: clean(row.source),
    publisher: clean(row.publisher),
    type: clean(row.type),
    language: parseLanguage(row.language ?? ""),
    authors: cleanAll(row.authors_raw).map((name) => ({ name })),
    institutions: readInstitutions(row),
    // Keywords from OpenAlex are assigned by machine, so they are index terms and not the authors' keywords.
    [openalex ? "indexTerms" : "keywords"]: keywords,
    cites: distinct(cites.map(workNumber)),
    references: cites.length > 0 ? [] : distinct(cleanAll(row.references_doi)),
  };
}
