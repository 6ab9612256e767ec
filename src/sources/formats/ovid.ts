import { detectDatabase } from "./database.js";
import { readCorresponding, readPersonalAffiliation } from "./fields/address-lists.js";
import { fillFromCitation, parseCitation } from "./fields/citation.js";
import { stripQualifiers } from "./fields/lists.js";
import { parseAuthor } from "./fields/people.js";
import { createEntry, type Entry, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { parseTaggedRecords, type TaggedRecord, type TagSyntax } from "./tagged.js";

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
