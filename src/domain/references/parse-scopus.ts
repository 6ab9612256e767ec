// Parses the two styles of Scopus references: with the year last (from 2023) and with the year in the middle (earlier).

import { readName, takeAuthors } from "./authors.js";
import type { ReferenceFields } from "./reference.js";

const PAGES = /^pp?\. ?([A-Za-z]{0,3}\d+)/;
// A volume, perhaps with its issue, or an issue: `26 (3)`, `1-2`, `SUPPL. 1`, `B`.
const NUMBERING =
  /^(?:[A-Z]{0,2} ?\d[\d./-]*[A-Za-z]?(?: [A-Z])?(?: ?\(.*\))?\.?$|[A-Z]$|(?:\d+ [A-Z ]{0,8})?(?:suppl|part|pt|spec|vol)\b.{0,12}$)/i;
const ABBREVIATED = /^(?=.*\.)(?:[A-Z][a-z]{0,8}\.?:? ?){1,6}$/;

const splitParts = (text: string): string[] =>
  text
    .split(/[,;] /)
    .map((part) => part.trim())
    .filter((part) => part !== "");

const joinParts = (parts: readonly string[]): string | undefined => parts.join(", ") || undefined;

const buildFields = (
  { author, initials, coauthors }: ReferenceFields,
  year: number | undefined,
  title: string | undefined,
  venue: string | undefined,
  { volume, issue, page }: ReferenceFields,
): ReferenceFields => ({ author, initials, coauthors, year, title, venue, volume, issue, page });

/** Splits `volume, issue, pp. first-last` at the end of a reference from the words before it. */
function takeNumbers(parts: readonly string[]): { numbers: ReferenceFields; words: string[] } {
  const pagesAt = parts.findLastIndex((part) => /^pp?\. /.test(part));
  const end = pagesAt >= 0 ? pagesAt : parts.length;
  let start = end;
  while (start > 0 && end - start < 3 && parts[start - 1].length < 40 && NUMBERING.test(parts[start - 1])) start--;
  const [volume, issue] =
    parts
      .slice(start, end)
      .join(" ")
      .match(/\d[\d-]*/g) ?? [];
  return { numbers: { volume, issue, page: PAGES.exec(parts[pagesAt] ?? "")?.[1] }, words: parts.slice(0, start) };
}

/** Parses `Orlu P., Dask M., Title, Journal, 2, 1, pp. 5-9, (2014)`. `text` is the reference without its year. */
export function parseYearLast(text: string, year: number | undefined): ReferenceFields {
  const { authors, rest } = takeAuthors(splitParts(text));
  const { numbers, words } = takeNumbers(rest);
  const isNumbered = numbers.volume !== undefined || numbers.page !== undefined;
  // Physics journals cite without titles, so a single name before the numbers is the journal. A journal's name may
  // contain commas.
  let venueAt = isNumbered || words.length > 1 || ABBREVIATED.test(words[0] ?? "") ? words.length - 1 : words.length;
  while (venueAt > 0 && venueAt < words.length && ABBREVIATED.test(words[venueAt - 1])) venueAt--;
  venueAt = Math.max(venueAt, 0);
  return buildFields(authors, year, joinParts(words.slice(0, venueAt)), joinParts(words.slice(venueAt)), numbers);
}

/**
 * Parses `Orlu, P., Dask, M., Title (2014) Journal, 2 (1), pp. 5-9. , Note`. `before` and `after` are the text on
 * either side of the year.
 */
export function parseYearInTheMiddle(before: string, year: number, after: string): ReferenceFields {
  const { authors, rest } = takeAuthors(splitParts(before.replace(/,\s*$/, "")));
  const [withoutNote] = after.split(/[.,] , /);
  const { numbers, words } = takeNumbers(splitParts(withoutNote));
  const titleBefore = rest.length > 0 && !before.endsWith(", ");
  if (titleBefore) return buildFields(authors, year, joinParts(rest), joinParts(words), numbers);
  // A book's title follows the year, where an article has its journal.
  const isBook = numbers.volume === undefined && !ABBREVIATED.test(words[0] ?? "");
  const names = authors.author ? authors : readName(rest[0] ?? "");
  return { ...names, year, [isBook ? "title" : "venue"]: joinParts(words), ...numbers };
}
