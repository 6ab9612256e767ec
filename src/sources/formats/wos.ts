import { nameKey } from "../../domain/authors/names.js";
import { plainText } from "../../domain/common/markup.js";
import { parseOrcid } from "../../domain/records/identifiers.js";
import type { Author } from "../../domain/records/record.js";
import { wosInstitutions } from "./fields/addresses.js";
import { items, outerItems } from "./fields/lists.js";
import { author, body } from "./fields/people.js";
import { closedEntries, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { tableFormat } from "./table-format.js";
import { type TagSyntax, taggedRecords } from "./tagged.js";

/** A record's fields by their two-letter tags, whichever of the exports it is from. */
type Fields = { get(...tags: string[]): string | undefined; list(tag: string): string[] };

const PUBLICATION_TYPES = new Map(Object.entries({ J: "article", C: "conference-paper", B: "book", P: "patent" }));

/** The headers of the Excel export, which people save again as CSV. */
const LONG_HEADERS: Record<string, string> = {
  PT: "publicationtype",
  AU: "authors",
  AF: "authorfullnames",
  BA: "bookauthors",
  BF: "bookauthorfullnames",
  CA: "groupauthors",
  TI: "articletitle",
  SO: "sourcetitle",
  LA: "language",
  DT: "documenttype",
  DE: "authorkeywords",
  ID: "keywordsplus",
  AB: "abstract",
  C1: "addresses",
  C3: "affiliations",
  RP: "reprintaddresses",
  OI: "orcids",
  CR: "citedreferences",
  TC: "timescitedwoscore",
  Z9: "timescitedalldatabases",
  PU: "publisher",
  PD: "publicationdate",
  PY: "publicationyear",
  EA: "earlyaccessdate",
  VL: "volume",
  IS: "issue",
  BP: "startpage",
  EP: "endpage",
  AR: "articlenumber",
  DI: "doi",
  PM: "pubmedid",
  UT: "utuniquewosid",
};

/** Gives each author the ORCID that a list of `Orlu, Petra/0000-…` has under the same name. */
export function withOrcids(authors: Author[], listed: string[]): Author[] {
  if (listed.length === 0) return authors;
  const orcids = new Map(listed.map((item) => [nameKey({ name: item.split("/")[0] }), parseOrcid(item)]));
  return authors.map((person) => ({ ...person, orcid: orcids.get(nameKey(person)) }));
}

/** The references in one cell. A semicolon inside a DOI has no space after it, or else is followed by `2-`. */
const wosReferences = (cell: string | undefined): string[] =>
  items(cell, cell?.includes("; ") ? /; (?!2-\S(?:$|[;,\]]))/ : /;(?!2-)/);

function draftOf({ get, list }: Fields): RawRecord {
  const people = ["AF", "AU", "BF", "BA"].map((tag) => list(tag).flatMap(author)).find((names) => names.length > 0);
  const addresses = get("C1") ? list("C1") : items(get("RP")).map((text) => text.split(/ author\),/i)[1] ?? "");
  return {
    database: "wos",
    dois: [get("DI")],
    pmid: get("PM"),
    links: [get("UT")?.replace(/^(?:WOS|ISI)?(?=[\dA]\w{14}$)/, "WOS:")],
    title: get("TI"),
    // An early-access paper has no year of publication yet.
    year: get("PY", "EA"),
    date: get("PY") && `${get("PY")} ${get("PD") ?? ""}`,
    abstract: get("AB"),
    venue: get("SO"),
    publisher: get("PU"),
    volume: get("VL"),
    issue: get("IS"),
    pages: get("BP"),
    lastPage: get("EP"),
    articleNumber: get("AR"),
    types: [get("DT"), PUBLICATION_TYPES.get(get("PT") ?? "")],
    language: get("LA"),
    citedBy: get("TC", "Z9"),
    authors: people ? withOrcids(people, items(get("OI"))) : list("CA").map(body),
    institutions: wosInstitutions(addresses, items(plainText(get("C3") ?? ""))),
    keywords: items(get("DE")),
    indexTerms: items(get("ID")),
    references: list("CR"),
  };
}

const SYNTAX: TagSyntax = {
  tag: /^([A-Z][A-Z0-9])(?:\s|$)/,
  opens: (tag, open) => tag === "PT" || (open === undefined && !["FN", "VR", "EF"].includes(tag)),
  endTag: "ER",
};

export const wosPlainText: Format = {
  name: "wos-plaintext",
  detect: (head) => head.search(/^(?:FN (?:Clarivate|Thomson|ISI)|PT [A-Z][ \t]*\n+[A-Z][A-Z0-9] )/m),
  read: (text) =>
    closedEntries(taggedRecords(text, SYNTAX), (record) =>
      draftOf({ get: (...tags) => record.get(...tags), list: (tag) => record.lines(tag) }),
    ),
};

const hasTags = (columns: string[]): boolean =>
  columns.includes("ti") && ["au", "so", "py", "ut"].some((tag) => columns.includes(tag));

export const wosTable = tableFormat({
  name: "wos-tab",
  isHeader: (columns) => hasTags(columns) || columns.includes(LONG_HEADERS.UT),
  // The export itself has no quoting, but a spreadsheet that saves it again quotes each cell with a quotation mark.
  isQuoted: (text, { delimiter }) => delimiter !== "\t" || !/(?:^|\t)[^"\t\n]+"|\t"[^"\t\n]*"[^"\t\n]/m.test(text),
  draft: (row) => {
    const get = (...tags: string[]): string | undefined =>
      row.get(...tags.flatMap((tag) => [tag.toLowerCase(), LONG_HEADERS[tag]]));
    return draftOf({ get, list: (tag) => (tag === "CR" ? wosReferences : outerItems)(get(tag)) });
  },
});
