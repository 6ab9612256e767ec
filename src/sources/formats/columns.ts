import { namedInstitution } from "./fields/addresses.js";
import { heading, items, keywordList, outerItems } from "./fields/lists.js";
import { linksInNote } from "./fields/notes.js";
import { authorList } from "./fields/people.js";
import type { RawRecord } from "./raw-record.js";
import { columnKeys, type Row } from "./table.js";

/** The headers under which databases, reference managers, screening tools and people put each value, the best first. */
export const COLUMNS = {
  title: columnKeys(`title, article title, document title, item title, paper title, primary title, study title, titles,
    ti, título, titre, titel, titolo`),
  authors:
    columnKeys(`authors, author, author names, author name, authors list, creators, creator, contributors, au, first author,
    autor, autores, auteur, auteurs, autoren, autori`),
  year: columnKeys(
    "year, publication year, pub year, published year, year published, year of publication, py, yr, año, année, jahr",
  ),
  date: columnKeys(
    "publication date, date published, date of publication, pub date, published, date, issued, cover date",
  ),
  abstract: columnKeys(
    "abstract, abstract note, abstract text, abstracts, ab, summary, resumen, resumo, résumé, zusammenfassung",
  ),
  venue:
    columnKeys(`journal, venue, source title, journal title, journal name, publication title, journal/book, container title,
    secondary title, publication name, pub title, publication, periodical, book title, anthology title, conference, so, revista,
    revue, zeitschrift`),
  publisher: columnKeys("publisher, publisher name"),
  volume: columnKeys("volume, vol, journal volume, volume number, vl"),
  issue: columnKeys("issue, number, issue number, journal issue"),
  pages: columnKeys("pages, page start, start page, first page, pagination, page range, page numbers, page, pp"),
  lastPage: columnKeys("page end, end page, last page"),
  articleNumber: columnKeys("art no, article number"),
  doi: columnKeys("doi, item doi, article doi, doi link, doi url, doi number, digital object identifier, dois, di"),
  pmid: columnKeys("pmid, pubmed id, medline pmid"),
  ids: columnKeys(
    "openalex id, work id, source id, openalex url, openalex, eid, scopus id, scopus, lens id, lens, ut, wos id, wos",
  ),
  links: columnKeys("id, url, link, article url, accession number"),
  types: columnKeys(
    "document type, publication type, type, item type, content type, reference type, type of reference, doc type, doc types",
  ),
  language: columnKeys("language, language of original document, article language, lang"),
  citedBy: columnKeys(
    "cited by, cited by count, times cited, citation count, citing works count, article citation count, cites, citations",
  ),
  retracted: columnKeys("retracted, is retracted"),
  affiliations: columnKeys(
    "affiliations, affiliation, author affiliations, addresses, author address, author addresses, institutions",
  ),
  keywords: columnKeys(
    "author keywords, keywords, keyword, identifier keywords, manual tags, tags, palabras clave, mots-clés",
  ),
  indexTerms: columnKeys(
    "index keywords, indexed keywords, index terms, automatic tags, ieee terms, fields of study, subjects, subject terms",
  ),
  mesh: columnKeys("mesh terms, mesh"),
  references: columnKeys("references, cited references"),
};

/** What any table says under the usual headers. A database's own layout adds to it. */
export function commonDraft({ get }: Pick<Row, "get">, inverted: boolean): RawRecord {
  const value = (field: keyof typeof COLUMNS): string | undefined => get(...COLUMNS[field]);
  const values = (field: keyof typeof COLUMNS): (string | undefined)[] => COLUMNS[field].map((key) => get(key));
  const [mesh, terms, affiliations] = [value("mesh"), value("indexTerms"), value("affiliations")];
  // Zotero's CSV puts the lines of this note on one.
  const extra = get("extra")?.replace(/ (?=[A-Z]\w+: )/g, "\n");
  return {
    database: "other",
    dois: values("doi"),
    pmid: value("pmid"),
    links: [...values("ids"), ...values("links"), ...linksInNote(extra)],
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
    authors: authorList(value("authors"), inverted),
    institutions: (affiliations?.includes("|") ? items(affiliations, "|") : outerItems(affiliations)).flatMap(
      namedInstitution,
    ),
    keywords: keywordList(value("keywords")),
    indexTerms: mesh ? items(mesh).map(heading) : items(terms, /[;|]/.test(terms ?? "") ? /[;|]/ : " , "),
  };
}
