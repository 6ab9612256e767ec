// Converts the wildcards of the various databases to our two, `*` and `?`.
import { formatList } from "../../common/text.js";
import { anyOf, type Expression, listTerms, splitWords, type Term } from "./expression.js";

/** Limits how many optional letters (`$`) are expanded, because each one doubles the number of spellings. */
const MAX_OPTIONAL_LETTERS = 3;
const OPTIONAL_LETTER = /(?<=[\p{L}$])\$/u;

/** In Ovid, `$` truncates, `#` is exactly one letter, and `?` is one letter or none. */
const convertOvidWildcards = (text: string): string =>
  text
    .replace(/(?<=\p{L})[$*]\d*/gu, "*")
    .replace(/(?<=\p{L})\?/gu, () => "$")
    .replace(/(?<=\p{L})#/gu, "?");

function listSpellings(text: string, remaining: number): string[] {
  if (remaining === 0 || !OPTIONAL_LETTER.test(text)) return [text];
  const [without, withOne] = ["", "?"].map((letter) => text.replace(OPTIONAL_LETTER, letter));
  return [...listSpellings(without, remaining - 1), ...listSpellings(withOne, remaining - 1)];
}

/**
 * Rewrites a term to use only `*` and `?`, as an OR of spellings if it has optional letters. Returns `undefined` for a
 * term that is only punctuation.
 */
export function expandTerm(term: Term, ovid: boolean, notes: Set<string>): Expression | undefined {
  const typed = term.text.trim().replace(/\s+/g, " ");
  const spellings = listSpellings(ovid ? convertOvidWildcards(typed) : typed, MAX_OPTIONAL_LETTERS);
  if (spellings[0] !== typed) notes.add(`Read ${typed} as ${spellings.join(" OR ")}.`);
  if (splitWords(typed).length === 0) return undefined;
  return anyOf(spellings.map((text) => ({ ...term, text })));
}

/** Tells the user which terms contain punctuation, since the search ignores it. */
export function notePunctuation(expression: Expression): string[] {
  const marked = listTerms(expression).filter((term) => /[^\p{L}\p{N}\p{M}*? '’-]/u.test(term.text));
  return marked.length === 0
    ? []
    : [`Punctuation is not searched: ${formatList(marked.map((term) => `"${term.text}"`))}.`];
}
