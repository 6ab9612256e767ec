import { listed } from "../../common/text.js";
import { anyOf, type Expression, type Term, termsIn, wordsIn } from "./expression.js";

/** Each optional letter doubles the spellings. */
const MOST_OPTIONAL_LETTERS = 3;
const OPTIONAL_LETTER = /(?<=[\p{L}$])\$/u;

/** In Ovid `$` truncates, `#` is one letter and `?` is one or none. */
const fromOvid = (text: string): string =>
  text
    .replace(/(?<=\p{L})[$*]\d*/gu, "*")
    .replace(/(?<=\p{L})\?/gu, () => "$")
    .replace(/(?<=\p{L})#/gu, "?");

function spellingsOf(text: string, left: number): string[] {
  if (left === 0 || !OPTIONAL_LETTER.test(text)) return [text];
  const [without, withOne] = ["", "?"].map((letter) => text.replace(OPTIONAL_LETTER, letter));
  return [...spellingsOf(without, left - 1), ...spellingsOf(withOne, left - 1)];
}

/** A term as typed, with `*` and `?` as its only wildcards. Punctuation alone is no term. */
export function spelled(term: Term, ovid: boolean, notes: Set<string>): Expression | undefined {
  const typed = term.text.trim().replace(/\s+/g, " ");
  const spellings = spellingsOf(ovid ? fromOvid(typed) : typed, MOST_OPTIONAL_LETTERS);
  if (spellings[0] !== typed) notes.add(`Read ${typed} as ${spellings.join(" OR ")}.`);
  if (wordsIn(typed).length === 0) return undefined;
  return anyOf(spellings.map((text) => ({ ...term, text })));
}

export function punctuationNotes(expression: Expression): string[] {
  const marked = termsIn(expression).filter((term) => /[^\p{L}\p{N}\p{M}*? '’-]/u.test(term.text));
  return marked.length === 0 ? [] : [`Punctuation is not searched: ${listed(marked.map((term) => `"${term.text}"`))}.`];
}
