import { fold } from "../common/text.js";

/**
 * OpenAlex's document types, most specific first, each with its names in Crossref, CSL, BibTeX, RIS and the databases.
 */
const ALIASES = {
  retraction: "retraction notice, retraction of publication, retracted notice",
  erratum: "correction, corrigendum, published erratum, correction addition, correction erratum",
  "book-review": "review book",
  "conference-abstract": "meeting abstract, congress abstract, abstract, abst, poster",
  letter: "letter to the editor, correspondence",
  editorial: "editorial material, introductory journal article, comment, commentary, note",
  preprint: "posted content, working paper, unpublished, unpb, manuscript",
  review: "review article, systematic review, scoping review, literature review, meta analysis, short survey",
  "data-paper": "data article",
  "software-paper": "software article",
  "conference-paper":
    "proceedings paper, proceedings article, conference proceedings article, conference proceeding, " +
    "conference proceedings, proceeding, paper conference, inproceedings, conference, congress, conf, cpaper",
  "book-chapter": "chapter, book section, book part, incollection, inbook, bookinbook, chap, echap",
  "reference-entry":
    "entry, entry encyclopedia, entry dictionary, encyclopedia article, dictionary entry, inreference, encyc, dict",
  dissertation: "thesis, phdthesis, mastersthesis, thes, dissertation thesis, academic dissertation, doctoral thesis",
  dataset: "data set, data, database, dbase",
  report: "techreport, technical report, report component, government document, rprt, govdoc",
  standard: "stand",
  software: "computer program, comp",
  "peer-review": "referee report",
  "supplementary-materials": "component, supplementary material",
  paratext:
    "journal issue, journal volume, proceedings, proceedings series, book series, conference review, periodical",
  article:
    "journal article, electronic article, journal electronic, article journal, research article, original article, article in press, journal, " +
    "article magazine, magazine article, article newspaper, newspaper article, case reports, jour, ejour, jfull, " +
    "mgzn, inpr",
  book: "monograph, book whole, book edited, electronic book, edited book, reference book, book set, mvbook, collection, booklet, ebook, edbook",
  other:
    "misc, generic, gen, online, electronic, elec, webpage, web page, post weblog, blog post, blog, news, " +
    "news item, biographical item, patent, pat, manual, grant, libguides, document, legal case, legislation",
};

export const WORK_TYPES: readonly string[] = Object.keys(ALIASES).sort();

const toKey = (text: string): string => fold(text).replaceAll(" ", "");

const MOST_SPECIFIC_FIRST = Object.keys(ALIASES);
const TYPES = new Map(
  Object.entries(ALIASES).flatMap(([type, names]) => [type, ...names.split(",")].map((name) => [toKey(name), type])),
);

/** Maps a document type to OpenAlex's vocabulary. Of several (`Journal Article; Review`), the most specific wins. */
export function parseWorkType(text: string): string | undefined {
  if (Object.hasOwn(ALIASES, text)) return text;
  const types = new Set([text, ...text.split(/[;,|]/)].map((name) => TYPES.get(toKey(name))));
  // Web of Science gives both types to a journal article that was first presented at a conference.
  if (types.has("article")) types.delete("conference-paper");
  return MOST_SPECIFIC_FIRST.find((type) => types.has(type));
}
