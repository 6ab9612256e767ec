import { getKeywords } from "../../domain/records/record.js";
import type { KeyedPaper } from "../../service/export/ports.js";
import { recordUrl } from "../common/urls.js";
import type { RecordLayout } from "./layout.js";

const toJsonObject = ({ id, key, status, isSeed, record }: KeyedPaper): Record<string, unknown> => ({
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
  institutions: record.institutions.map(({ name, country = null, ror = null }) => ({ name, country, ror })),
  authors_institutions: record.authors.map((author) => author.affiliations ?? []),
  corresponding_author: record.corresponding?.name,
  full_text_url: record.url,
  pdf_url: record.pdfUrl,
  registry_numbers: record.registryNumbers ?? [],
});

function formatLine(paper: KeyedPaper): string {
  const fields = toJsonObject(paper);
  for (const name in fields) fields[name] ??= null;
  return `${JSON.stringify(fields)}\n`;
}

/** One flat JSON object a line. Every line has every key, with `null` for an unknown value. */
export const JSON_LINES: RecordLayout = { format: formatLine };
