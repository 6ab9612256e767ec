import { detectDatabase } from "./database.js";
import { sortTerms, splitKeywords, splitList } from "./fields/lists.js";
import { parseAuthor, parseAuthorLines } from "./fields/people.js";
import { createEntry, type Entry, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { parseTaggedRecords, type TaggedRecord, type TagSyntax } from "./tagged.js";

const SYNTAX: TagSyntax = { tag: /^%(\S)(?: |$)/, opens: (tag) => tag === "0" };

function toRawRecord(record: TaggedRecord): RawRecord {
  const links = record.lines("M", "U");
  const database = detectDatabase([...record.all("~", "W"), ...links]);
  return {
    database,
    dois: [record.get("R")],
    links,
    pdfLinks: record.lines(">"),
    issns: record.all("@"),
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
    // CNKI repeats the tag within one line.
    authors: parseAuthorLines(record.lines("A").flatMap((line) => splitList(line, "%A "))),
    editors: record.lines("E").flatMap(parseAuthor),
    affiliations: splitList(record.lines("+").join(";")).map((address) => ({ address })),
    ...sortTerms(splitKeywords(record.lines("K").join("\n")), database === "pubmed" || database === "scopus"),
  };
}

function* read(text: string): Generator<Entry> {
  for (const record of parseTaggedRecords(text, SYNTAX)) yield createEntry(record, () => toRawRecord(record));
}

/** EndNote's tagged format (`.enw`), which Google Scholar and many publishers offer. */
export const endNote: Format = { name: "endnote", detect: (head) => head.search(/^%0 \S/m), read };
