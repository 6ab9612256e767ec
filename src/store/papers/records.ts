// How a record is stored, and the digest by which an import recognises it.
import { sha256 } from "../../domain/common/hash.js";
import type { Status } from "../../domain/records/decision.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { Author, Institution, SourceRecord } from "../../domain/records/record.js";
import type { Cell } from "../database/sql.js";

/** The abstract and the reference lists have columns of their own, since each is read without the rest. */
export type RecordText = { body: string; abstract: string | null; cites: string | null; refs: string | null };

/** A record with its number in the `records` table. `status` is a decision that it brings from the Python tool. */
export type KeyedRecord = { key: number; digest: string; record: SourceRecord; status?: Status };

/** Sorted keys make the JSON the same, in whatever order a reader filled the fields. */
function sortKeys<Fields extends object>(fields: Fields): Fields {
  const result = {} as Fields;
  for (const key of Object.keys(fields).sort() as (keyof Fields)[])
    if (fields[key] !== undefined) result[key] = fields[key];
  return result;
}

// Authors and institutions are many, and listing their keys in order is far faster than sorting them.
// The return types make the compiler complain when a new field is missing here.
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

export function serializeRecord({ abstract, cites, references, ...rest }: SourceRecord): RecordText {
  return {
    body: JSON.stringify(
      sortKeys({
        ...rest,
        authors: rest.authors.map(sortAuthor),
        editors: rest.editors?.map(sortAuthor),
        corresponding: rest.corresponding && sortKeys(rest.corresponding),
        institutions: rest.institutions.map(sortInstitution),
      }),
    ),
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
