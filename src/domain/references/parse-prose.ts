// Parses references in the styles that journals print: APA and Vancouver.

import { readName, takeAuthors } from "./authors.js";
import type { ReferenceFields } from "./reference.js";

// The volume and page at the end of a reference: `16(1), 3-34`, `120 341-349`, `9:68`, `17:e0270771`.
const VOLUME_AND_PAGE =
  /[ ,.;](\d{1,4}) ?(?:\([^()]{1,20}\))?(?:[,:] ?| )(?:pp?\. ?|Article )?([A-Za-z]{0,2}\d+)(?:[-–][A-Za-z]?\d+)?\.?$/;
const SENTENCE_END = /(?<=[^ .]{2}[.?!]) /;
const VANCOUVER =
  /^(?<authors>[^.]{2,400})\. (?<title>.{4,500}?[.?!]) (?<venue>[^.]{2,150})\.? (?<year>\d{4})[\w ]{0,12};(?<numbers>.*)$/;

function parseAuthors(text: string): ReferenceFields {
  const parts = text.trim().split(/,? (?:&|and) |[,;] /);
  const { authors } = takeAuthors(parts);
  return authors.author ? authors : readName(parts[0].replace(/\.$/, ""));
}

/** Splits the volume and first page from the words before them. */
function takeNumbers(text: string): { numbers: ReferenceFields; words: string } {
  const found = VOLUME_AND_PAGE.exec(text);
  if (!found) return { numbers: { page: /\(pp?\. ?(\d+)/.exec(text)?.[1] }, words: text };
  return { numbers: { volume: found[1], page: found[2] }, words: text.slice(0, found.index) };
}

/**
 * Parses APA and similar styles, as PsycInfo gives them: `Orlu, P., & Dask, M. (2014). Title. Journal, 2(1), 5-9`.
 * `before` and `after` are the text on either side of the year.
 */
export function parseAuthorYear(before: string, year: number, after: string): ReferenceFields {
  const { numbers, words } = takeNumbers(after.replace(/^[.,:]? */, ""));
  const [title, ...venue] = words.split(SENTENCE_END);
  return {
    ...parseAuthors(before),
    year,
    title: title.replace(/\.$/, "") || undefined,
    venue: venue.join(" ").replace(/,$/, "") || undefined,
    ...numbers,
  };
}

/** Parses the Vancouver style: `Orlu P, Dask M. Title. Fen Rev. 2014;2(1):5-9`. */
export function parseVancouver(text: string): ReferenceFields | undefined {
  const fields = /\d{4}[\w ]{0,12};/.test(text) ? VANCOUVER.exec(text)?.groups : undefined;
  if (!fields) return undefined;
  const { authors, title, venue, year, numbers } = fields;
  return {
    ...parseAuthors(authors),
    year: Number(year),
    title: title.replace(/\.$/, ""),
    venue,
    ...takeNumbers(` ${numbers}`).numbers,
  };
}
