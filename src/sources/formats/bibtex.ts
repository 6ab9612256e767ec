import { familyName } from "../../domain/authors/names.js";
import type { Author, Database } from "../../domain/records/record.js";
import { splitReferences } from "../../domain/references/split.js";
import { authorsOf, keywordsOf } from "./bibtex-lists.js";
import { type BibEntry, bibEntries, ENTRY_START } from "./bibtex-syntax.js";
import { databaseOf } from "./database.js";
import { namedInstitution, wosInstitutions } from "./fields/addresses.js";
import { heading, items, outerItems } from "./fields/lists.js";
import { citedByInNote, linksInNote, retractedInNote } from "./fields/notes.js";
import { type Entry, entryOf, type Format } from "./format.js";
import { fromLatex, fromVerbatim } from "./latex.js";
import type { RawRecord } from "./raw-record.js";
import { withOrcids } from "./wos.js";

const INHERITED = ["booktitle", "year", "date", "publisher", "volume"];

/** An entry's values: all as written, the first as text, or all as identifiers. */
type Values = {
  all(...names: string[]): string[];
  get(...names: string[]): string | undefined;
  verbatim(...names: string[]): string[];
};

function valuesOf({ fields }: BibEntry): Values {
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
function wosLists({ get, verbatim }: Values, authors: Author[]): Partial<RawRecord> {
  const lines = (name: string): string[] => items(verbatim(name)[0], "\n").map((line) => line.replace(/\.$/, ""));
  const addresses = items(get("affiliation"), ".\n").filter((address) => !/author\),/i.test(address));
  const families = new Set(authors.map(familyName));
  return {
    authors: withOrcids(authors, lines("orcid-numbers")),
    institutions: wosInstitutions(
      addresses.map((address) => withoutAuthors(address, families)),
      items(get("affiliations")),
    ),
    indexTerms: items(get("keywords-plus")),
    references: lines("cited-references"),
  };
}

/** `Orlu, Petra; Dask, Mira, Fen Univ, Leeds, England` has no brackets around its authors. */
function withoutAuthors(address: string, families: Set<string>): string {
  const parts = items(address.slice(address.lastIndexOf(";") + 1).replace(/\s+/g, " "), ",");
  return parts.slice(families.has(parts[0]) ? 2 : 0).join(", ");
}

/** Scopus and Cochrane fill `keywords` with their own index terms. */
function termsOf({ all, get }: Values, database: Database): Pick<RawRecord, "keywords" | "indexTerms"> {
  const terms = keywordsOf(all("keywords", "keyword"));
  if (database === "scopus" || get("author_keywords"))
    return { keywords: items(get("author_keywords")), indexTerms: terms };
  return terms.some((term) => term.includes(" [*")) ? { indexTerms: terms.map(heading) } : { keywords: terms };
}

function draftOf(entry: BibEntry): RawRecord {
  const values = valuesOf(entry);
  const { all, get, verbatim } = values;
  const links = [entry.key, ...verbatim("url", "unique-id", "howpublished", "openalex")];
  const database = databaseOf([get("source"), ...links]);
  const note = all("note", "annote").map(fromLatex).join("\n");
  const authors = all("author", "authors").flatMap(authorsOf);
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
    links: [...links, ...linksInNote(note)],
    title: [get("title", ...(isWhole ? ["booktitle"] : [])), get("subtitle")].filter(Boolean).join(": "),
    year: get("year"),
    date: get("date", "earlyaccessdate"),
    abstract: get("abstract"),
    venue,
    publisher: get("publisher"),
    volume: get("volume"),
    issue: verbatim("number", "issue")[0]?.replace("--", "-"),
    pages: get("pages"),
    articleNumber: get("art_number", "article-number", "articleno", "eid"),
    types: [get("document_type", "type"), isOnlyOnArxiv ? "preprint" : entry.type],
    language: get("language", "langid"),
    citedBy: get("times-cited") ?? citedByInNote(note),
    retracted: retractedInNote(note),
    authors,
    institutions: outerItems(get("affiliation", "affiliations")).flatMap(namedInstitution),
    ...termsOf(values, database),
    references: splitReferences(get("references") ?? ""),
    ...(database === "wos" ? wosLists(values, authors) : {}),
  };
}

/** Gives each entry what it leaves to the book or proceedings that its `crossref` names. */
function withInherited(entries: BibEntry[]): BibEntry[] {
  const byKey = new Map(entries.map((entry) => [entry.key.toLowerCase(), entry.fields]));
  return entries.map((entry) => {
    const key = entry.fields.get("crossref")?.[0];
    const parent = key ? byKey.get(key.toLowerCase()) : undefined;
    if (!parent) return entry;
    const shared = [...parent].filter(([name]) => INHERITED.includes(name));
    return { ...entry, fields: new Map([["booktitle", parent.get("title") ?? []], ...shared, ...entry.fields]) };
  });
}

function* read(text: string): Generator<Entry> {
  for (const entry of withInherited([...bibEntries(text)])) {
    if (entry.broken)
      yield { line: entry.line, fault: "its braces or quotation marks do not match, or a field has no name" };
    else yield entryOf(entry, () => draftOf(entry));
  }
}

export const bibtex: Format = { name: "bibtex", detect: (head) => head.search(ENTRY_START), read };
