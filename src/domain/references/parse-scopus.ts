import { readName, takeAuthors } from "./authors.js";
import type { Description } from "./reference.js";

const PAGES = /^pp?\. ?([A-Za-z]{0,3}\d+)/;
// A volume, perhaps with its issue, or an issue: `26 (3)`, `1-2`, `SUPPL. 1`, `B`.
const NUMBERING =
  /^(?:[A-Z]{0,2} ?\d[\d./-]*[A-Za-z]?(?: [A-Z])?(?: ?\(.*\))?\.?$|[A-Z]$|(?:\d+ [A-Z ]{0,8})?(?:suppl|part|pt|spec|vol)\b.{0,12}$)/i;
const ABBREVIATED = /^(?=.*\.)(?:[A-Z][a-z]{0,8}\.?:? ?){1,6}$/;

const partsOf = (text: string): string[] =>
  text
    .split(/[,;] /)
    .map((part) => part.trim())
    .filter((part) => part !== "");

const joined = (parts: readonly string[]): string | undefined => parts.join(", ") || undefined;

const described = (
  { author, initials, coauthors }: Description,
  year: number | undefined,
  title: string | undefined,
  venue: string | undefined,
  { volume, issue, page }: Description,
): Description => ({ author, initials, coauthors, year, title, venue, volume, issue, page });

/** Takes `volume, issue, pp. first-last` off the end. */
function takeNumbers(parts: readonly string[]): { numbers: Description; words: string[] } {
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

/** `Orlu P., Dask M., Title, Journal, 2, 1, pp. 5-9, (2014)`, given without its year. */
export function parseYearLast(text: string, year: number | undefined): Description {
  const { authors, rest } = takeAuthors(partsOf(text));
  const { numbers, words } = takeNumbers(rest);
  const isNumbered = numbers.volume !== undefined || numbers.page !== undefined;
  // Physics cites without titles, so a lone name beside numbers is the journal. Its own name may hold commas.
  let venueAt = isNumbered || words.length > 1 || ABBREVIATED.test(words[0] ?? "") ? words.length - 1 : words.length;
  while (venueAt > 0 && venueAt < words.length && ABBREVIATED.test(words[venueAt - 1])) venueAt--;
  venueAt = Math.max(venueAt, 0);
  return described(authors, year, joined(words.slice(0, venueAt)), joined(words.slice(venueAt)), numbers);
}

/** `Orlu, P., Dask, M., Title (2014) Journal, 2 (1), pp. 5-9. , Note`, given as the text around its year. */
export function parseYearInTheMiddle(before: string, year: number, after: string): Description {
  const { authors, rest } = takeAuthors(partsOf(before.replace(/,\s*$/, "")));
  const [withoutNote] = after.split(/[.,] , /);
  const { numbers, words } = takeNumbers(partsOf(withoutNote));
  const titleBefore = rest.length > 0 && !before.endsWith(", ");
  if (titleBefore) return described(authors, year, joined(rest), joined(words), numbers);
  // A book's title follows the year, where an article has its journal.
  const isBook = numbers.volume === undefined && !ABBREVIATED.test(words[0] ?? "");
  const writers = authors.author ? authors : readName(rest[0] ?? "");
  return { ...writers, year, [isBook ? "title" : "venue"]: joined(words), ...numbers };
}
