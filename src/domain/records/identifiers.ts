type Branded<Name> = string & { readonly brand: Name };

/** Bare and in lower case: `10.5555/fen.7`. */
export type Doi = Branded<"Doi">;
/** Short and in upper case: `W123`. */
export type OpenAlexId = Branded<"OpenAlexId">;
export type Pmid = Branded<"Pmid">;
export type Orcid = Branded<"Orcid">;

const DOI_SPELLING = /^(?:doi\s*:?\s*|info:doi\/|urn:doi:)*((?:https?:\/\/)?[\w.-]*doi[.-]org[\w.:-]*\/)?(10\..+)$/is;

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A DOI from any spelling: bare, labelled, or a resolver's address with or without percent-encoding. */
export function parseDoi(text: string): Doi | undefined {
  const [, resolver, rest] = DOI_SPELLING.exec(text.trim()) ?? [];
  if (rest === undefined) return undefined;
  const encoded = rest.includes("%") && (resolver !== undefined || !rest.includes("/"));
  const doi = (encoded ? percentDecoded(rest) : rest).toLowerCase();
  return /^10\.\d{4,9}(?:\.\d+)*\/\S[^\p{Cc}]*$/u.test(doi) ? (doi as Doi) : undefined;
}

export const doiUrl = (doi: string): string => `https://doi.org/${doi.split("/").map(encodeURIComponent).join("/")}`;

export function parseOpenAlexId(text: string): OpenAlexId | undefined {
  const digits = /^(?:(?:https?:\/\/)?(?:api\.)?openalex\.org\/(?:works\/)?|openalex:)?W(\d{1,12})\/?$/i.exec(
    text.trim(),
  );
  return digits ? openAlexId(Number(digits[1])) : undefined;
}

/** Reference lists hold OpenAlex ids as their numbers: a library can have millions of them. */
export const workNumber = (id: OpenAlexId): number => Number(id.slice(1));
export const openAlexId = (number: number): OpenAlexId => `W${number}` as OpenAlexId;
export const openAlexUrl = (id: string): string => `https://openalex.org/${id}`;

export function parsePmid(text: string): Pmid | undefined {
  const spelling =
    /^(?:pmid\s*:?\s*|(?:https?:\/\/)?(?:pubmed\.ncbi\.nlm\.nih\.gov|www\.ncbi\.nlm\.nih\.gov\/pubmed)\/)?/i;
  return /^([1-9]\d{0,8})(?:\.0+|\/)?$/.exec(text.trim().replace(spelling, ""))?.[1] as Pmid | undefined;
}

export const parseOrcid = (text: string): Orcid | undefined =>
  /\d{4}-\d{4}-\d{4}-\d{3}[\dX]/i.exec(text)?.[0].toUpperCase() as Orcid | undefined;
