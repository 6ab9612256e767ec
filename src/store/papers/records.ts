// How a record is stored, and the digest by which an import recognises it.
import { sha256 } from "../../domain/common/hash.js";
import type { Status } from "../../domain/records/decision.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { Author, CorrespondingAuthor, Institution, SourceRecord } from "../../domain/records/record.js";
import type { Cell } from "../database/sql.js";

/** The abstract and the reference lists have columns of their own, since each is read without the rest. */
export type RecordText = { body: string; abstract: string | null; cites: string | null; refs: string | null };

/** A record with its number in the `records` table. `status` is a decision that it brings from the Python tool. */
export type KeyedRecord = { key: number; digest: string; record: SourceRecord; status?: Status };

// Sorted keys make the JSON the same, in whatever order a reader filled the fields. Listing the keys in order is far
// faster than sorting them. The return types make the compiler complain when a new field is missing here.
const sortAuthor = ({ affiliations, group, id, name, orcid }: Author): Record<keyof Author, unknown> => ({
  affiliations,
  group,
  id,
  name,
  orcid,
});
const sortInstitution = ({ country, id, name, ror }: Institution): Record<keyof Institution, unknown> => ({
  country,
  id,
  name,
  ror,
});
const sortCorresponding = ({
  address,
  country,
  name,
}: CorrespondingAuthor): Record<keyof CorrespondingAuthor, unknown> => ({ address, country, name });
const sortBody = (
  record: SourceRecord,
): Record<Exclude<keyof SourceRecord, "abstract" | "cites" | "references">, unknown> => ({
  addresses: record.addresses,
  authors: record.authors.map(sortAuthor),
  chapter: record.chapter,
  citedByCount: record.citedByCount,
  corresponding: record.corresponding && sortCorresponding(record.corresponding),
  database: record.database,
  date: record.date,
  doi: record.doi,
  editors: record.editors?.map(sortAuthor),
  firstPage: record.firstPage,
  indexTerms: record.indexTerms,
  institutions: record.institutions.map(sortInstitution),
  issn: record.issn,
  issue: record.issue,
  keywords: record.keywords,
  language: record.language,
  lastPage: record.lastPage,
  lens: record.lens,
  openalex: record.openalex,
  pdfUrl: record.pdfUrl,
  pmid: record.pmid,
  protectedWords: record.protectedWords,
  publisher: record.publisher,
  registryNumbers: record.registryNumbers,
  retracted: record.retracted,
  scopus: record.scopus,
  title: record.title,
  type: record.type,
  url: record.url,
  venue: record.venue,
  versions: record.versions,
  volume: record.volume,
  wos: record.wos,
  year: record.year,
});

export function serializeRecord(record: SourceRecord): RecordText {
  const { abstract, cites, references } = record;
  return {
    body: JSON.stringify(sortBody(record)),
    abstract: abstract ?? null,
    cites: cites.length > 0 ? JSON.stringify(cites) : null,
    refs: references.length > 0 ? JSON.stringify(references) : null,
  };
}

export function parseRecord({ body, abstract, cites, refs }: RecordText): SourceRecord {
  const record: SourceRecord = JSON.parse(body);
  if (abstract !== null) record.abstract = abstract;
  record.cites = cites === null ? [] : JSON.parse(cites);
  record.references = refs === null ? [] : JSON.parse(refs);
  return record;
}

/** 128 bits of the content's hash. `validate` computes the same in SQL. */
export const hashRecord = ({ body, abstract, cites, refs }: RecordText): string =>
  sha256(`${body}\n${abstract ?? ""}\n${cites ?? ""}\n${refs ?? ""}`).slice(0, 32);

/** A row of the `records` table. */
export function toRecordRow({ key, digest, record }: KeyedRecord, { body, abstract, cites, refs }: RecordText): Cell[] {
  const openalex = record.openalex && workNumber(record.openalex);
  return [key, digest, record.doi, openalex, record.pmid, body, abstract, cites, refs];
}
