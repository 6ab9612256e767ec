import { type Doi, parseDoi, parseOpenAlexId, parsePmid } from "../../../domain/identifiers.js";
import { plainText } from "../../../domain/markup.js";
import type { SourceRecord } from "../../../domain/record.js";

export type Identifiers = Pick<SourceRecord, "doi" | "openalex" | "pmid" | "wos" | "scopus" | "lens">;

// `10.5555/a [doi]`, or the same DOI once more as an address.
const AFTER_THE_DOI = /(?<=\/\S{1,300})\s(?=[[(]|https?:|doi\b|10\.\d{4})/i;
const LONGEST_DOI_FIELD = 1000;

/** The DOI in a field that is meant to hold one. */
export function doiOf(field: string): Doi | undefined {
  const [first] = plainText(field.slice(0, LONGEST_DOI_FIELD))?.split(AFTER_THE_DOI, 1) ?? [""];
  return parseDoi(first.replace(/[.,;]$/, ""));
}

/** The identifiers among addresses and accession numbers. Only spellings that say what they are count. */
export function identifiersIn(links: string[]): Identifiers {
  const found: Identifiers = {};
  for (const link of links) {
    found.openalex ??= parseOpenAlexId(link);
    found.wos ??= /(?:^|[/=\s])(?:WOS|ISI)(?::|%3A)([\dA-Z]{15})\b/i.exec(link)?.[1].toUpperCase();
    found.scopus ??= /\b2-s2\.0-\d+/.exec(link)?.[0];
    found.lens ??= /^(?:https?:\/\/(?:www\.)?lens\.org\/(?:[a-z/]+\/)?)?((?:\d{3}-){4}\d\d[\dX])\b/.exec(link)?.[1];
    found.pmid ??= /pmid|pubmed|medline/i.test(link)
      ? parsePmid(link.replace(/^(?:pubmed|medline)[: ]/i, ""))
      : undefined;
    found.doi ??= /^https?:\/\/(?:dx\.|www\.)?doi\.org\//i.test(link) ? doiOf(link) : undefined;
  }
  return found;
}

/** The line `PMID: 123` that Zotero keeps in a note, for want of a field. */
export const pmidsInNote = (note: string | undefined): string[] => note?.match(/^PMID: ?\d+/gm) ?? [];
