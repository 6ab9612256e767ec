import { plainText } from "../../../domain/common/markup.js";
import { type Doi, parseDoi, parseOpenAlexId, parsePmid } from "../../../domain/records/identifiers.js";
import type { SourceRecord } from "../../../domain/records/record.js";

export type Identifiers = Pick<SourceRecord, "doi" | "openalex" | "pmid" | "wos" | "scopus" | "lens">;

// Databases add to the field: `10.5555/a [doi]`, `ARTN 106 10.5555/a`, or the same DOI once more as an address.
const BETWEEN_PARTS = /\s(?=[[(]|https?:|doi\b|10\.\d{4})/i;
const LONGEST_DOI_FIELD = 1000;

/** The DOI in a field that is meant to hold one. */
export function doiOf(field: string): Doi | undefined {
  const parts = plainText(field.slice(0, LONGEST_DOI_FIELD))?.split(BETWEEN_PARTS) ?? [];
  return parts.map((part) => parseDoi(part.replace(/[.,;]$/, "").replace(/(?<=10\.\d{4,9}\/) /, ""))).find(Boolean);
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
