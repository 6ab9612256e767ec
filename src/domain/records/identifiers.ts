import { encodeUrlPart } from "../common/url.js";

/** A string type that only the parsers in this file produce, so that unchecked text cannot be used as an id. */
type Branded<Name> = string & { readonly brand: Name };

/** A DOI in lower case, without a prefix or URL: `10.5555/fen.7`. */
export type Doi = Branded<"Doi">;
/** An OpenAlex work id in upper case, without the URL: `W123`. */
export type OpenAlexId = Branded<"OpenAlexId">;
export type Pmid = Branded<"Pmid">;
export type Orcid = Branded<"Orcid">;

const DOI_PATTERN = /^(?:doi\s*:?\s*|info:doi\/|urn:doi:)*((?:https?:\/\/)?[\w.-]*doi[.-]org[\w.:-]*\/)?(10\..+)$/is;

function decodePercent(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Parses a DOI that is bare, has a prefix such as `doi:`, or is a resolver's URL, percent-encoded or not. */
export function parseDoi(text: string): Doi | undefined {
  const [, resolver, rest] = DOI_PATTERN.exec(text.trim()) ?? [];
  if (rest === undefined) return undefined;
  const encoded = rest.includes("%") && (resolver !== undefined || !rest.includes("/"));
  const doi = (encoded ? decodePercent(rest) : rest).toLowerCase();
  return /^10\.\d{4,9}(?:\.\d+)*\/\S[^\p{Cc}]*$/u.test(doi) ? (doi as Doi) : undefined;
}

export const doiUrl = (doi: string): string => `https://doi.org/${doi.split("/").map(encodeUrlPart).join("/")}`;

export function parseOpenAlexId(text: string): OpenAlexId | undefined {
  const digits = /^(?:(?:https?:\/\/)?(?:api\.)?openalex\.org\/(?:works\/)?|openalex:)?W(\d{1,12})\/?$/i.exec(
    text.trim(),
  );
  return digits ? openAlexId(Number(digits[1])) : undefined;
}

/** The number in an OpenAlex id. Reference lists store numbers to save space, since a library can have millions. */
export const workNumber = (id: OpenAlexId): number => Number(id.slice(1));
export const openAlexId = (number: number): OpenAlexId => `W${number}` as OpenAlexId;
export const openAlexUrl = (id: string): string => `https://openalex.org/${id}`;

export function parsePmid(text: string): Pmid | undefined {
  const prefix =
    /^(?:pmid\s*:?\s*|(?:https?:\/\/)?(?:pubmed\.ncbi\.nlm\.nih\.gov|www\.ncbi\.nlm\.nih\.gov\/pubmed)\/)?/i;
  return /^([1-9]\d{0,8})(?:\.0+|\/)?$/.exec(text.trim().replace(prefix, ""))?.[1] as Pmid | undefined;
}

export const pubmedUrl = (pmid: string): string => `https://pubmed.ncbi.nlm.nih.gov/${encodeURIComponent(pmid)}/`;

export const parseOrcid = (text: string): Orcid | undefined =>
  /\d{4}-\d{4}-\d{4}-\d{3}[\dX]/i.exec(text)?.[0].toUpperCase() as Orcid | undefined;
