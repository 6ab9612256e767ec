import type { NetworkNode } from "../../domain/networks/network.js";
import { doiUrl, openAlexUrl } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";

/** Built from identifiers, never copied from a source. Without a DOI, it is what names the paper on re-import. */
export function recordUrl({ doi, openalex, pmid }: SourceRecord): string | undefined {
  if (doi) return doiUrl(doi);
  if (openalex) return openAlexUrl(openalex);
  return pmid && `https://pubmed.ncbi.nlm.nih.gov/${pmid}/`;
}

export function nodeUrl({ doi, url }: NetworkNode): string | undefined {
  if (doi) return doiUrl(doi);
  return url?.startsWith("https://") ? url : undefined;
}
