// Converts a Semantic Scholar paper to a record.
import { parseDoi, parsePmid } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";
import { parseAuthor } from "../formats/fields/people.js";
import { asCount, asList, asObject, asText, type JsonObject, parseText } from "../formats/json-values.js";
import { normalizeRawRecord } from "../formats/raw-record.js";
import { formatReference } from "../formats/reference-text.js";

/** The fields that make a record, and those that are needed of a reference and of a citer. */
export const FIELDS = {
  record:
    "externalIds,title,abstract,venue,year,publicationDate,authors,journal,publicationTypes,referenceCount,citationCount",
  references: "externalIds,title,venue,year,authors",
  citations: "citationCount,year,publicationDate",
};

/**
 * A paper as a look-up or a list of links gives it. `id` is absent for a reference that the service did not match to a
 * paper. `references` and `citations` are absent if they were not requested, and null if they are withheld.
 */
export type ScholarPaper = {
  id?: string;
  record: SourceRecord;
  counts: { references: number; citations: number };
  references?: ScholarPaper[] | null;
  citations?: ScholarPaper[] | null;
};

export const paperUrl = (id: string): string => `https://www.semanticscholar.org/paper/${id}`;

function readDoi(ids: JsonObject): string | undefined {
  const arxiv = asText(ids.ArXiv);
  return parseText(ids.DOI, parseDoi) ?? (arxiv && `10.48550/arxiv.${arxiv}`);
}

const readLinks = (value: unknown): ScholarPaper[] | null | undefined =>
  value === undefined ? undefined : Array.isArray(value) ? value.map(readPaper) : null;

export function readPaper(value: unknown): ScholarPaper {
  const paper = asObject(value);
  const [ids, journal] = [asObject(paper.externalIds), asObject(paper.journal)];
  const id = asText(paper.paperId);
  const record = normalizeRawRecord({
    database: "semantic-scholar",
    dois: [readDoi(ids)],
    pmid: parseText(ids.PubMed, parsePmid),
    title: asText(paper.title),
    year: asText(paper.year),
    date: asText(paper.publicationDate),
    abstract: asText(paper.abstract),
    venue: asText(journal.name) ?? asText(paper.venue),
    volume: asText(journal.volume),
    pages: asText(journal.pages)?.replace(/\s+/g, ""),
    types: [asList(paper.publicationTypes).join(";")],
    citedBy: asText(paper.citationCount),
    authors: asList(paper.authors).flatMap((author) => parseAuthor(asText(asObject(author).name) ?? "")),
  });
  // Its page is all that identifies a paper without a DOI or PMID.
  if (id && !record.doi && !record.pmid) record.url = paperUrl(id);
  const count = (field: unknown): number => asCount(field, 2 ** 31 - 1) ?? 0;
  return {
    id,
    record,
    counts: { references: count(paper.referenceCount), citations: count(paper.citationCount) },
    references: readLinks(paper.references),
    citations: readLinks(paper.citations),
  };
}

export const toReferenceText = ({ record: { authors, title, venue, year, doi, pmid } }: ScholarPaper): string =>
  formatReference({ author: authors[0]?.name, title, venue, year: year?.toString(), doi, pmid });
