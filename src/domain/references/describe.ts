import { familyName, givenNames } from "../names.js";
import { COAUTHORS_KEPT } from "./authors.js";
import type { Description } from "./description.js";

/** A record's authors as a reference would give them. */
export function describeAuthors(names: readonly string[]): Description {
  const [first, ...others] = names.slice(0, 1 + COAUTHORS_KEPT).map((name) => ({ name }));
  if (!first) return {};
  return {
    author: familyName(first),
    initials: givenNames(first)
      .map((name) => name[0])
      .join(""),
    coauthors: others.map(familyName).join(),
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
