import { distinct } from "../../../domain/common/collections.js";
import { toPlainText } from "../../../domain/common/markup.js";
import { type Doi, parseDoi, parseOpenAlexId, parsePmid } from "../../../domain/records/identifiers.js";
import type { SourceRecord } from "../../../domain/records/record.js";

export type Identifiers = Pick<SourceRecord, "doi" | "openalex" | "pmid" | "wos" | "scopus" | "lens">;

// Databases put more than the DOI in the field: `10.5555/a [doi]`, `ARTN 106 10.5555/a`, the DOI again as a URL, or the
// next field (`10.5555/a LK - https://…`). A few DOIs have a space of their own, before a digit or after the prefix.
const BETWEEN_PARTS = /(?<!10\.\d{4,9}\/)\s(?=[^\d<>]|10\.\d{4})/;
const MAX_DOI_FIELD_LENGTH = 1000;

/** Extracts the DOI from a DOI field, ignoring other text around it. */
export function parseDoiField(field: string): Doi | undefined {
  const parts = toPlainText(field.slice(0, MAX_DOI_FIELD_LENGTH))?.split(BETWEEN_PARTS) ?? [];
  return parts.map((part) => parseDoi(part.replace(/[.,;]$/, "").replace(/(?<=10\.\d{4,9}\/) /, ""))).find(Boolean);
}

/**
 * Finds identifiers in URLs and accession numbers. An identifier counts only if its form shows its kind, so a bare
 * number is not taken for a PMID.
 */
export function findIdentifiers(links: string[]): Identifiers {
  const found: Identifiers = {};
  for (const link of links) {
    found.openalex ??= parseOpenAlexId(link);
    found.wos ??= /(?:^|[/=\s])(?:WOS|ISI)(?::|%3A)([\dA-Z]{15})\b/i.exec(link)?.[1].toUpperCase();
    found.scopus ??= /\b2-s2\.0-\d+/.exec(link)?.[0];
    found.lens ??= /^(?:https?:\/\/(?:www\.)?lens\.org\/(?:[a-z/]+\/)?)?((?:\d{3}-){4}\d\d[\dX])\b/.exec(link)?.[1];
    found.pmid ??= /pmid|pubmed|medline/i.test(link)
      ? parsePmid(link.replace(/^(?:pubmed|medline)[: ]/i, ""))
      : undefined;
    found.doi ??= /^https?:\/\/(?:dx\.|www\.)?doi\.org\//i.test(link) ? parseDoiField(link) : undefined;
  }
  return found;
}

const ISSN = /(?<![\dX-])(\d{4})[-–]?(\d{3}[\dX])(?![\dX-])/gi;

/** Finds the ISSNs in a field, with or without their hyphen. An ISBN is longer, and is not taken for one. */
export const findIssns = (text: string): string[] =>
  distinct(Array.from(text.matchAll(ISSN), ([, front, back]) => `${front}-${back.toUpperCase()}`));

/** Parses a ROR id, bare or as a URL. */
export const parseRor = (text: string): string | undefined => /(?:^|ror\.org\/)(0[a-z\d]{6}\d\d)$/.exec(text)?.[1];
