import { parseOrcid } from "../../domain/records/identifiers.js";
import type { Author, SourceRecord } from "../../domain/records/record.js";
import type { Affiliation } from "./fields/affiliations.js";
import { parseRor } from "./fields/identifiers.js";
import { pmcUrl } from "./fields/links.js";
import { splitOutsideBrackets } from "./fields/lists.js";
import { parseAuthor, toGroupAuthor } from "./fields/people.js";
import type { Entry, Format } from "./format.js";
import type { RawRecord } from "./raw-record.js";
import { readXmlEntries, XmlElement } from "./xml.js";

const NOTHING = new XmlElement("");
const findChild = (parent: XmlElement, ...paths: string[]): XmlElement => parent.all(...paths)[0] ?? NOTHING;

const isValid = ({ attributes }: XmlElement): boolean => attributes.ValidYN !== "N";
const filterBy = (elements: XmlElement[], attribute: string, ...values: string[]): XmlElement[] =>
  elements.filter((element) => isValid(element) && values.includes(element.attributes[attribute] ?? ""));
const findText = (elements: XmlElement[], attribute: string, value: string): string | undefined =>
  filterBy(elements, attribute, value)[0]?.text.trim();

function readPerson(person: XmlElement): Author[] {
  const name = [person.get("LastName"), person.get("ForeName", "Initials"), person.get("Suffix")];
  const orcid = parseOrcid(
    findText(person.all("Identifier"), "Source", "ORCID")?.replace(/(\d{4})(?=\d)/g, "$1-") ?? "",
  );
  return parseAuthor(name.filter(Boolean).join(", ")).map((author) => ({ ...author, orcid }));
}

/** As in the MEDLINE format, a group is an author only if no person is named. */
function readPeople(lists: XmlElement[]): Author[] {
  const listed = lists.flatMap((list) => list.all("Author")).filter(isValid);
  const people = listed.flatMap(readPerson);
  return people.length > 0 ? people : listed.flatMap((group) => group.texts("CollectiveName")).map(toGroupAuthor);
}

function readAffiliations(person: XmlElement): Affiliation[] {
  const authors = readPerson(person).map(({ name }) => name);
  return person.all("AffiliationInfo").flatMap((info) => {
    const addresses = splitOutsideBrackets(info.get("Affiliation"));
    const ror = addresses.length === 1 ? parseRor(findText(info.all("Identifier"), "Source", "ROR") ?? "") : undefined;
    return addresses.map((address) => ({ address, authors, ror }));
  });
}

function readAbstract(parts: XmlElement[]): string {
  const addLabel = ({ attributes: { Label }, text }: XmlElement): string =>
    Label && Label !== "UNLABELLED" ? `${Label}: ${text}` : text;
  return parts.map(addLabel).join(" ");
}

const readDate = (date: XmlElement): string => date.texts("Year", "Month", "Day", "MedlineDate").join(" ");

/** Lists may nest. A reference's DOI and PMID are added to its text, where the parser of references finds them. */
function readReferences(list: XmlElement): string[] {
  const own = list.all("Reference").map((reference) => {
    const ids = reference.all("ArticleIdList/ArticleId");
    const [doi, pmid] = [findText(ids, "IdType", "doi"), findText(ids, "IdType", "pubmed")];
    const citation = reference.get("Citation") ?? "";
    return [citation, doi && !citation.includes(doi) && `doi: ${doi}`, pmid && `PMID: ${pmid}`]
      .filter(Boolean)
      .join(" ");
  });
  return own.concat(list.all("ReferenceList").flatMap(readReferences));
}

