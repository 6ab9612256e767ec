import { distance } from "fastest-levenshtein";

/** All the text here is folded: see `fold`. */

const SMALL_WORDS = /\b(?:of|the|and|on|for|in|to|an|with|de|des|der|la|und|fur|et|\d+(?:st|nd|rd|th)?)\b/g;
const NUMBERING = /\d+|\b[ivx]{1,4}\b/g;
const SEQUEL = /^(?:part|vol|volume|\d{1,2}|[ivx]{1,4}|a? ?(?:reply|response|comment|correction|erratum))\b/;

export const squeezed = (text: string): string => text.replaceAll(" ", "");

/** The words that an abbreviation keeps. */
export const mainWords = (text: string): string[] => text.replace(SMALL_WORDS, "").match(/\S+/g) ?? [];

/** `rev` for `review`, and `natl` for `national`. */
function shortens(short: string, word: string): boolean {
  if (word.startsWith(short)) return true;
  if (short.length < 3 || short[0] !== word[0]) return false;
  let matched = 0;
  for (const letter of word) if (letter === short[matched]) matched++;
  return matched === short.length;
}

const sameWord = (a: string, b: string): boolean => (a.length <= b.length ? shortens(a, b) : shortens(b, a));

function fitsInto(few: readonly string[], many: readonly string[]): boolean {
  let matched = 0;
  for (const word of many) if (matched < few.length && sameWord(few[matched], word)) matched++;
  return matched === few.length;
}

/** Whether two names could be one journal's: in full, abbreviated, cut short, or as initials. */
export function venuesFit(a: string, b: string): boolean {
  if (a === b) return true;
  const [few, many] = [mainWords(a), mainWords(b)].sort((one, other) => one.length - other.length);
  if (few.length === 0) return false;
  if (few.length === 1 && many.length > 2 && few[0] === many.map((word) => word[0]).join("")) return true;
  return fitsInto(few, many) || squeezed(a) === squeezed(b);
}

/** Whether one is the start of the other, word for word, as when Web of Science shortens a book's title. */
export function opensAlike(a: string, b: string): boolean {
  const wordsOf = (text: string): string[] => mainWords(text).filter((word) => word !== "a");
  const [few, many] = [wordsOf(a), wordsOf(b)].sort((one, other) => one.length - other.length);
  return few.length >= 2 && few.every((word, at) => sameWord(word, many[at])) && !numberedApart(a, b);
}

/** Parts I and II, or the reports for two years. */
function numberedApart(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (long.startsWith(`${short} `)) return SEQUEL.test(long.slice(short.length + 1));
  const [ours, theirs] = [short, long].map((title) => title.match(NUMBERING)?.join(" ").concat(" "));
  return ours !== undefined && theirs !== undefined && !ours.startsWith(theirs) && !theirs.startsWith(ours);
}

/** The same title, but for misprints or a subtitle. */
export function titlesFit(a: string, b: string): boolean {
  if (a === b) return true;
  const [short, long] = [squeezed(a), squeezed(b)].sort((one, other) => one.length - other.length);
  if (short === long) return true;
  return short.length >= 8 && distance(short, long.slice(0, short.length)) <= short.length / 12 && !numberedApart(a, b);
}

/** Half the words in common: enough where volume and page agree as well. */
export function titlesOverlap(a: string, b: string): boolean {
  const [few, many] = [a, b].map((title) => new Set(mainWords(title))).sort((one, other) => one.size - other.size);
  return [...few].filter((word) => many.has(word)).length * 2 >= few.size && !numberedApart(a, b);
}

/** One family name, allowing for a misprint or half of a double name. */
export const namesFit = (a: string, b: string): boolean =>
  a === b || (Math.min(a.length, b.length) >= 4 && (a.includes(b) || b.includes(a) || distance(a, b) <= 1));

/** The same names in the same order, as far as both lists go. */
export function coauthorsFit(a: string, b: string): boolean {
  const theirs = b.split(",");
  return a.split(",").every((name, at) => at >= theirs.length || namesFit(name, theirs[at]));
}

export const initialsFit = (a: string, b: string): boolean => a.includes(b[0]) || b.includes(a[0]);
