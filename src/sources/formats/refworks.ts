import { readCommonColumns } from "./columns.js";
import { detectDatabase } from "./database.js";
import { sortTerms, splitKeywords, splitList } from "./fields/lists.js";
import { parseAuthorLines } from "./fields/people.js";
import { createEntry, type Entry, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { defineTableFormat, isSavedWithQuotes } from "./table-format.js";
import { parseTaggedRecords, type TaggedRecord, type TagSyntax } from "./tagged.js";

const TAGS =
  "RT SR ID A1 A2 A3 A4 A5 A6 T1 T2 T3 JF JO YR FD VO vo IS SP OP K1 AB NO ED PB PP SN AV AD AN LA CL SF OT LK DO CN DB DS " +
  "IP RD ST UL SL LL CR WT WV WP OL PMID PMCID U[1-9] U1[0-5]";

// Only known tags count, because a wrapped abstract can begin a line with two capitals. CNKI may omit the space after one.
const SYNTAX: TagSyntax = {
  tag: new RegExp(`^(${TAGS.replaceAll(" ", "|")})(?:\\s|$|(?<=[A-Z]\\d)(?=\\p{sc=Han}))`, "u"),
  opens: (tag) => tag === "RT",
};

/** RefWorks writes `Orlu,Petra`. */
const addSpaceAfterCommas = (raw: RawRecord): RawRecord => ({
  ...raw,
  authors: raw.authors?.map((author) => ({ ...author, name: author.name.replace(/,(?=\S)/g, ", ") })),
});

function toRawRecord(record: TaggedRecord): RawRecord {
  const links = record.lines("LK", "UL", "AN").flatMap((line) => splitList(line));
  const database = detectDatabase([...record.all("DB", "DS"), ...links]);
  const type = record.get("RT") ?? "";
  const [year, day] = [record.get("YR"), record.get("FD")];
  const isBookOrThesis = /whole|edited|dissertation|thesis|^book$/i.test(type);
  return addSpaceAfterCommas({
    database,
    dois: [record.lines("DO")[0]],
    pmid: record.get("PMID"),
    links,
    title: record.get("T1", "OT", "ST"),
    year,
    date: day && !/\d{4}/.test(day) ? `${year ?? ""} ${day}` : day,
    abstract: record.get("AB"),
    venue: record.get("JF", "JO", "T2"),
    publisher: record.get("PB"),
    issns: record.all("SN"),
    volume: record.get("VO", "vo"),
    issue: isBookOrThesis ? undefined : record.get("IS"),
    // CNKI gives the whole range as "other pages".
    pages: isBookOrThesis ? undefined : record.get("SP", "OP"),
    lastPage: record.has("SP") ? record.get("OP") : undefined,
    types: [type],
    language: splitList(record.get("LA"))[0],
    authors: parseAuthorLines(record.lines("A1")),
    editors: parseAuthorLines(/book/i.test(type) ? record.lines("A2") : []),
    affiliations: splitList(record.lines("AD").join(";"), /[;；]/).map((address) => ({ address })),
    ...sortTerms(
      record.lines("K1").length > 1 ? splitList(record.lines("K1").join(";")) : splitKeywords(record.get("K1")),
      database === "pubmed",
    ),
  });
}

function* read(text: string): Generator<Entry> {
  for (const record of parseTaggedRecords(text, SYNTAX)) yield createEntry(record, () => toRawRecord(record));
}

/** RefWorks' tagged format, which CNKI, Wanfang and many library catalogues export too. */
export const refWorks: Format = {
  name: "refworks",
  detect: (head) => head.search(/^RT [A-Z].{2,60}\n\s{0,9}(?:SR|ID|A1|T1|YR|JF|AD|K1|AB|DB|DS|PB)/m),
  read,
};

/** RefWorks' tab-delimited export. */
export const refWorksTable = defineTableFormat({
  name: "refworks-tab",
  isHeader: (columns) => columns.includes("titleprimary"),
  isQuoted: isSavedWithQuotes,
  toRawRecord: (row) => {
    const common = readCommonColumns(row, true);
    return addSpaceAfterCommas({ ...common, pages: common.pages ?? common.lastPage });
  },
});