/** The fields that articles and books share. `work` is the `Article` or `BookDocument`, and `citation` its parent. */
function readSharedFields(
  root: XmlElement,
  citation: XmlElement,
  work: XmlElement,
  authorLists: XmlElement[],
): RawRecord {
  const data = findChild(root, "PubmedData", "PubmedBookData");
  const ids = [data, work].flatMap((parent) => parent.all("ArticleIdList/ArticleId"));
  const locations = work.all("ELocationID", "Book/ELocationID");
  const notices = citation.all("CommentsCorrectionsList/CommentsCorrections");
  const keywordLists = citation.all("KeywordList");
  const isByAuthors = ({ attributes }: XmlElement): boolean => (attributes.Owner ?? "NOTNLM") === "NOTNLM";
  const listKeywords = (lists: XmlElement[]): string[] => lists.flatMap((list) => list.texts("Keyword"));
  const book = findText(ids, "IdType", "bookaccession");
  return {
    database: "pubmed",
    pmid: citation.get("PMID"),
    dois: [findText(ids, "IdType", "doi"), findText(locations, "EIdType", "doi")],
    links: [pmcUrl(findText(ids, "IdType", "pmc")), book && `https://www.ncbi.nlm.nih.gov/books/${book}/`],
    title: work
      .texts("ArticleTitle", "VernacularTitle", "Book/BookTitle")
      .find((title) => !/^\[Not Available\]/i.test(title)),
    abstract: readAbstract(work.all("Abstract/AbstractText")),
    pages: work.get("Pagination/MedlinePgn", "Pagination/StartPage"),
    lastPage: work.get("Pagination/EndPage"),
    articleNumber: findText(locations, "EIdType", "pii")?.match(/^e?\d{1,8}$/)?.[0],
    language: work.get("Language"),
    retracted: filterBy(notices, "RefType", "RetractionIn").length > 0,
    registryNumbers: work
      .all("DataBankList/DataBank")
      .flatMap((bank) =>
        bank.texts("AccessionNumberList/AccessionNumber").map((id) => `${bank.get("DataBankName")} ${id}`),
      ),
    // `UpdateOf` also leads from a Cochrane review to its earlier edition, which is another work.
    versions: filterBy(notices, "RefType", "UpdateOf", "UpdateIn")
      .map((notice) => notice.get("RefSource") ?? "")
      .filter(
        (source) =>
          /rxiv|^Res Sq|^SSRN/i.test(source) || work.texts("PublicationTypeList/PublicationType").includes("Preprint"),
      )
      .map((source) => /\bdoi: (10\.\S+)/.exec(source)?.[1]),
    authors: readPeople(authorLists),
    affiliations: authorLists.flatMap((list) => list.all("Author")).flatMap(readAffiliations),
    keywords: listKeywords(keywordLists.filter(isByAuthors)),
    indexTerms: [
      ...citation.texts("MeshHeadingList/MeshHeading/DescriptorName"),
      ...listKeywords(keywordLists.filter((list) => !isByAuthors(list))),
    ],
    references: [data, work].flatMap((parent) => parent.all("ReferenceList")).flatMap(readReferences),
  };
}

function readArticle(root: XmlElement): RawRecord {
  const citation = findChild(root, "MedlineCitation");
  const article = findChild(citation, "Article");
  const issue = findChild(article, "Journal/JournalIssue");
  return {
    ...readSharedFields(root, citation, article, article.all("AuthorList")),
    date: readDate(findChild(issue, "PubDate")),
    venue: article.get("Journal/Title", "Journal/ISOAbbreviation"),
    issns: citation.texts("Article/Journal/ISSN", "MedlineJournalInfo/ISSNLinking"),
    volume: issue.get("Volume"),
    issue: issue.get("Issue"),
    types: [article.texts("PublicationTypeList/PublicationType").join(";")],
  };
}

function readBook(root: XmlElement): RawRecord {
  const document = findChild(root, "BookDocument");
  const isChapter = document.get("ArticleTitle") !== undefined;
  const lists = document.all("AuthorList", "Book/AuthorList");
  const editors = filterBy(lists, "Type", "editors");
  return {
    ...readSharedFields(root, document, document, lists.filter((list) => !editors.includes(list)).slice(0, 1)),
    // The book's own date can be the start of a series that is revised for decades.
    date: readDate(findChild(document, "ContributionDate", "Book/PubDate")),
    venue: document.get(isChapter ? "Book/BookTitle" : "Book/CollectionTitle"),
    publisher: document.get("Book/Publisher/PublisherName"),
    volume: document.get("Book/Volume"),
    types: [isChapter ? "book-chapter" : "book"],
    editors: readPeople(editors),
  };
}

const read = (text: string): Iterable<Entry> =>
  readXmlEntries(text, ["PubmedArticle", "PubmedBookArticle"], (root) =>
    root.name === "PubmedArticle" ? readArticle(root) : readBook(root),
  );

/** The records in a reply of PubMed's efetch. It does not check that the reply is complete, or is not an error. */
export const parsePubmedXml = (text: string): SourceRecord[] =>
  Array.from(read(text)).flatMap((entry) => ("record" in entry ? [entry.record] : []));

/** PubMed's XML, as efetch and the yearly baseline files give it. */
export const pubmedXml: Format = {
  name: "pubmed-xml",
  unit: "record",
  detect: (head) => head.search(/<Pubmed(?:Article(?:Set)?|BookArticle(?:Set)?)[\s>]/),
  read,
};
