import { parseOrcid } from "../../domain/records/identifiers.js";
import type { Author } from "../../domain/records/record.js";
import { namedInstitution } from "./fields/addresses.js";
import { keywordList } from "./fields/lists.js";
import { linksInNote, retractedInNote } from "./fields/notes.js";
import { author, authorList, body } from "./fields/people.js";
import { fieldsOf, type JsonObject, listOf, textOf } from "./json-values.js";
import type { RawRecord } from "./raw-record.js";

function personOf(value: unknown): Author[] {
  if (typeof value === "string") return authorList(value, true);
  const name = fieldsOf(value);
  const joined = (...parts: string[]): string =>
    parts
      .map((part) => textOf(name[part]))
      .filter(Boolean)
      .join(" ");
  const [family, given] = [joined("dropping-particle", "non-dropping-particle", "family"), joined("given")];
  const literal = joined("literal") || joined("name");
  if (literal && !family) return [body(literal)];
  const people = author([family, given, joined("suffix")].filter(Boolean).join(", "));
  return people.map((person) => ({ ...person, orcid: parseOrcid(joined("ORCID")) }));
}

function dateOf(value: unknown): string | undefined {
  const date = fieldsOf(value);
  const parts = listOf(listOf(date["date-parts"])[0]).map(textOf).filter(Boolean);
  return parts.length > 0 ? parts.join("-") : textOf(date.raw ?? date.literal ?? value);
}

/** An item of CSL-JSON, or a Crossref work, which is the same with lists for some texts and a few more fields. */
export function cslDraft(item: JsonObject): RawRecord {
  const get = (...keys: string[]): string | undefined => keys.map((key) => textOf(listOf(item[key])[0])).find(Boolean);
  const people = listOf(item.author);
  const addresses = people.flatMap((person) => listOf(fieldsOf(person).affiliation));
  const keywords = item.keyword ?? item.categories;
  return {
    database: "other",
    dois: [get("DOI", "doi")],
    pmid: get("PMID"),
    links: [get("id"), get("URL"), ...linksInNote(get("note"))],
    title: get("title"),
    date: dateOf(item.issued ?? item.published),
    abstract: get("abstract"),
    venue: get("container-title", "container-title-short", "event-title"),
    publisher: get("publisher"),
    volume: get("volume"),
    issue: get("issue"),
    pages: get("page", "page-first"),
    articleNumber: get("article-number"),
    types: [get("genre"), get("type")],
    language: get("language"),
    citedBy: get("is-referenced-by-count"),
    retracted: retractedInNote(get("note")),
    authors: people.flatMap(personOf),
    institutions: addresses.flatMap((address) => namedInstitution(textOf(fieldsOf(address).name) ?? "")),
    keywords: Array.isArray(keywords) ? keywords.flatMap((term) => textOf(term) ?? []) : keywordList(textOf(keywords)),
    references: listOf(item.reference)
      .map(fieldsOf)
      .flatMap((cited) => textOf(cited.DOI ?? cited.unstructured) ?? []),
  };
}
