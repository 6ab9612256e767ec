import { readName, takeAuthors } from "./authors.js";
import type { Description } from "./reference.js";

// `16(1), 3-34`, `120 341-349`, `9:68`, `17:e0270771`
const VOLUME_AND_PAGE =
  /[ ,.;](\d{1,4}) ?(?:\([^()]{1,20}\))?(?:[,:] ?| )(?:pp?\. ?|Article )?([A-Za-z]{0,2}\d+)(?:[-–][A-Za-z]?\d+)?\.?$/;
const SENTENCE_END = /(?<=[^ .]{2}[.?!]) /;
const NUMBERED =
  /^(?<authors>[^.]{2,400})\. (?<title>.{4,500}?[.?!]) (?<venue>[^.]{2,150})\.? (?<year>\d{4})[\w ]{0,12};(?<numbers>.*)$/;

function authorsOf(text: string): Description {
  const parts = text.trim().split(/,? (?:&|and) |[,;] /);
  const { authors } = takeAuthors(parts);
  return authors.author ? authors : readName(parts[0].replace(/\.$/, ""));
}

function takeNumbers(text: string): { numbers: Description; words: string } {
  const found = VOLUME_AND_PAGE.exec(text);
  if (!found) return { numbers: { page: /\(pp?\. ?(\d+)/.exec(text)?.[1] }, words: text };
  return { numbers: { volume: found[1], page: found[2] }, words: text.slice(0, found.index) };
}

/** APA and its kin, as PsycInfo gives them: `Orlu, P., & Dask, M. (2014). Title. Journal, 2(1), 5-9`. */
export function parseAuthorYear(before: string, year: number, after: string): Description {
  const { numbers, words } = takeNumbers(after.replace(/^[.,:]? */, ""));
  const [title, ...venue] = words.split(SENTENCE_END);
  return {
    ...authorsOf(before),
    year,
    title: title.replace(/\.$/, "") || undefined,
    venue: venue.join(" ").replace(/,$/, "") || undefined,
    ...numbers,
  };
}

/** Vancouver: `Orlu P, Dask M. Title. Fen Rev. 2014;2(1):5-9`. */
export function parseVancouver(text: string): Description | undefined {
  const fields = /\d{4}[\w ]{0,12};/.test(text) ? NUMBERED.exec(text)?.groups : undefined;
  if (!fields) return undefined;
  const { authors, title, venue, year, numbers } = fields;
  return {
    ...authorsOf(authors),
    year: Number(year),
    title: title.replace(/\.$/, ""),
    venue,
    ...takeNumbers(` ${numbers}`).numbers,
  };
}
