import { databaseOf } from "./database.js";
import { namedInstitution, withoutPerson } from "./fields/addresses.js";
import { placeIn, withPlace } from "./fields/citation.js";
import { heading } from "./fields/lists.js";
import { author } from "./fields/people.js";
import { type Entry, entryOf, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { type TaggedRecord, type TagSyntax, taggedRecords } from "./tagged.js";

// A record opens with its number, `<1>` or `<1. >`.
const SYNTAX: TagSyntax = { tag: /^(<|[A-Z][A-Z\d])(?: {1,2}-|(?<=<)\d+\.? ?>)/, opens: (tag) => tag === "<" };
const LINK_BETWEEN_RECORDS = /^Link to the .*/gm;

function draftOf(record: TaggedRecord): RawRecord {
  const database = databaseOf([record.get("DB")]);
  const names = record.lines(record.has("FA") && database === "pubmed" ? "FA" : "AU");
  const draft: RawRecord = {
    database,
    dois: record.lines("DO"),
    pmid: record.get(database === "pubmed" ? "UI" : "PM")?.split(" ")[0],
    title: record.get("TI"),
    year: record.get("YR"),
    abstract: record.get("AB"),
    publisher: record.get("PB"),
    types: [record.lines("PT").join(";")],
    language: record.get("LG"),
    authors: names.flatMap(author),
    institutions: record.lines("IN").flatMap((address) => namedInstitution(withoutPerson(address, names))),
    keywords: record.lines("KW"),
    indexTerms: record.lines("MH").map(heading),
  };
  return withPlace(draft, placeIn(record.get("SO")) ?? { venue: record.get("SO") });
}

function* read(text: string): Generator<Entry> {
  for (const record of taggedRecords(text.replace(LINK_BETWEEN_RECORDS, ""), SYNTAX)) {
    yield entryOf(record, () => draftOf(record));
  }
}

/** What Ovid exports as "EndNote" or "Reprint/Medlars". Its tags look like those of RIS, and mean other things. */
export const ovid: Format = {
  name: "ovid",
  detect: (head) => head.search(/^<\d+\.? ?> *\n(?:VN|DB|UI|AN) {1,2}- /m),
  read,
};
