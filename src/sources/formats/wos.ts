import { nameKey } from "../../domain/authors/names.js";
import { toPlainText } from "../../domain/common/markup.js";
import { parseOrcid } from "../../domain/records/identifiers.js";
import type { Author } from "../../domain/records/record.js";
import { readWosAffiliations, readWosCorresponding } from "./fields/address-lists.js";
import { splitList, splitOutsideBrackets, stripQualifiers } from "./fields/lists.js";
import { parseAuthor, toGroupAuthor } from "./fields/people.js";
import { createTaggedEntries, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { defineTableFormat, isSavedWithQuotes } from "./table-format.js";
import { attachTrailingTags, parseTaggedRecords, type TagSyntax } from "./tagged.js";

/** A Web of Science record's fields by their two-letter tags, from either the plain text or the table export. */
type Fields = { get(...tags: string[]): string | undefined; list(tag: string): string[] };

const PUBLICATION_TYPES = new Map(Object.entries({ J: "article", C: "conference-paper", B: "book", P: "patent" }));

/** For each tag, its header in the Excel export. */
const LONG_HEADERS: Record<string, string> = {
  PT: "publicationtype",
  AU: "authors",
  AF: "authorfullnames",
  BA: "bookauthors",
  BF: "bookauthorfullnames",
  CA: "groupauthors",
  GP: "bookgroupauthors",
  BE: "bookeditors",
  SN: "issn",
  EI: "eissn",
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

/** Adds ORCIDs to authors by matching their names against a list of items such as `Orlu, Petra/0000-…`. */
export function addOrcids(authors: Author[], listed: string[]): Author[] {
  if (listed.length === 0) return authors;
  const orcids = new Map(listed.map((item) => [nameKey({ name: item.split("/")[0] }), parseOrcid(item)]));
  return authors.map((person) => ({ ...person, orcid: orcids.get(nameKey(person)) }));
}

/** Splits a cell of references at semicolons. One inside a DOI has no space after it, or is followed by `2-`. */
const splitWosReferences = (cell: string | undefined): string[] =>
  splitList(cell, cell?.includes("; ") ? /; (?!2-\S(?:$|[;,\]]))/ : /;(?!2-)/);

/** In Zoological Record and CAB Abstracts, `DE` holds the database's descriptors: `Aves [Forestry / Logging]`. */
function readTerms({ get }: Fields): Pick<RawRecord, "keywords" | "indexTerms"> {
  if (/^(?:ZOOREC|CABI):/.test(get("UT") ?? ""))
    return { indexTerms: splitOutsideBrackets(get("DE")).map((term) => term.split(" [", 1)[0].replace(/\.$/, "")) };
  return { keywords: splitList(get("DE", "Z5")), indexTerms: splitList(get("ID", "MH")).map(stripQualifiers) };
}

// The regional indexes give some records only in their own language, under `Z1`, `Z2`, `Z4`, `Z5` and `S1`.
function toRawRecord(fields: Fields): RawRecord {
  const { get, list } = fields;
  const people = ["AF", "AU", "BF", "BA", "Z2"]
    .map((tag) => list(tag).flatMap(parseAuthor))
    .find((names) => names.length > 0);
  const authors = people ? addOrcids(people, splitList(get("OI"))) : list(get("CA") ? "CA" : "GP").map(toGroupAuthor);
  const addresses = get("C1") ? list("C1") : splitList(get("RP")).map((text) => text.split(/ author\),/i)[1] ?? "");
  return {
    database: "wos",
    dois: [get("DI")],
    pmid: get("PM"),
    links: [get("UT")?.replace(/^(?:WOS|ISI)?(?=[\dA]\w{14}$)/, "WOS:"), get("UR")],
    title: get("TI", "Z1"),
    // An early-access paper has no year of publication yet.
    year: get("PY", "EA"),
    date: get("PY") && `${get("PY")} ${get("PD") ?? ""}`,
    abstract: get("AB", "Z4"),
    venue: get("SO", "S1"),
    issns: [get("SN"), get("EI")],
    publisher: get("PU"),
    volume: get("VL"),
    issue: get("IS"),
    pages: get("BP", "PS"),
    lastPage: get("EP"),
    articleNumber: get("AR"),
    types: [get("DT"), PUBLICATION_TYPES.get(get("PT") ?? "")],
    language: get("LA"),
    citedBy: get("TC", "Z9"),
    authors,
    editors: list("BE").flatMap(parseAuthor),
    corresponding: readWosCorresponding(get("RP")),
    affiliations: readWosAffiliations(addresses, splitList(toPlainText(get("C3") ?? "")), authors),
    ...readTerms(fields),
    references: list("CR"),
  };
}

const SYNTAX: TagSyntax = {
  tag: /^([A-Z][A-Z0-9])(?:\s|$)/,
  opens: (tag, open) => tag === "PT" || (open === undefined && !["FN", "VR", "EF"].includes(tag)),
  endTag: "ER",
};

/** An address ends in a full stop. The Core Collection puts each on one line, and the other databases wrap them. */
function joinWrappedAddresses(lines: string[]): string[] {
  const text = lines.join("\n");
  const addresses = text.endsWith(".") ? text.split(/(?<=\.)\n|\n(?=\[)/) : lines;
  return addresses.flatMap((address) => splitOutsideBrackets(address.replaceAll("\n", " ")));
}

/** The plain text export of Web of Science. */
export const wosPlainText: Format = {
  name: "wos-plaintext",
  detect: (head) => head.search(/^(?:FN (?:Clarivate|Thomson|ISI)|PT [A-Z][ \t]*\n+[A-Z][A-Z0-9] )/m),
  read: (text) =>
    createTaggedEntries(attachTrailingTags(parseTaggedRecords(text, SYNTAX), "PT"), (record) =>
      toRawRecord({
        get: (...tags) => record.get(...tags),
        list: (tag) => (tag === "C1" ? joinWrappedAddresses(record.lines(tag)) : record.lines(tag)),
      }),
    ),
};

const hasTags = (columns: string[]): boolean =>
  columns.includes("ti") && ["au", "so", "py", "ut"].some((tag) => columns.includes(tag));

/** The tab-delimited export of Web of Science, and its Excel export. */
export const wosTable = defineTableFormat({
  name: "wos-tab",
  isHeader: (columns) => hasTags(columns) || columns.includes(LONG_HEADERS.UT),
  isQuoted: isSavedWithQuotes,
  toRawRecord: (row) => {
    const get = (...tags: string[]): string | undefined =>
      row.get(...tags.flatMap((tag) => [tag.toLowerCase(), LONG_HEADERS[tag] ?? tag]));
    return toRawRecord({ get, list: (tag) => (tag === "CR" ? splitWosReferences : splitOutsideBrackets)(get(tag)) });
  },
});
