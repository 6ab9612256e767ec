import { detectDatabase } from "./database.js";
import { readCorresponding, readPersonalAffiliation } from "./fields/address-lists.js";
import { fillFromCitation, parseCitation } from "./fields/citation.js";
import { splitList, stripQualifiers } from "./fields/lists.js";
import { parseAuthor } from "./fields/people.js";
import { createEntry, type Entry, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { defineTableFormat } from "./table-format.js";
import { parseTaggedRecords, TaggedRecord, type TagSyntax } from "./tagged.js";

// A record opens with its number, `<1>` or `<1. >`.
const SYNTAX: TagSyntax = { tag: /^(<|[A-Z][A-Z\d])(?: {1,2}-|(?<=<)\d+\.? ?>)/, opens: (tag) => tag === "<" };
const LINK_BETWEEN_RECORDS = /^Link to the .*/gm;

function toRawRecord(record: TaggedRecord): RawRecord {
  const database = detectDatabase([record.get("DB")]);
  const names = record.lines(record.has("FA") && database === "pubmed" ? "FA" : "AU");
  const raw: RawRecord = {
    database,
    dois: record.lines("DO"),
    pmid: record.get(database === "pubmed" ? "UI" : "PM")?.split(" ")[0],
    title: record.get("TI"),
    year: record.get("YR"),
    abstract: record.get("AB"),
    publisher: record.get("PB"),
    types: [record.lines("PT").join(";")],
    language: record.get("LG"),
    authors: names.flatMap(parseAuthor),
    corresponding: database === "pubmed" ? undefined : readCorresponding(record.get("AD")),
    affiliations: record.lines("IN").map((address) => readPersonalAffiliation(address, names)),
    issns: record.all("IS", "EN", "IT"),
    links: record.lines("UR"),
    registryNumbers: record.all("CN", "SL", "SA"),
    keywords: record.lines("KW"),
    indexTerms: record.lines("MH").map(stripQualifiers),
  };
  return fillFromCitation(raw, parseCitation(record.get("SO")) ?? { venue: record.get("SO") });
}

function* read(text: string): Generator<Entry> {
  for (const record of parseTaggedRecords(text.replace(LINK_BETWEEN_RECORDS, ""), SYNTAX)) {
    yield createEntry(record, () => toRawRecord(record));
  }
}

/** Ovid's "EndNote" and "Reprint/Medlars" exports. Their tags look like RIS tags but have other meanings. */
export const ovid: Format = {
  name: "ovid",
  detect: (head) => head.search(/^<\d+\.? ?> *\n(?:VN|DB|UI|AN) {1,2}- /m),
  read,
};

const TABLE_TAGS = "DB UI PM DO TI AU FA YR SO AB PB PT LG IN AD IS EN IT UR CN SL SA KW MH".split(" ");

/** Ovid's "Excel Sheet" export. Its headers are the tags, and a cell has one item on each line. */
export const ovidTable = defineTableFormat({
  name: "ovid",
  isHeader: (columns) =>
    columns.includes("ti") && (columns.includes("orn") || (columns.includes("vn") && columns.includes("db"))),
  toRawRecord: (row) => {
    const record = new TaggedRecord(row.line);
    for (const tag of TABLE_TAGS) {
      const [first = "", ...rest] = splitList(row.get(tag.toLowerCase()), "\n");
      if (first) record.add(tag, first);
      for (const line of rest) record.continueWith(line);
    }
    return toRawRecord(record);
  },
});
