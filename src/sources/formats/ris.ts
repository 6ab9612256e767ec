import { parseOrcid } from "../../domain/records/identifiers.js";
import type { Author, Database, Institution } from "../../domain/records/record.js";
import { splitReferences } from "../../domain/references/split.js";
import { detectDatabase } from "./database.js";
import { parseAddress, parseWosAddresses, stripPersonName } from "./fields/addresses.js";
import { splitList, splitOutsideBrackets, stripQualifiers } from "./fields/lists.js";
import { findCitedByInNote, findLinksInNote, hasRetractionNote } from "./fields/notes.js";
import { parseAuthor, parseAuthorList } from "./fields/people.js";
import { createTaggedEntries, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { parseRisRecords, type TaggedRecord } from "./tagged.js";
import { addOrcids } from "./wos.js";

const EMBASE = /\bembase\b|&D=em[a-z]/i;
const PSYCINFO = /\bpsyc(?:info|articles|books)\b|&D=psy/i;
const OVID = /ovid/i;
const BOOKS = ["BOOK", "EBOOK", "EDBOOK"];

const isFrom = (record: TaggedRecord, vendor: RegExp): boolean =>
  vendor.test(record.all("DB", "DP", "UR", "L2").join(" "));

function readAuthors(record: TaggedRecord): Author[] {
  const names = record.lines(record.get("AU") ? "AU" : "A1");
  // Hand-made files, and a few tools, put all authors on one line.
  const people =
    names.length === 1 && !names[0].endsWith(",") ? parseAuthorList(names[0], true) : names.flatMap(parseAuthor);
  return addOrcids(
    people,
    record.all("AI").map((text) => `${text.split(";")[0]}/${parseOrcid(text)}`),
  );
}

/** EBSCO's note has `Affiliation: 1: Fen University, Leeds  2: Moss Institute, Oslo; Source Info: …`. */
function findAddressesInNote(note: string): string[] {
  const listed = /; Affiliations?: {0,3}(1 ?: [^;]*)/.exec(note)?.[1];
  return splitList(listed, /(?:^| )\d{1,3} ?: /);
}

function readInstitutions(record: TaggedRecord, database: Database, notes: string): Institution[] {
  if (database === "wos") return parseWosAddresses(record.lines("AD"), record.all("C3"));
  const embase = isFrom(record, EMBASE) ? record.all("M1").filter((text) => text.startsWith("(")) : [];
  const ovid = isFrom(record, PSYCINFO) || (database === "pubmed" && isFrom(record, OVID)) ? record.all("M2") : [];
  const addresses = [embase, ovid, record.lines("AD").flatMap(splitOutsideBrackets), findAddressesInNote(notes)];
  const listed = addresses.find((list) => list.length > 0) ?? [];
  const names = record.lines("AU", "A1");
  return listed.flatMap((address) => parseAddress(stripPersonName(address, names)));
}

/** RIS has one tag for the authors' keywords and the database's index terms. */
function readTerms(record: TaggedRecord, database: Database): Pick<RawRecord, "keywords" | "indexTerms"> {
  const terms = splitList(record.lines("KW").join(";"), /[;；]/);
  if (database === "pubmed" || isFrom(record, EMBASE)) return { indexTerms: terms.map(stripQualifiers) };
  if (database === "scopus") return { indexTerms: terms };
  if (database !== "wos") return { keywords: terms };
  // Keywords Plus come last, in capitals.
  const own = terms.findLastIndex((term) => term !== term.toUpperCase()) + 1;
  return { keywords: terms.slice(0, own), indexTerms: terms.slice(own) };
}

function readReferences(record: TaggedRecord): string[] {
  if (isFrom(record, PSYCINFO)) return record.all("M1").filter((text) => /\b\d{4}/.test(text) && text.includes(" "));
  const note = record.all("N1").find((text) => text.startsWith("References:"));
  return note ? splitReferences(note.slice("References:".length).trim()) : record.lines("CR");
}

function toRawRecord(record: TaggedRecord): RawRecord {
  const links = record.lines("AN", "UR", "L2", "LK", "ID", "C3");
  const notes = record.lines("N1").join("\n");
  const database = detectDatabase([record.lines("DB")[0], record.get("DP"), ...record.lines("AN", "UR", "L2")]);
  const isBook = BOOKS.includes(record.get("TY") ?? "");
  const isDoi = (text: string): boolean => /^(?:doi: ?)?10\./i.test(text);
  return {
    database,
    dois: [record.lines("DO", "DI")[0], ...record.lines("L3", "M3", "N1", "UR", "ID").filter(isDoi)],
    pmid: readPmid(record, database),
    links: [...links, ...findLinksInNote(notes)],
    title: record.get("TI", "T1", "CT") ?? (isBook ? record.get("BT") : undefined) ?? record.get("ST", "TT"),
    year: record.get("PY", "Y1"),
    date: record.get("DA", "Y1"),
    abstract: record.all("AB", "N2").find((text) => !text.startsWith("Copyright of ")),
    venue:
      record.get("JF", "T2", "JO") ??
      (isBook ? undefined : record.get("BT", "JA", "J2", "J1")) ??
      readProceedingsTitle(record, database),
    publisher: record.get("PB", "PU"),
    volume: record.get("VL"),
    issue: record.get("IS", "CP"),
    // For a book or a thesis, `SP` is its length.
    pages: (isBook || record.get("TY") === "THES") && !record.has("EP") ? undefined : record.get("SP"),
    lastPage: record.get("EP"),
    articleNumber: record.get("C7"),
    types: [record.get("M3"), record.get("TY")],
    language: record.get("LA"),
    citedBy: findCitedByInNote(notes),
    retracted: hasRetractionNote(notes),
    authors: readAuthors(record),
    institutions: readInstitutions(record, database, notes),
    ...readTerms(record, database),
    references: readReferences(record),
  };
}

/** Each vendor puts the PMID under a different tag. */
function readPmid(record: TaggedRecord, database: Database): string | undefined {
  if (database === "scopus") return record.get("C2");
  if (database === "pubmed") return record.get("AN") ?? (isFrom(record, OVID) ? record.get("ID") : undefined);
  return isFrom(record, EMBASE) ? record.get("C5") : record.get("PM");
}

/** `C3` is the proceedings' title, except in Web of Science and Cochrane exports. */
const readProceedingsTitle = (record: TaggedRecord, database: Database): string | undefined =>
  database !== "wos" && /^(?:CONF|CPAPER)$/.test(record.get("TY") ?? "") ? record.get("C3") : undefined;

/** RIS. Vendors use its tags differently, so several fields depend on the database that a record came from. */
export const ris: Format = {
  name: "ris",
  detect: (head) => head.search(/^[ \t]{0,8}(?:TY[ \t\u00a0]{1,3}-[ \t]|(?:T1|A1|ER) {2}-)/m),
  read: (text) => createTaggedEntries(parseRisRecords(text), toRawRecord),
};
