import { readAffiliation, readCorresponding } from "./fields/address-lists.js";
import { pmcUrl } from "./fields/links.js";
import { sortTerms, splitKeywords, splitList, splitOutsideBrackets, stripQualifiers } from "./fields/lists.js";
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
    ti, título, titre, titel, titolo, title primary, title of paper, title of article, 题名, 标题, 篇名, title-题名`),
  authors:
    toColumnKeys(`authors, author, author names, author name, authors list, creators, creator, contributors, au, first author,
    autor, autores, auteur, auteurs, autoren, autori, authors primary, author full names, author list, 作者, author-作者`),
  year: toColumnKeys(
    "year, publication year, pub year, published year, year published, year of publication, py, yr, año, année, jahr, ano, anno, 年, 年份, year-年",
  ),
  date: toColumnKeys(
    "publication date, date published, date of publication, pub date, published, date, issued, cover date, 发表时间, pubtime-发表时间",
  ),
  abstract: toColumnKeys(
    "abstract, abstract note, abstract text, abstracts, ab, summary, resumen, resumo, résumé, zusammenfassung, 摘要, summary-摘要",
  ),
  venue:
    toColumnKeys(`journal, venue, source title, journal title, journal name, publication title, journal/book, container title,
    secondary title, publication name, pub title, publication, periodical, book title, anthology title, conference, so, revista,
    revue, zeitschrift, periodical full, title secondary, periodical abbrev, parent title, 文献来源, 刊名, source-文献来源`),
  publisher: toColumnKeys("publisher, publisher name, book publisher"),
  issns: toColumnKeys("issn, issns, eissn, elec issn, issn/isbn, isbn/issn, issn-国际标准刊号"),
  editors: toColumnKeys("editors, editor, book editors, authors secondary"),
  volume: toColumnKeys("volume, vol, journal volume, volume number, vl, 卷, volume-卷"),
  issue: toColumnKeys("issue, number, issue number, journal issue, issue no, 期, period-期"),
  pages: toColumnKeys(
    "pages, page start, start page, first page, pagination, page range, page numbers, page, pp, 页码, pagecount-页码",
  ),
  lastPage: toColumnKeys("page end, end page, last page, other pages"),
  articleNumber: toColumnKeys("art no, article number, article no"),
  doi: toColumnKeys(
    "doi, item doi, article doi, doi link, doi url, doi number, digital object identifier, dois, di, doi-doi",
  ),
  pmid: toColumnKeys("pmid, pubmed id, medline pmid"),
  ids: toColumnKeys(
    "openalex id, work id, source id, openalex url, openalex, eid, scopus id, scopus, lens id, lens, ut, wos id, wos",
  ),
  links: toColumnKeys(
    "id, url, link, article url, accession number, links, document url, full text link, source urls, source linkout, url-网址",
  ),
  pdfLinks: toColumnKeys("pdf url, pdf link, pdf"),
  registryNumbers: toColumnKeys(
    "registry numbers, clinical trial numbers, ctgov id, ictrp id, nct number, trial registration, registration number",
  ),
  types: toColumnKeys(
    "document type, publication type, type, item type, content type, reference type, type of reference, doc type, doc types",
  ),
  language: toColumnKeys("language, language of original document, article language, lang"),
  citedBy: toColumnKeys(
    "cited by, cited by count, times cited, citation count, citing works count, article citation count, cites, citations",
  ),
  retracted: toColumnKeys("retracted, is retracted"),
  affiliations: toColumnKeys(
    "affiliations, affiliation, author affiliations, addresses, author address, author addresses, institutions, 单位, organ-单位",
  ),
  corresponding: toColumnKeys("correspondence address, corresponding author"),
  keywords: toColumnKeys(
    "author keywords, keywords, keyword, identifier keywords, manual tags, tags, palabras clave, mots-clés, 关键词, keyword-关键词",
  ),
  indexTerms: toColumnKeys(
    "index keywords, indexed keywords, index terms, automatic tags, ieee terms, fields of study, subjects, subject terms",
  ),
  mesh: toColumnKeys("mesh terms, mesh"),
  references: toColumnKeys("references, cited references"),
};

/** bib2graph's own exports repeat the index terms as `keywords` where the authors gave none. */
function readTerms(
  own: string | undefined,
  mesh: string | undefined,
  terms = "",
): Pick<RawRecord, "keywords" | "indexTerms"> {
  const indexTerms = mesh
    ? splitList(mesh, /[;|]/).map(stripQualifiers)
    : splitList(terms, /[;|]/.test(terms) ? /[;|]/ : " , ");
  if (indexTerms.length === 0) return sortTerms(splitKeywords(own));
  return { keywords: own === terms ? [] : splitKeywords(own), indexTerms };
}

/** Reads the fields that have a header in `COLUMNS`. The readers of particular databases add to the result. */
export function readCommonColumns({ get }: Pick<Row, "get">, familyFirst: boolean): RawRecord {
  const value = (field: keyof typeof COLUMNS): string | undefined => get(...COLUMNS[field]);
  const values = (field: keyof typeof COLUMNS): (string | undefined)[] => COLUMNS[field].map((key) => get(key));
  const affiliations = value("affiliations");
  // Zotero's CSV joins the lines of the Extra field with spaces. Restore the line breaks.
  const extra = get("extra")?.replace(/ (?=[A-Z]\w+: )/g, "\n");
  return {
    database: "other",
    dois: values("doi"),
    pmid: value("pmid"),
    links: [...values("ids"), ...values("links"), get("fulltexturl"), ...findLinksInNote(extra), pmcUrl(get("pmcid"))],
    pdfLinks: [value("pdfLinks")],
    registryNumbers: values("registryNumbers"),
    title: value("title"),
    year: value("year"),
    date: value("date"),
    abstract: value("abstract"),
    venue: value("venue"),
    publisher: value("publisher"),
    issns: values("issns"),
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
    editors: parseAuthorList(value("editors"), familyFirst),
    corresponding: readCorresponding(value("corresponding")),
    affiliations: (affiliations?.includes("|") ? splitList(affiliations, "|") : splitOutsideBrackets(affiliations)).map(
      readAffiliation,
    ),
    ...readTerms(value("keywords"), value("mesh"), value("indexTerms")),
  };
}
