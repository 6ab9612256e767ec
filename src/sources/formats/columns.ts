import { parseAddress } from "./fields/addresses.js";
import { splitKeywords, splitList, splitOutsideBrackets, stripQualifiers } from "./fields/lists.js";
import { findLinksInNote } from "./fields/notes.js";
import { parseAuthorList } from "./fields/people.js";
import type { RawRecord } from "./raw-record.js";
import { type Row, toColumnKeys } from "./table.js";

/**
 * For each field, the headers that databases, reference managers, screening tools and people use, in order of
 * preference.
 */
export const COLUMNS = {
  title:
    toColumnKeys(`title, article title, document title, item title, paper title, primary title, study title, titles,
    ti, título, titre, titel, titolo`),
  authors:
    toColumnKeys(`authors, author, author names, author name, authors list, creators, creator, contributors, au, first author,
    autor, autores, auteur, auteurs, autoren, autori`),
  year: toColumnKeys(
    "year, publication year, pub year, published year, year published, year of publication, py, yr, año, année, jahr",
  ),
  date: toColumnKeys(
    "publication date, date published, date of publication, pub date, published, date, issued, cover date",
  ),
  abstract: toColumnKeys(
    "abstract, abstract note, abstract text, abstracts, ab, summary, resumen, resumo, résumé, zusammenfassung",
  ),
  venue:
    toColumnKeys(`journal, venue, source title, journal title, journal name, publication title, journal/book, container title,
    secondary title, publication name, pub title, publication, periodical, book title, anthology title, conference, so, revista,
    revue, zeitschrift`),
  publisher: toColumnKeys("publisher, publisher name"),
  volume: toColumnKeys("volume, vol, journal volume, volume number, vl"),
  issue: toColumnKeys("issue, number, issue number, journal issue"),
  pages: toColumnKeys("pages, page start, start page, first page, pagination, page range, page numbers, page, pp"),
  lastPage: toColumnKeys("page end, end page, last page"),
  articleNumber: toColumnKeys("art no, article number"),
  doi: toColumnKeys("doi, item doi, article doi, doi link, doi url, doi number, digital object identifier, dois, di"),
  pmid: toColumnKeys("pmid, pubmed id, medline pmid"),
  ids: toColumnKeys(
    "openalex id, work id, source id, openalex url, openalex, eid, scopus id, scopus, lens id, lens, ut, wos id, wos",
  ),
  links: toColumnKeys("id, url, link, article url, accession number"),
  types: toColumnKeys(
    "document type, publication type, type, item type, content type, reference type, type of reference, doc type, doc types",
  ),
  language: toColumnKeys("language, language of original document, article language, lang"),
  citedBy: toColumnKeys(
    "cited by, cited by count, times cited, citation count, citing works count, article citation count, cites, citations",
  ),
  retracted: toColumnKeys("retracted, is retracted"),
  affiliations: toColumnKeys(
    "affiliations, affiliation, author affiliations, addresses, author address, author addresses, institutions",
  ),
  keywords: toColumnKeys(
    "author keywords, keywords, keyword, identifier keywords, manual tags, tags, palabras clave, mots-clés",
  ),
  indexTerms: toColumnKeys(
    "index keywords, indexed keywords, index terms, automatic tags, ieee terms, fields of study, subjects, subject terms",
  ),
  mesh: toColumnKeys("mesh terms, mesh"),
  references: toColumnKeys("references, cited references"),
};

/** Reads the fields that have a header in `COLUMNS`. The readers of particular databases add to the result. */
export function readCommonColumns({ get }: Pick<Row, "get">, familyFirst: boolean): RawRecord {
  const value = (field: keyof typeof COLUMNS): string | undefined => get(...COLUMNS[field]);
  const values = (field: keyof typeof COLUMNS): (string | undefined)[] => COLUMNS[field].map((key) => get(key));
  const [mesh, terms, affiliations] = [value("mesh"), value("indexTerms"), value("affiliations")];
  // Zotero's CSV joins the lines of the Extra field with spaces. Restore the line breaks.
  const extra = get("extra")?.replace(/ (?=[A-Z]\w+: )/g, "\n");
  return {
    database: "other",
    dois: values("doi"),
    pmid: value("pmid"),
    links: [...values("ids"), ...values("links"), ...findLinksInNote(extra)],
    title: value("title"),
    year: value("year"),
    date: value("date"),
    abstract: value("abstract"),
    venue: value("venue"),
    publisher: value("publisher"),
    volume: value("volume"),
    issue: value("issue"),
    pages: value("pages"),
    lastPage: value("lastPage"),
    articleNumber: value("articleNumber"),
    types: values("types"),
    language: value("language"),
    citedBy: value("citedBy"),
    retracted: /^(?:true|yes|1)$/i.test(value("retracted") ?? ""),
    authors: parseAuthorList(value("authors"), familyFirst),
    institutions: (affiliations?.includes("|")
      ? splitList(affiliations, "|")
      : splitOutsideBrackets(affiliations)
    ).flatMap(parseAddress),
    keywords: splitKeywords(value("keywords")),
    indexTerms: mesh
      ? splitList(mesh).map(stripQualifiers)
      : splitList(terms, /[;|]/.test(terms ?? "") ? /[;|]/ : " , "),
  };
}
