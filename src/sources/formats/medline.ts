import { parseOrcid } from "../../domain/records/identifiers.js";
import type { Author } from "../../domain/records/record.js";
import type { Affiliation } from "./fields/affiliations.js";
import { pmcUrl } from "./fields/links.js";
import { splitOutsideBrackets, stripQualifiers } from "./fields/lists.js";
import { parseAuthor, toGroupAuthor } from "./fields/people.js";
import { createEntry, type Entry, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { parseTaggedRecords, type TaggedRecord, type TagSyntax } from "./tagged.js";

const SYNTAX: TagSyntax = {
  tag: /^([A-Z]{2,4})\s{0,2}[-–](?:\s|$)/,
  // Other databases' `.nbib` files have no PMID, and only a blank line between records.
  opens: (tag, open, afterBlankLine) =>
    open === undefined ||
    (tag === "PMID" && open.has("PMID")) ||
    (afterBlankLine && ["PMID", "PMC", "OWN"].includes(tag) && open.has("TI")),
};

/** Reads the authors. Each has a full name (`FAU`) and a short one (`AU`), and may be followed by an ORCID (`AUID`). */
function readAuthors(record: TaggedRecord): Author[] {
  const nameTag = record.has("FAU") ? "FAU" : "AU";
  const authors: Author[] = [];
  let current: Author | undefined;
  for (const [tag, lines] of record.sequence) {
    if (tag === nameTag) {
      [current] = parseAuthor(lines.join(" "));
      if (current) authors.push(current);
    } else if (tag === "FIR" || tag === "FED") current = undefined;
    else if (tag === "AUID" && current) current.orcid ??= parseOrcid(lines[0].replace(/(\d{4})(?=\d)/g, "$1-"));
  }
  return authors.length > 0 ? authors : record.all("CN").map(toGroupAuthor);
}

/** An address follows its author. Before 2014 there was one address, the first author's, and it came before the names. */
function readAffiliations(record: TaggedRecord): Affiliation[] {
  const nameTag = record.has("FAU") ? "FAU" : "AU";
  let authors = record.all(nameTag).slice(0, 1);
  return record.sequence.flatMap(([tag, lines]) => {
    if (tag === nameTag) authors = [lines.join(" ")];
    else if (["FIR", "FED", "CN"].includes(tag)) authors = [];
    return tag === "AD" ? splitOutsideBrackets(lines.join(" ")).map((address) => ({ address, authors })) : [];
  });
}

function toRawRecord(record: TaggedRecord): RawRecord {
  const readMarkedIds = (mark: string, ...tags: string[]): string[] =>
    record.all(...tags).flatMap((id) => (id.endsWith(mark) ? id.slice(0, -mark.length) : []));
  // `OTO` says who gave the other terms: `NOTNLM` for the authors, or else an indexing body.
  const hasIndexedTerms = record.all("OTO").some((owner) => owner !== "NOTNLM");
  return {
    database: record.has("PMID") ? "pubmed" : "other",
    dois: readMarkedIds("[doi]", "LID", "AID"),
    pmid: record.get("PMID"),
    links: [...record.all("AID"), pmcUrl(record.get("PMC"))],
    registryNumbers: record.all("SI"),
    title: record.get("TI", "BTI", "TT"),
    date: record.get("DP"),
    abstract: record.get("AB", "OAB"),
    venue: record.get("JT", "TA") ?? (record.has("TI") ? record.get("BTI") : undefined),
    publisher: record.get("PB"),
    issns: record.all("IS"),
    volume: record.get("VI"),
    issue: record.get("IP"),
    pages: record.get("PG"),
    articleNumber: readMarkedIds("[pii]", "LID").find((id) => /^e?\d{1,8} ?$/.test(id)),
    types: [record.all("PT").join(";")],
    language: record.get("LA"),
    retracted: record.has("RIN"),
    authors: readAuthors(record),
    editors: record.all(record.has("FED") ? "FED" : "ED").flatMap(parseAuthor),
    affiliations: readAffiliations(record),
    keywords: hasIndexedTerms ? [] : record.all("OT"),
    indexTerms: [...record.all("MH").map(stripQualifiers), ...(hasIndexedTerms ? record.all("OT") : [])],
  };
}

function* read(text: string): Generator<Entry> {
  for (const record of parseTaggedRecords(text, SYNTAX)) {
    // MEDLINE has no end tag, but PubMed ends every article's record with `SO`, so a record without it may be cut off.
    const cutOff = record.has("STAT") && !record.has("SO") && !record.has("BTI");
    yield createEntry(
      record,
      () => toRawRecord(record),
      cutOff ? "has no closing SO line and may be incomplete" : undefined,
    );
  }
}

/** The MEDLINE format, which PubMed exports as "PubMed" (`.nbib`). */
export const medline: Format = { name: "medline", detect: (head) => head.search(/^(?:PMID ?- ?\d|OWN - )/m), read };
