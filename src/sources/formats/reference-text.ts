import { familyName, givenNames } from "../../domain/authors/names.js";

type Part = "author" | "title" | "venue" | "year" | "volume" | "page" | "doi" | "pmid";

function abbreviate(name: string): string {
  const initials = givenNames({ name }).map((given) => given[0]?.toUpperCase());
  return `${familyName({ name })} ${initials.join("")}`.trim();
}

/**
 * Writes a reference that an index gives in fields as Vancouver text, with its identifiers last, where reference matching
 * reads them. `text` is the reference as printed, which is preferred to the fields.
 */
export function formatReference(parts: Partial<Record<Part | "text", string>>): string {
  const { text, author, title, venue, year, volume, page, doi, pmid } = parts;
  const place = year && `${year}${volume ? `;${volume}${page ? `:${page}` : ""}` : ""}`;
  const sentences = [author && abbreviate(author), title, venue, place].flatMap((part) =>
    part ? `${part.replace(/\.$/, "")}.` : [],
  );
  const citation = text ?? sentences.join(" ");
  const namesDoi =
    doi !== undefined &&
    citation
      .toLowerCase()
      .split(/\s+/)
      .some((word) => word.replace(/\.$/, "").endsWith(doi));
  return [citation, doi && !namesDoi && `doi: ${doi}`, pmid && `PMID: ${pmid}`].filter(Boolean).join(" ");
}
