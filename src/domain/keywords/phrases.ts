// Extracts phrases from titles and keywords. They are the candidates for cluster labels.
import { fold } from "../common/text.js";
import { STOP_WORDS } from "./stop-words.js";

/** Words that are common in titles of every field. Like stop words, they end a phrase. */
const GENERIC_WORDS = new Set(
  (
    "across advances against along analyses analysis application applications approach approaches associated based " +
    "beyond case challenges comparative comparison effect effects evaluation following further future here ii iii " +
    "impact improve improved improves including influence insights introduction investigation like method methods " +
    "new novel one overview paper part perspective perspectives potential preliminary prospects recent related " +
    "report research results review role status studies study survey three toward towards trends two use used " +
    "versus vol vs well you your"
  ).split(" "),
);

export const LONGEST_PHRASE = 4;
/** Matches a word with its inner hyphens and apostrophes, or a punctuation mark, which ends a phrase. */
const TOKEN = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-‐‑'’/][\p{L}\p{N}\p{M}]+)*|\S/gu;

/** `text` is for display. `key` is for comparison, and is the same for `Stem-cell` and `stem cells`. */
export type Phrase = { key: string; text: string };

const PLURAL = /(?<=\S{2})(?:ies|(?<=[^sui ])s)(?= |$)/g;

const singularize = (folded: string): string => folded.replace(PLURAL, (ending) => (ending === "s" ? "" : "y"));

/** Lowers the case of ordinary words, and leaves words such as `MRI`, `CoFeB` and `2-D` as they are. */
function lowerExceptAcronyms(text: string): string {
  const lower = text.toLowerCase();
  if (lower.slice(1) === text.slice(1)) return lower;
  const isPlain = (word: string): boolean => word.length > 1 && word.slice(1) === word.slice(1).toLowerCase();
  return text.replace(/[^-‐‑/ ]+/g, (word) => (isPlain(word) ? word.toLowerCase() : word));
}

/** Lowers a text of several words that is all capitals, since its acronyms cannot be told from other words. */
const lowerIfAllCapitals = (text: string): string =>
  text.includes(" ") && !/\p{Ll}/u.test(text) ? text.toLowerCase() : text;

/**
 * Creates a function that lists the words of a text, with `null` for punctuation and for a word that cannot be part of
 * a phrase. Equal spellings give the same object.
 */
export function createWordReader(): (text: string) => (Phrase | null)[] {
  // Texts repeat their words, so each is analysed once.
  const cache = new Map<string, Phrase | null>();
  function readWord(token: string): Phrase | null {
    let word = cache.get(token);
    if (word === undefined) {
      const folded = fold(token);
      const isAcronym = /^\p{Lu}{2,}$/u.test(token);
      const isUninformative = folded.length < 2 || !/\p{L}/u.test(folded) || GENERIC_WORDS.has(folded);
      word =
        isUninformative || (STOP_WORDS.has(folded) && !isAcronym)
          ? null
          : { key: singularize(folded), text: lowerExceptAcronyms(token) };
      cache.set(token, word);
    }
    return word;
  }
  return (text) => Array.from(lowerIfAllCapitals(text).match(TOKEN) ?? [], readWord);
}

/** Turns a keyword into a phrase, dropping a qualifier in brackets as in `Set (abstract data type)`. */
export function toKeywordPhrase(keyword: string): Phrase {
  const bracket = keyword.indexOf(" (");
  const text = lowerIfAllCapitals(bracket > 0 && keyword.endsWith(")") ? keyword.slice(0, bracket) : keyword);
  return { key: singularize(fold(text)), text: lowerExceptAcronyms(text) };
}
