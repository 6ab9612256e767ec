import { sha256 } from "../../domain/common/hash.js";
import type { Status } from "../../domain/records/decision.js";
import { workNumber } from "../../domain/records/identifiers.js";
import type { Author, Institution, SourceRecord } from "../../domain/records/record.js";
import type { Cell } from "../database/sql.js";

/** A record as stored. The abstract and the reference lists stand apart, since each is read without the rest. */
export type RecordText = { body: string; abstract: string | null; cites: string | null; refs: string | null };

/** The same content gives the same text, in whatever order a reader filled the fields. */
function sorted<Fields extends object>(fields: Fields): Fields {
  const result = {} as Fields;
  for (const key of Object.keys(fields).sort() as (keyof Fields)[])
    if (fields[key] !== undefined) result[key] = fields[key];
  return result;
}

/** Small objects are sorted by hand, which is far faster. This keeps a new field from being forgotten there. */
type Complete<Fields> = Record<keyof Fields, unknown>;

export function recordText({ abstract, cites, references, ...rest }: SourceRecord): RecordText {
  return {
    body: JSON.stringify(
      sorted({
        ...rest,
        authors: rest.authors.map(({ group, id, name, orcid }): Complete<Author> => ({ group, id, name, orcid })),
        institutions: rest.institutions.map(({ country, id, name }): Complete<Institution> => ({ country, id, name })),
      }),
    ),
    abstract: abstract ?? null,
    cites: cites.length > 0 ? JSON.stringify(cites) : null,
    refs: references.length > 0 ? JSON.stringify(references) : null,
  };
}

export function recordFrom({ body, abstract, cites, refs }: RecordText): SourceRecord {
  const record: SourceRecord = JSON.parse(body);
  if (abstract !== null) record.abstract = abstract;
  record.cites = cites === null ? [] : JSON.parse(cites);
  record.references = refs === null ? [] : JSON.parse(refs);
  return record;
}

/** 128 bits of the content's hash. `integrity.ts` computes the same in SQL. */
export const digestOf = ({ body, abstract, cites, refs }: RecordText): string =>
  sha256(`${body}\n${abstract ?? ""}\n${cites ?? ""}\n${refs ?? ""}`).slice(0, 32);

export type KeyedRecord = { key: number; digest: string; record: SourceRecord; status?: Status };

export function recordRow({ key, digest, record }: KeyedRecord, { body, abstract, cites, refs }: RecordText): Cell[] {
  return [
    key,
    digest,
    record.doi,
    record.openalex && workNumber(record.openalex),
    record.pmid,
    body,
    abstract,
    cites,
    refs,
  ];
}
