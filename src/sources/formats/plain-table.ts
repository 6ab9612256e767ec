import { parseOpenAlexId, workNumber } from "../../domain/records/identifiers.js";
import { splitReferences } from "../../domain/references/split.js";
import { COLUMNS, commonDraft } from "./columns.js";
import { placeIn, withPlace } from "./fields/citation.js";
import { heading, items } from "./fields/lists.js";
import type { RawRecord } from "./raw-record.js";
import type { Row } from "./table.js";
import { tableFormat } from "./table-format.js";

const NAMING = new Set([...COLUMNS.title, ...COLUMNS.doi, ...COLUMNS.pmid, "openalexid"]);
const KNOWN = new Set(Object.values(COLUMNS).flat());

/** Cochrane's `Keywords` are MeSH terms. */
const COCHRANE_IDS = ["centralid", "cochranereviewid"];
/** `Source` is the journal in some tables and the database in others. Google Scholar cuts it short. */
const NOT_A_VENUE = /^(?:scopus|wos|web of science|pubmed|medline|embase|openalex)$|^…|…$/i;

/** `IEEE Conferences`, `IEEE Journals`. */
const typeAtIeee = (collection = ""): string | undefined => / (Conference|Journal)s$/.exec(collection)?.[1];

/** Sorts a list of cited works into OpenAlex ids and everything else. */
export function citedWorks(cited: string[]): Pick<RawRecord, "cites" | "references"> {
  const ids = cited.map(parseOpenAlexId);
  return { cites: ids.filter((id) => id !== undefined).map(workNumber), references: cited.filter((_, at) => !ids[at]) };
}

/** A row, or a flat JSON object, of no particular database. */
export function plainDraft(row: Pick<Row, "get">, inverted: boolean): RawRecord {
  const cell = row.get(...COLUMNS.references) ?? "";
  // Some tables have the number of references under this header.
  const cited = /^[\d.,]*$/.test(cell) ? [] : cell.includes("|") ? items(cell, "|") : splitReferences(cell);
  const common = commonDraft(row, inverted);
  const draft: RawRecord = {
    ...common,
    ...(row.get(...COCHRANE_IDS) && { keywords: [], indexTerms: items(row.get("keywords")).map(heading) }),
    types: [...(common.types ?? []), typeAtIeee(row.get("documentidentifier"))],
    ...citedWorks(cited),
  };
  const source = row.get("source");
  const venue = NOT_A_VENUE.test(source ?? "") ? undefined : source;
  // A citation may begin with the authors and the title, which would pass for the venue.
  return withPlace(draft, placeIn(source) ?? { ...placeIn(row.get("citation")), venue });
}

/** A table with a title or identifier column, and at least `least` headers that we know. */
const hasKnownHeaders = (columns: string[], least: number): boolean =>
  columns.some((column) => NAMING.has(column)) && columns.filter((column) => KNOWN.has(column)).length >= least;

export const plainTable = tableFormat({
  name: "table",
  isHeader: (columns) => hasKnownHeaders(columns, 2),
  draft: plainDraft,
});

/** One known header is a weak sign: a title row or a line of prose can have one. */
export const sparseTable = tableFormat({
  name: "table",
  isHeader: (columns) => hasKnownHeaders(columns, 1),
  draft: plainDraft,
});
