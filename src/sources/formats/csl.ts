import { parseOrcid } from "../../domain/records/identifiers.js";
import type { Author } from "../../domain/records/record.js";
import type { Affiliation } from "./fields/affiliations.js";
import { parseRor } from "./fields/identifiers.js";
import { pmcUrl } from "./fields/links.js";
import { sortTerms, splitKeywords } from "./fields/lists.js";
import { findLinksInNote, hasRetractionNote } from "./fields/notes.js";
import { parseAuthor, parseAuthorList, toGroupAuthor } from "./fields/people.js";
import { asList, asObject, asText, type JsonObject } from "./json-values.js";
import type { RawRecord } from "./raw-record.js";

function readPerson(value: unknown): Author[] {
  if (typeof value === "string") return parseAuthorList(value, true);
  const name = asObject(value);
  const joined = (...parts: string[]): string =>
    parts
      .map((part) => asText(name[part]))
      .filter(Boolean)
      .join(" ");
  const [family, given] = [joined("dropping-particle", "non-dropping-particle", "family"), joined("given")];
  const literal = joined("literal") || joined("name");
  if (literal && !family) return [toGroupAuthor(literal)];
  const people = parseAuthor([family, given, joined("suffix")].filter(Boolean).join(", "));
  return people.map((person) => ({ ...person, orcid: parseOrcid(joined("ORCID")) }));
}

function readAffiliations(person: unknown): Affiliation[] {
  const authors = readPerson(person).map(({ name }) => name);
  return asList(asObject(person).affiliation).map((value) => {
    const { name, id } = asObject(value);
    const ror = asList(id)
      .map((entry) => parseRor(asText(asObject(entry).id) ?? ""))
      .find(Boolean);
    return { address: asText(name ?? value), authors, ror };
  });
}

/** The values under `key` in a list of objects. */
const pluck = (list: unknown, key: string): (string | undefined)[] =>
  asList(list).map((entry) => asText(asObject(entry)[key]));

function readDate(value: unknown): string | undefined {
  const date = asObject(value);
  const parts = asList(asList(date["date-parts"])[0]).map(asText).filter(Boolean);
  return parts.length > 0 ? parts.join("-") : asText(date.raw ?? date.literal ?? value);
}

/** Reads a CSL-JSON item or a Crossref work. Crossref wraps some strings in lists and has a few more fields. */
export function readCslItem(item: JsonObject): RawRecord {
  const get = (...keys: string[]): string | undefined => keys.map((key) => asText(asList(item[key])[0])).find(Boolean);
  const people = asList(item.author);
  const relations = asObject(item.relation);
  const pdfs = asList(item.link).filter((link) => asObject(link)["content-type"] === "application/pdf");
  const keywords = item.keyword ?? item.categories;
  return {
    database: "other",
    dois: [get("DOI", "doi")],
    pmid: get("PMID"),
    links: [
      get("id"),
      get("URL"),
      ...findLinksInNote(get("note")),
      asText(asObject(asObject(item.resource).primary).URL),
      pmcUrl(get("PMCID")),
    ],
    pdfLinks: pluck(pdfs, "URL"),
    registryNumbers: pluck(item["clinical-trial-number"], "clinical-trial-number").map((id) => id?.toUpperCase()),
    versions: [...pluck(relations["has-preprint"], "id"), ...pluck(relations["is-preprint-of"], "id")],
    protectedWords: get("title")
      ?.match(/(?<=<span class="nocase">)[^<]+/g)
      ?.flatMap((words) => words.split(" ")),
    title: get("title"),
    date: readDate(item.issued ?? item.published),
    abstract: get("abstract"),
    venue: get("container-title", "container-title-short", "event-title"),
    publisher: get("publisher"),
    issns: asList(item.ISSN).map(asText),
    chapter: get("chapter-number"),
    volume: get("volume"),
    issue: get("issue"),
    pages: get("page", "page-first"),
    articleNumber: get("article-number"),
    types: [get("genre"), get("type")],
    language: get("language"),
    citedBy: get("is-referenced-by-count"),
    retracted: hasRetractionNote(get("note")),
    authors: people.flatMap(readPerson),
    editors: asList(item.editor).flatMap(readPerson),
    affiliations: people.flatMap(readAffiliations),
    ...sortTerms(
      Array.isArray(keywords) ? keywords.flatMap((term) => asText(term) ?? []) : splitKeywords(asText(keywords)),
    ),
    references: asList(item.reference)
      .map(asObject)
      .flatMap((cited) => asText(cited.DOI ?? cited.unstructured) ?? []),
  };
}
