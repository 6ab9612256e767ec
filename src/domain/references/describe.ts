import { familyName, givenNames } from "../names.js";
import type { Author } from "../record.js";
import { COAUTHORS_KEPT } from "./authors.js";
import type { Description } from "./description.js";

/** A record's authors as a reference would give them. */
export function describeAuthors([first, ...others]: readonly Author[]): Description {
  if (!first) return {};
  return {
    author: familyName(first),
    initials: givenNames(first)
      .map((name) => name[0])
      .join(""),
    coauthors: others.slice(0, COAUTHORS_KEPT).map(familyName).join(),
  };
}

/** `Dask, M`, as a record would give the name. */
export const firstAuthorOf = ({ author, initials }: Description): string | undefined =>
  author && initials ? `${author}, ${initials}` : author;

/** Without a title, only volume and page tell one author's papers in a journal apart: `FEN REV 7:40`. */
export function sourceOf({ title, venue, volume, page }: Description): string | undefined {
  if (title || !venue) return venue;
  return `${venue} ${[volume, page].filter(Boolean).join(":")}`.trimEnd();
}
