import { detectDatabase } from "./database.js";
import { parseAddress } from "./fields/addresses.js";
import { splitKeywords, splitList } from "./fields/lists.js";
import { parseAuthor } from "./fields/people.js";
import { createEntry, type Entry, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { parseTaggedRecords, type TaggedRecord, type TagSyntax } from "./tagged.js";

const SYNTAX: TagSyntax = { tag: /^%(\S)(?: |$)/, opens: (tag) => tag === "0" };

function toRawRecord(record: TaggedRecord): RawRecord {
  const links = record.lines("M", "U");
  return {
    database: detectDatabase([...record.all("~", "W"), ...links]),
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
      .flatMap((line) => splitList(line, /;|%A /))
      .flatMap(parseAuthor),
    institutions: record
      .lines("+")
      .flatMap((line) => splitList(line))
      .flatMap(parseAddress),
    keywords: splitKeywords(record.lines("K").join("\n")),
  };
}

function* read(text: string): Generator<Entry> {
  for (const record of parseTaggedRecords(text, SYNTAX)) yield createEntry(record, () => toRawRecord(record));
}

/** EndNote's tagged format (`.enw`), which Google Scholar and many publishers offer. */
export const endNote: Format = { name: "endnote", detect: (head) => head.search(/^%0 \S/m), read };
