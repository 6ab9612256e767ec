import { parseOpenAlexId, workNumber } from "../../../domain/identifiers.js";
import { splitReferences } from "../../../domain/references/split.js";
import type { Draft } from "../draft.js";
import { items } from "../fields/lists.js";
import type { Row } from "../table.js";
import { COLUMNS, commonDraft } from "./columns.js";
import { tableFormat } from "./table-format.js";

const NAMING = new Set([...COLUMNS.title, ...COLUMNS.doi, ...COLUMNS.pmid, "openalexid"]);
const KNOWN = new Set(Object.values(COLUMNS).flat());

/** Sorts a list of cited works into OpenAlex ids and everything else. */
export function citedWorks(cited: string[]): Pick<Draft, "cites" | "references"> {
  const ids = cited.map(parseOpenAlexId);
  return { cites: ids.filter((id) => id !== undefined).map(workNumber), references: cited.filter((_, at) => !ids[at]) };
}

/** A row, or a flat JSON object, of no particular database. */
export function plainDraft(row: Pick<Row, "get">, inverted: boolean): Draft {
  const cell = row.get(...COLUMNS.references) ?? "";
  // Some tables have the number of references under this header.
  const cited = /^[\d.,]*$/.test(cell) ? [] : cell.includes("|") ? items(cell, "|") : splitReferences(cell);
  const draft = commonDraft(row, inverted);
  // `Source` is the journal in some tables and the database in others.
  const source = row.get("source")?.replace(/^(?:scopus|wos|web of science|pubmed|medline|embase|openalex)$/i, "");
  return { ...draft, venue: draft.venue ?? source, ...citedWorks(cited) };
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
