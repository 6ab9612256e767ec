import type { SourceRecord } from "../../../domain/records/record.js";

const WEB_LINK = /^https?:\/\/[^\s/?#][^\s<>"]{2,2000}$/i;
const PDF_LINK = /\.pdf(?:$|[?#])|\/pdf(?:\/|$)/i;
/** Links that follow from a record's identifiers, or that lead to a database's record of the work and not to its text. */
const RECORD_LINK =
  /^https?:\/\/(?:[\w.-]*(?:doi\.org|openalex\.org|scopus\.com|webofscience\.com|webofknowledge\.com|isiknowledge\.com|embase\.com|lens\.org|dimensions\.ai|scholar\.google\.com)\/|pubmed\.ncbi|www\.ncbi\.nlm\.nih\.gov\/(?:pubmed|entrez))/i;

/** Returns the text if it is an http or https URL. Other schemes, such as `file:` and `javascript:`, are left out. */
export const parseWebLink = (text: string): string | undefined => (WEB_LINK.test(text) ? text : undefined);

/** Whether a URL may lead to the work's text, and is not one that its DOI or another identifier already gives. */
export const isFullTextLink = (link: string): boolean => WEB_LINK.test(link) && !RECORD_LINK.test(link);

export const pmcUrl = (pmcid: string | undefined): string | undefined =>
  pmcid && /^PMC\d+$/.test(pmcid) ? `https://pmc.ncbi.nlm.nih.gov/articles/${pmcid}/` : undefined;

/** Picks the work's page and its PDF from a record's links. One field may hold several links. */
export function findFullTextLinks(links: string[], pdfLinks: string[]): Pick<SourceRecord, "url" | "pdfUrl"> {
  const split = (fields: string[]): string[] =>
    fields.flatMap((field) => field.split(/[;,|]? |[;,|](?=https?:)|[;|]$/)).filter(isFullTextLink);
  const all = split(links);
  const pdfUrl = split(pdfLinks)[0] ?? all.find((link) => PDF_LINK.test(link));
  return { url: all.find((link) => link !== pdfUrl && !PDF_LINK.test(link)), pdfUrl };
}
