import { decodeEntities } from "../../domain/common/markup.js";
import { parseOpenAlexId, workNumber } from "../../domain/records/identifiers.js";
import { splitReferences } from "../../domain/references/split.js";
import { COLUMNS, readCommonColumns } from "./columns.js";
import { fillFromCitation, parseCitation } from "./fields/citation.js";
import { splitList, stripQualifiers } from "./fields/lists.js";
import type { RawRecord } from "./raw-record.js";
import type { Row } from "./table.js";
import { defineTableFormat } from "./table-format.js";

const IDENTIFYING_COLUMNS = new Set([...COLUMNS.title, ...COLUMNS.doi, ...COLUMNS.pmid, "openalexid"]);
const KNOWN_COLUMNS = new Set(Object.values(COLUMNS).flat());

/** These columns mark a Cochrane export, whose `Keywords` are MeSH terms. */
const COCHRANE_IDS = ["centralid", "cochranereviewid"];
/**
 * Values of a `Source` column that are not a venue: a database's name, or a title that Google Scholar has shortened.
 */
const NOT_A_VENUE = /^(?:scopus|wos|web of science|pubmed|medline|embase|openalex)$|^…|…$/i;

/** Reads the document type from IEEE Xplore's `IEEE Conferences` or `IEEE Journals`. */
const parseIeeeType = (collection = ""): string | undefined => / (Conference|Journal)s$/.exec(collection)?.[1];

/** IEEE Xplore lists one address for each author, in the same order. */
const linkByPosition = ({ authors = [], affiliations = [] }: RawRecord): RawRecord["affiliations"] =>
  affiliations.length === authors.length
    ? affiliations.map(({ address }, at) => ({ address, authors: [authors[at].name] }))
    : affiliations;

/** Separates cited works into OpenAlex ids (`cites`) and reference strings (`references`). */
export function splitCitedWorks(cited: string[]): Pick<RawRecord, "cites" | "references"> {
  const ids = cited.map(parseOpenAlexId);
  return { cites: ids.filter((id) => id !== undefined).map(workNumber), references: cited.filter((_, at) => !ids[at]) };
}

/** Reads a table row or flat JSON object that comes from no particular database. */
export function readPlainRow(row: Pick<Row, "get">, familyFirst: boolean): RawRecord {
  const cell = row.get(...COLUMNS.references) ?? "";
  // Some tables have the number of references under this header.
  const cited = /^[\d.,]*$/.test(cell)
    ? []
    : cell.includes("|")
      ? splitList(cell, "|")
      : splitReferences(decodeEntities(cell));
  const common = readCommonColumns(row, familyFirst);
  const raw: RawRecord = {
    ...common,
    // ACM's row for a whole volume of proceedings has its title under `booktitle`.
    ...(!common.title && /^(?:proceedings?|book)$/i.test(row.get("type") ?? "") && { title: row.get("booktitle") }),
    ...(row.get(...COCHRANE_IDS) && { keywords: [], indexTerms: splitList(row.get("keywords")).map(stripQualifiers) }),
    types: [...(common.types ?? []), parseIeeeType(row.get("documentidentifier"))],
    ...(row.get("documentidentifier") && { affiliations: linkByPosition(common) }),
    ...splitCitedWorks(cited),
  };
  const source = row.get("source");
  const venue = NOT_A_VENUE.test(source ?? "") ? undefined : source;
  // Do not take the venue from `citation`: it may begin with the authors and title, which would be read as the venue.
  return fillFromCitation(raw, parseCitation(source) ?? { ...parseCitation(row.get("citation")), venue });
}

/** Whether there is a title or identifier column, and at least `least` known headers in all. */
const hasKnownHeaders = (columns: string[], least: number): boolean =>
  columns.some((column) => IDENTIFYING_COLUMNS.has(column)) &&
  columns.filter((column) => KNOWN_COLUMNS.has(column)).length >= least;

/** Any table with two or more known headers. */
export const plainTable = defineTableFormat({
  name: "table",
  isHeader: (columns) => hasKnownHeaders(columns, 2),
  toRawRecord: readPlainRow,
});

/** A table with only one known header. A title row or a line of prose can look like this, so it is tried late. */
export const sparseTable = defineTableFormat({
  name: "table",
  isHeader: (columns) => hasKnownHeaders(columns, 1),
  toRawRecord: readPlainRow,
});
