import type { SourceRecord } from "../../../domain/records/record.js";

const WEB_LINK = /^https?:\/\/[^\s/?#][^\s<>"]{2,2000}$/i;
const PDF_LINK = /\.pdf(?:$|[?#])|\/pdf(?:\/|$)/i;
/** Links that follow from a record's identifiers, or that lead to a database's record of the work and not to its text. */
const RECORD_LINK =
  /^https?:\/\/(?:[\w.-]*(?:doi\.org|openalex\.org|scopus\.com|webofscience\.com|webofknowledge\.com|isiknowledge\.com|embase\.com|lens\.org|dimensions\.ai|scholar\.google\.com)\/|pubmed\.ncbi|www\.ncbi\.nlm\.nih\.gov\/(?:pubmed|entrez))/i;

/** A link through the exporting user's own library, which is of no use to others. */
const LIBRARY_LINK = /[?&](?:sid|url_ver|genre)=|\/inward\/record\.ur|ovidsp\.|search\.ebscohost\./;

/** Whether a link may lead to the work's text. Schemes such as `file:` and `javascript:` never do. */
export const isFullTextLink = (link: string): boolean =>
  WEB_LINK.test(link) && !RECORD_LINK.test(link) && !LIBRARY_LINK.test(link);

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
