import { familyName } from "../../domain/authors/names.js";
import { decodeEntities } from "../../domain/common/markup.js";
import type { Author, Database } from "../../domain/records/record.js";
import { splitReferences } from "../../domain/references/split.js";
import { parseBibtexAuthors, parseBibtexKeywords } from "./bibtex-lists.js";
import { type BibEntry, ENTRY_START, parseBibEntries } from "./bibtex-syntax.js";
import { detectDatabase } from "./database.js";
import {
  readAffiliation,
  readCorresponding,
  readWosAffiliations,
  readWosCorresponding,
} from "./fields/address-lists.js";
import { pmcUrl } from "./fields/links.js";
import { sortTerms, splitList, splitOutsideBrackets } from "./fields/lists.js";
import { findCitedByInNote, findLinksInNote, hasRetractionNote } from "./fields/notes.js";
import { createEntry, type Entry, type Format } from "./format.js";
import { findProtectedWords, fromLatex, fromVerbatim } from "./latex.js";
import type { RawRecord } from "./raw-record.js";
import type { WrittenFields } from "./unread-fields.js";
import { addOrcids } from "./wos.js";

const INHERITED = ["booktitle", "year", "date", "publisher", "volume", "editor"];

/**
 * Reads an entry's fields by name: `all` gives the values as written, `get` the first one with its LaTeX converted, and
 * `verbatim` the values with only escapes removed, for DOIs and URLs.
 */
type ValueReader = {
  all(...names: string[]): string[];
  get(...names: string[]): string | undefined;
  verbatim(...names: string[]): string[];
};

function createValueReader({ fields }: BibEntry): ValueReader {
  const all = (...names: string[]): string[] =>
    names.flatMap((name) => fields.get(name) ?? []).filter((value) => value.trim());
  return {
    all,
    get: (...names) =>
      all(...names)
        .slice(0, 1)
        .map(fromLatex)[0],
    verbatim: (...names) => all(...names).map(fromVerbatim),
  };
}

/** Web of Science puts each item of a list on a line, and ends it with a full stop. */
function readWosLists({ get, verbatim }: ValueReader, authors: Author[]): Partial<RawRecord> {
  const lines = (name: string): string[] => splitList(verbatim(name)[0], "\n").map((line) => line.replace(/\.$/, ""));
  const addresses = splitList(get("affiliation"), ".\n");
  const isCorresponding = (address: string): boolean => /author\),/i.test(address);
  const families = new Set(authors.map(familyName));
  return {
    authors: addOrcids(authors, lines("orcid-numbers")),
    corresponding: readWosCorresponding(addresses.find(isCorresponding)),
    affiliations: readWosAffiliations(
      addresses.filter((address) => !isCorresponding(address)).map((address) => bracketAuthors(address, families)),
      splitList(get("affiliations")),
      authors,
    ),
    indexTerms: splitList(get("keywords-plus")),
    references: lines("cited-references"),
  };
}

/** Puts brackets around the authors in `Orlu, Petra; Dask, Mira, Fen Univ, Leeds, England`, as the other exports do. */
function bracketAuthors(address: string, families: Set<string>): string {
  const names = splitList(address.replace(/\s+/g, " "));
  const parts = splitList(names.pop(), ",");
  if (families.has(parts[0])) names.push(parts.splice(0, 2).join(", "));
  return `[${names.join("; ")}] ${parts.join(", ")}`;
}

/** Scopus and Cochrane fill `keywords` with their own index terms. */
function readTerms({ all, get }: ValueReader, database: Database): Pick<RawRecord, "keywords" | "indexTerms"> {
  const terms = parseBibtexKeywords(all("keywords", "keyword"));
  if (database === "scopus" || get("author_keywords"))
    return { keywords: splitList(get("author_keywords")), indexTerms: terms };
  return sortTerms(terms, /cochrane/i.test(get("url") ?? ""));
}

