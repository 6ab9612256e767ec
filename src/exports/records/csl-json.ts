import { type Author, getKeywords } from "../../domain/records/record.js";
import type { KeyedPaper } from "../../service/export/ports.js";
import { recordUrl } from "../common/urls.js";
import { chooseEntryType, formatNote, listPageBounds, splitAuthorName } from "./fields.js";
import type { RecordLayout } from "./layout.js";

function toCslName(author: Author): object {
  const parts = splitAuthorName(author);
  if (parts.given !== "") return parts;
  return author.group ? { literal: author.name } : { family: author.name };
}

function toCslItem({ key, record }: KeyedPaper): object {
  const { year, date } = record;
  const day = date?.startsWith(`${year}-`) ? date.split("-").map(Number) : [year];
  return {
    id: key,
    "citation-key": key,
    type: chooseEntryType(record).csl,
    title: record.title,
    author: record.authors.length > 0 ? record.authors.map(toCslName) : undefined,
    editor: record.editors?.map(toCslName),
    issued: year === undefined ? undefined : { "date-parts": [day] },
    "container-title": record.venue,
    volume: record.volume,
    issue: record.issue,
    "chapter-number": record.chapter,
    page: listPageBounds(record).join("-") || undefined,
    publisher: record.publisher,
    ISSN: record.issn?.join(", "),
    DOI: record.doi,
    PMID: record.pmid,
    URL: recordUrl(record) ?? record.url,
    language: record.language,
    keyword: getKeywords(record).join("; ") || undefined,
    abstract: record.abstract,
    note: formatNote(record),
  };
}

/** A JSON array, one item a line. */
export const CSL_JSON: RecordLayout = {
  start: "[",
  format: (paper) => `\n${JSON.stringify(toCslItem(paper))}`,
  between: ",",
  end: "\n]\n",
};
