import { databaseOf } from "./database.js";
import { namedInstitution } from "./fields/addresses.js";
import { items, keywordList } from "./fields/lists.js";
import { author } from "./fields/people.js";
import { type Entry, entryOf, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { type TaggedRecord, type TagSyntax, taggedRecords } from "./tagged.js";

const SYNTAX: TagSyntax = { tag: /^%(\S)(?: |$)/, opens: (tag) => tag === "0" };

function draftOf(record: TaggedRecord): RawRecord {
  const links = record.lines("M", "U");
  return {
    database: databaseOf([...record.all("~", "W"), ...links]),
    dois: [record.get("R")],
    links,
    title: record.get("T"),
    year: record.get("D"),
    date: record.get("8"),
    abstract: record.get("X"),
    venue: record.get("J", "B"),
    publisher: record.get("I"),
    volume: record.get("V"),
    issue: record.get("N"),
    pages: record.get("P"),
    types: [record.get("9"), record.get("0")],
    language: record.get("G"),
    authors: record
      .lines("A")
      // CNKI repeats the tag within one line.
      .flatMap((line) => items(line, /;|%A /))
      .flatMap(author),
    institutions: record
      .lines("+")
      .flatMap((line) => items(line))
      .flatMap(namedInstitution),
    keywords: keywordList(record.lines("K").join("\n")),
  };
}

function* read(text: string): Generator<Entry> {
  for (const record of taggedRecords(text, SYNTAX)) yield entryOf(record, () => draftOf(record));
}

/** EndNote's tagged format (`.enw`), which Google Scholar and many publishers offer. */
export const endNote: Format = { name: "endnote", detect: (head) => head.search(/^%0 \S/m), read };