function toRawRecord(entry: BibEntry): RawRecord {
  const values = createValueReader(entry);
  const { all, get, verbatim } = values;
  const links = [entry.key, ...verbatim("url", "unique-id", "howpublished", "openalex")];
  const database = detectDatabase([get("source"), ...links]);
  const note = all("note", "annote").map(fromLatex).join("\n");
  const authors = all("author", "authors").flatMap(parseBibtexAuthors);
  const medium = get("howpublished");
  const isWhole = ["book", "proceedings"].includes(entry.type);
  const venue =
    get("journal", "journaltitle", isWhole ? "series" : "booktitle", "school", "institution") ??
    (/:\/\//.test(medium ?? "") ? undefined : medium);
  const isOnlyOnArxiv =
    !venue &&
    !get("doi")?.match(/10\.(?!48550)\d{4}/) &&
    ["misc", "online", "article"].includes(entry.type) &&
    /^arxiv$/i.test(get("archiveprefix", "eprinttype") ?? "");
  return {
    database,
    dois: verbatim("doi"),
    pmid: get("pmid", "pubmed_id", /pubmed|pmid/i.test(get("eprinttype") ?? "") ? "eprint" : "pubmed-id"),
    links: [...links, ...findLinksInNote(note), pmcUrl(get("pmcid"))],
    pdfLinks: verbatim("pdf"),
    protectedWords: all("title", "subtitle").flatMap(findProtectedWords),
    title: [get("title", ...(isWhole ? ["booktitle"] : [])), get("subtitle")].filter(Boolean).join(": "),
    year: get("year"),
    date: get("date", "earlyaccessdate"),
    abstract: get("abstract"),
    venue,
    publisher: get("publisher"),
    issns: all("issn", "eissn"),
    chapter: get("chapter"),
    volume: get("volume"),
    issue: verbatim("number", "issue")[0]?.replace("--", "-"),
    pages: get("pages"),
    articleNumber: get("art_number", "article-number", "articleno", "eid"),
    types: [get("document_type", "type"), isOnlyOnArxiv ? "preprint" : entry.type],
    language: get("language", "langid"),
    citedBy: get("times-cited") ?? findCitedByInNote(note),
    retracted: hasRetractionNote(note),
    authors,
    editors: all("editor", "editors").flatMap(parseBibtexAuthors),
    corresponding: readCorresponding(get("correspondence_address", "correspondence_address1")),
    affiliations: splitOutsideBrackets(get("affiliation", "affiliations")).map(readAffiliation),
    ...readTerms(values, database),
    references: splitReferences(decodeEntities(get("references") ?? "")),
    ...(database === "wos" ? readWosLists(values, authors) : {}),
  };
}

/** Fills an entry's missing fields from the book or proceedings that its `crossref` field names. */
function inheritCrossrefFields(entries: BibEntry[]): BibEntry[] {
  const byKey = new Map(entries.map((entry) => [entry.key.toLowerCase(), entry.fields]));
  return entries.map((entry) => {
    const key = entry.fields.get("crossref")?.[0];
    const parent = key ? byKey.get(key.toLowerCase()) : undefined;
    if (!parent) return entry;
    const shared = [...parent].filter(([name]) => INHERITED.includes(name));
    return { ...entry, fields: new Map([["booktitle", parent.get("title") ?? []], ...shared, ...entry.fields]) };
  });
}

const listFields = ({ fields }: BibEntry): WrittenFields => ({
  kind: "field",
  list: (isWanted) => [...fields].filter(([name]) => isWanted(name)).map(([name, values]) => [name, values[0] ?? ""]),
});

function* read(text: string): Generator<Entry> {
  for (const entry of inheritCrossrefFields([...parseBibEntries(text)])) {
    if (entry.broken)
      yield { line: entry.line, fault: "its braces or quotation marks do not match, or a field has no name" };
    else yield createEntry({ ...entry, written: listFields(entry) }, () => toRawRecord(entry));
  }
}

/** BibTeX and BibLaTeX, including the extra fields of Scopus and Web of Science. */
export const bibtex: Format = { name: "bibtex", detect: (head) => head.search(ENTRY_START), read };
