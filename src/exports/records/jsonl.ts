import { getKeywords } from "../../domain/records/record.js";
import { joinInChunks } from "../common/text-lines.js";
import { recordUrl } from "../common/urls.js";
import type { KeyedPaper } from "./keys.js";

const toJsonObject = ({ id, key, status, isSeed, record }: KeyedPaper): object => ({
  id,
  citation_key: key,
  doi: record.doi,
  source_id: record.openalex,
  pmid: record.pmid,
  url: recordUrl(record) ?? record.url,
  title: record.title,
  year: record.year,
  authors: record.authors.map((author) => author.name),
  venue: record.venue,
  volume: record.volume,
  issue: record.issue,
  first_page: record.firstPage,
  last_page: record.lastPage,
  publisher: record.publisher,
  type: record.type,
  language: record.language,
  abstract: record.abstract,
  keywords: getKeywords(record),
  cited_by_count: record.citedByCount,
  is_retracted: record.retracted ?? false,
  is_seed: isSeed,
  curation_status: status,
  issn: record.issn ?? [],
  editors: record.editors?.map((editor) => editor.name) ?? [],
  author_keywords: record.keywords,
  index_terms: record.indexTerms,
  addresses: record.addresses ?? [],
  institutions: record.institutions.map(({ name, country, ror }) => ({ name, country, ror })),
  authors_institutions: record.authors.map((author) => author.affiliations ?? []),
  corresponding_author: record.corresponding?.name,
  full_text_url: record.url,
  pdf_url: record.pdfUrl,
  registry_numbers: record.registryNumbers ?? [],
});

/** Writes one flat JSON object a line. Every line has every key, with `null` for an unknown value. */
export const writeJsonl = (papers: KeyedPaper[]): Iterable<string> =>
  joinInChunks(papers, (paper) => `${JSON.stringify(toJsonObject(paper), (_, value) => value ?? null)}\n`);
