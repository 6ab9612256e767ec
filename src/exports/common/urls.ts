import type { NetworkNode } from "../../domain/networks/network.js";
import { doiUrl, openAlexUrl, pubmedUrl } from "../../domain/records/identifiers.js";
import type { SourceRecord } from "../../domain/records/record.js";

/**
 * A paper's URL, always built from its identifiers and never copied from a source. When an export is imported again,
 * this URL identifies a paper that has no DOI.
 */
export function recordUrl({ doi, openalex, pmid }: SourceRecord): string | undefined {
  if (doi) return doiUrl(doi);
  if (openalex) return openAlexUrl(openalex);
  return pmid && pubmedUrl(pmid);
}

export function nodeUrl({ doi, url }: NetworkNode): string | undefined {
  if (doi) return doiUrl(doi);
  return url?.startsWith("https://") ? url : undefined;
}
