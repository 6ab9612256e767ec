// Tolerant comparisons of the titles, venues and names in references. All arguments are already normalized: lower case,
// without accents or punctuation.

import { distance } from "fastest-levenshtein";

const SMALL_WORDS = /\b(?:of|the|and|on|for|in|to|an|with|de|des|der|la|und|fur|et|\d+(?:st|nd|rd|th)?)\b/g;
const NUMBERING = /\d+|\b[ivx]{1,4}\b/g;
const SEQUEL = /^(?:part|vol|volume|\d{1,2}|[ivx]{1,4}|a? ?(?:reply|response|comment|correction|erratum))\b/;

export const removeSpaces = (text: string): string => text.replaceAll(" ", "");

/** The words that an abbreviated name keeps: all but articles, prepositions, conjunctions and numbers. */
export const extractMainWords = (text: string): string[] => text.replace(SMALL_WORDS, "").match(/\S+/g) ?? [];

/** Whether `short` abbreviates `word`: `rev` for `review`, or `natl` for `national`. */
export function abbreviates(short: string, word: string): boolean {
  if (word.startsWith(short)) return true;
  if (short.length < 3 || short[0] !== word[0]) return false;
  let matched = 0;
  for (const letter of word) if (letter === short[matched]) matched++;
  return matched === short.length;
}

const sameWord = (a: string, b: string): boolean => (a.length <= b.length ? abbreviates(a, b) : abbreviates(b, a));

function matchWordsInOrder(few: readonly string[], many: readonly string[]): boolean {
  let matched = 0;
  for (const word of many) if (matched < few.length && sameWord(few[matched], word)) matched++;
  return matched === few.length;
}

/** Whether two names could be the same journal: in full, abbreviated, truncated, or as initials. */
export function venuesMatch(a: string, b: string): boolean {
  if (a === b) return true;
  const [few, many] = [extractMainWords(a), extractMainWords(b)].sort((one, other) => one.length - other.length);
  if (few.length === 0) return false;
  if (few.length === 1 && many.length > 2 && few[0] === many.map((word) => word[0]).join("")) return true;
  return matchWordsInOrder(few, many) || removeSpaces(a) === removeSpaces(b);
}

/** Whether one is the start of the other, word for word, as when Web of Science shortens a book's title. */
export function startAlike(a: string, b: string): boolean {
  const wordsOf = (text: string): string[] => extractMainWords(text).filter((word) => word !== "a");
  const [few, many] = [wordsOf(a), wordsOf(b)].sort((one, other) => one.length - other.length);
  return few.length >= 2 && few.every((word, at) => sameWord(word, many[at])) && !differInNumbering(a, b);
}

/** Whether two titles are numbered differently, like parts I and II or the reports for two years. */
function differInNumbering(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (long.startsWith(`${short} `)) return SEQUEL.test(long.slice(short.length + 1));
  const [ours, theirs] = [short, long].map((title) => title.match(NUMBERING)?.join(" ").concat(" "));
  return ours !== undefined && theirs !== undefined && !ours.startsWith(theirs) && !theirs.startsWith(ours);
}

/** Whether two titles are the same, apart from misprints or a subtitle. */
export function titlesMatch(a: string, b: string): boolean {
  if (a === b) return true;
  const [short, long] = [removeSpaces(a), removeSpaces(b)].sort((one, other) => one.length - other.length);
  if (short === long) return true;
  return (
    short.length >= 8 && distance(short, long.slice(0, short.length)) <= short.length / 12 && !differInNumbering(a, b)
  );
}

/** Whether two titles have half their words in common. This is enough when volume and page agree as well. */
export function titlesOverlap(a: string, b: string): boolean {
  const [few, many] = [a, b]
    .map((title) => new Set(extractMainWords(title)))
    .sort((one, other) => one.size - other.size);
  return [...few].filter((word) => many.has(word)).length * 2 >= few.size && !differInNumbering(a, b);
}

/** Whether two family names are the same, allowing for one misprint or for half of a double name. */
export const namesMatch = (a: string, b: string): boolean =>
  a === b || (Math.min(a.length, b.length) >= 4 && (a.includes(b) || b.includes(a) || distance(a, b) <= 1));

/** Whether two lists have the same names in the same order, up to the end of the shorter list. */
export function coauthorsMatch(a: string, b: string): boolean {
  const theirs = b.split(",");
  return a.split(",").every((name, at) => at >= theirs.length || namesMatch(name, theirs[at]));
}

export const initialsMatch = (a: string, b: string): boolean => a.includes(b[0]) || b.includes(a[0]);
