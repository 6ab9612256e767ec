import { familyName } from "../../domain/authors/names.js";
import { decodeEntities } from "../../domain/common/markup.js";
import { parseOrcid } from "../../domain/records/identifiers.js";
import type { Author, Database } from "../../domain/records/record.js";
import { parseWorkType } from "../../domain/records/work-type.js";
import { splitReferences } from "../../domain/references/split.js";
import { detectDatabase } from "./database.js";
import { readCorresponding, readPersonalAffiliation, readWosAffiliations } from "./fields/address-lists.js";
import type { Affiliation, RawCorresponding } from "./fields/affiliations.js";
import { pmcUrl } from "./fields/links.js";
import { sortTerms, splitList, splitOutsideBrackets, TERM_SEPARATOR } from "./fields/lists.js";
import { findCitedByInNote, findLinksInNote, hasRetractionNote } from "./fields/notes.js";
import { parseAuthorLines } from "./fields/people.js";
import { createTaggedEntries, type Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { parseRisRecords, type TaggedRecord } from "./tagged.js";
import { addOrcids } from "./wos.js";

const EMBASE = /\bembase\b|&D=em[a-z]/i;
const PSYCINFO = /\bpsyc(?:info|articles|books)\b|&D=psy/i;
const OVID = /ovid/i;
/** These vendors list their own subject terms under `KW`. */
const INDEXING_VENDOR =
  /\bembase\b|&D=(?:em[a-z]|psy)|\bpsyc(?:info|articles|books)\b|cochranelibrary|proquest|ebsco|ovid/i;

const isFrom = (record: TaggedRecord, vendor: RegExp): boolean =>
  vendor.test(record.all("DB", "DP", "UR", "L2").join(" "));

/** `AU` and `A1` mean the same. A file may use both, for different authors or to list the same ones twice. */
function listAuthorLines(record: TaggedRecord): string[] {
  if (!record.has("AU") || !record.has("A1")) return record.lines("AU", "A1");
  const families = new Set(record.lines("AU").map((name) => familyName({ name })));
  const isRepeated = record.lines("A1").every((name) => families.has(familyName({ name })));
  const tags = isRepeated ? ["AU"] : ["AU", "A1"];
  return record.sequence.flatMap(([tag, lines]) => (tags.includes(tag) ? lines.filter(Boolean) : []));
}

function readAuthors(record: TaggedRecord): Author[] {
  const orcids = record.all("AI").map((text) => `${text.split(";")[0]}/${parseOrcid(text)}`);
  return addOrcids(parseAuthorLines(listAuthorLines(record)), orcids);
}

/** PsycInfo lists the cited authors under `A2` too. In a book, `A2` is the series' editor if there is an `A3`. */
function readEditors(record: TaggedRecord, type: string | undefined): Author[] {
  if (type === "dissertation") return [];
  const lines = record.lines(record.has("ED") ? "ED" : type === "book" && record.has("A3") ? "A3" : "A2");
  return parseAuthorLines(isFrom(record, PSYCINFO) ? lines.filter((line) => line.endsWith("[Ed]")) : lines);
}

/** EBSCO's note has `Affiliation: 1: Fen University, Leeds  2: Moss Institute, Oslo; Source Info: …`. */
function findAddressesInNote(note: string): string[] {
  const listed = /; Affiliations?: {0,3}(1 ?: [^;]*)/.exec(note)?.[1];
  return splitList(listed, /(?:^| )\d{1,3} ?: /);
}

/** OpenAlex puts addresses under `C1`, which other programs leave to the user. */
const isAddress = (text: string): boolean => /\p{L}, ?\p{L}.*,|univ|instit|hospital|college/iu.test(text);

function readAffiliations(record: TaggedRecord, database: Database, notes: string, authors: Author[]): Affiliation[] {
  if (database === "wos") return readWosAffiliations(record.lines("AD"), record.all("C3"), authors);
  const embase = isFrom(record, EMBASE) ? record.all("M1").filter((text) => text.startsWith("(")) : [];
  const ovid = isFrom(record, PSYCINFO) || (database === "pubmed" && isFrom(record, OVID)) ? record.all("M2") : [];
  const addresses = [embase, ovid, record.lines("AD").flatMap(splitOutsideBrackets), findAddressesInNote(notes)];
  const custom = record.all("C1");
  const listed = addresses.find((list) => list.length > 0) ?? (custom.some(isAddress) ? custom : []);
  const names = record.lines("AU", "A1");
  return listed.map((address) => readPersonalAffiliation(address, names));
}

/** Scopus names the corresponding author in a note, and Embase under `AD`. */
function findCorresponding(record: TaggedRecord, notes: string): RawCorresponding | undefined {
  const noted = /\bCorrespondence Address: (.*)/.exec(notes)?.[1];
  return readCorresponding(
    noted ?? record.lines("AD").find((text) => /^\p{Lu}\./u.test(text) && isFrom(record, EMBASE)),
  );
}

function findRegistration(record: TaggedRecord): RawRecord["registration"] {
  const register = record.all("DB", "DP").find((name) => /^(?:clinicaltrials\.gov|(?:WHO )?ICTRP)$/i.test(name));
  return register ? { register, number: record.get("AN") } : undefined;
}

/** RIS has one tag for the authors' keywords and the database's index terms. */
function readTerms(record: TaggedRecord, database: Database): Pick<RawRecord, "keywords" | "indexTerms"> {
  const terms = splitList(record.lines("KW").join(";"), TERM_SEPARATOR);
  if (database === "scopus") return { indexTerms: terms };
  if (database !== "wos") return sortTerms(terms, database === "pubmed" || isFrom(record, INDEXING_VENDOR));
  // Keywords Plus come last, in capitals.
  const own = terms.findLastIndex((term) => term !== term.toUpperCase()) + 1;
  return { keywords: terms.slice(0, own), indexTerms: terms.slice(own) };
}

function readReferences(record: TaggedRecord): string[] {
  if (isFrom(record, PSYCINFO)) return record.all("M1").filter((text) => /\b\d{4}/.test(text) && text.includes(" "));
  const note = record.all("N1").find((text) => text.startsWith("References:"));
  return note ? splitReferences(decodeEntities(note.slice("References:".length).trim())) : record.lines("CR");
}

/** Reads a record that has RIS tags. The readers of EndNote XML and RefWorks rename their fields and call this too. */
export function readRisRecord(record: TaggedRecord): RawRecord {
  const links = record.lines("AN", "UR", "L2", "LK", "ID", "C3");
  const notes = record.lines("N1").join("\n");
  const database = detectDatabase([record.lines("DB")[0], record.get("DP"), ...record.lines("AN", "UR", "L2")]);
  const type = parseWorkType(record.get("TY") ?? "");
  const isBook = type === "book";
  const authors = readAuthors(record);
  const isDoi = (text: string): boolean => /^(?:doi: ?)?10\./i.test(text);
  return {
    database,
    dois: [record.lines("DO", "DI")[0], ...record.lines("L3", "M3", "N1", "UR", "ID").filter(isDoi)],
    pmid: readPmid(record, database),
    links: [...links, ...findLinksInNote(notes), pmcUrl(record.get("C2"))],
    pdfLinks: record.lines("L1"),
    registration: findRegistration(record),
    registryNumbers: [...record.all("C3", "C4"), /\bClinical Trial Numbers?:.*/i.exec(notes)?.[0]],
    title: record.get("TI", "T1", "CT") ?? (isBook ? record.get("BT") : undefined) ?? record.get("ST", "TT"),
    year: record.get("PY", "Y1"),
    date: record.get("DA", "Y1"),
    abstract: record.all("AB", "N2").find((text) => !text.startsWith("Copyright of ")),
    venue:
      record.get("JF", "T2", "JO") ??
      (isBook ? undefined : record.get("BT", "JA", "J2", "J1")) ??
      readProceedingsTitle(record, database),
    publisher: record.get("PB", "PU"),
    issns: record.all("SN"),
    chapter: type === "book-chapter" ? record.get("SE") : undefined,
    volume: record.get("VL"),
    issue: record.get("IS", "CP"),
    // For a book or a thesis, `SP` is its length.
    pages: (isBook || type === "dissertation") && !record.has("EP") ? undefined : record.get("SP"),
    lastPage: record.get("EP"),
    articleNumber: record.get("C7"),
    types: [record.get("M3"), record.get("TY")],
    language: record.get("LA"),
    citedBy: findCitedByInNote(notes),
    retracted: hasRetractionNote(notes),
    authors,
    editors: readEditors(record, type),
    corresponding: findCorresponding(record, notes),
    affiliations: readAffiliations(record, database, notes, authors),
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
  read: (text) => createTaggedEntries(parseRisRecords(text), readRisRecord),
};
