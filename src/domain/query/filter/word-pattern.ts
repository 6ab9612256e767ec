/*
 * Turns words and phrases into regular expressions that match whole words, whatever their case and accents. Each letter
 * becomes a class of its accented forms, so the text is searched as it is stored: removing the accents from 100,000
 * abstracts would take several times as long as the search. DuckDB (RE2) and JavaScript (flags `iu`) both read these.
 */
import { pickBest } from "../../common/collections.js";
import { unaccent } from "../../common/text.js";

/** Chinese and Japanese have no spaces, so each character is a word. */
const UNSPACED = "\u3040-\u9fff";
/**
 * Spaces, punctuation and symbols: those of ASCII and Latin-1, the stops of Hebrew, Arabic and Indian scripts, the
 * general blocks, and the East Asian forms. Unicode's own classes would make a pattern ten times slower to compile.
 */
const NOT_IN_WORDS =
  String.raw`\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\xa9\xab-\xb1\xb4\xb6-\xb8\xbb\xbf\xd7\xf7` +
  "\u05be\u060c\u061b\u061f\u06d4\u0964\u0965\u2000-\u206f\u207a-\u207e\u208a-\u208e\u20a0-\u20cf\u2103\u2122" +
  "\u2190-\u2bff\u2e00-\u3004\u3008-\u3020\ufe10-\ufe19\ufe30-\ufe6f\uff01-\uff0f\uff1a-\uff20\ufffd\u{1f300}-\u{1faff}";
const WORD_CHARACTER = `[^${NOT_IN_WORDS}]`;
const SEPARATOR = `[${NOT_IN_WORDS}]`;
const ACCENTS = "[\u0300-\u036f]*";

/**
 * The blocks with letters that `unaccent` changes: Latin, Greek, Cyrillic, ligatures, and raised, lowered or wide
 * forms.
 */
const BLOCKS = [
  [0xaa, 0x52f],
  [0x1e00, 0x1fff],
  [0x2070, 0x209c],
  [0xfb00, 0xfb06],
  [0xff10, 0xff5a],
];

let formsByLetters: Map<string, string> | undefined;

/** For plain letters such as `e` or `ss`, the characters that stand for them: `éèê…`, `ß`. */
function findForms(letters: string): string {
  if (!formsByLetters) {
    formsByLetters = new Map();
    for (const [first, last] of BLOCKS) {
      for (let code = first; code <= last; code++) {
        const character = String.fromCharCode(code);
        const plain = unaccent(character);
        if (plain !== character.toLowerCase()) formsByLetters.set(plain, (formsByLetters.get(plain) ?? "") + character);
      }
    }
  }
  return formsByLetters.get(letters) ?? "";
}

function matchLetter(letter: string): string {
  if (letter === "*") return `${WORD_CHARACTER}*`;
  return letter === "?" ? WORD_CHARACTER + ACCENTS : `[${letter}${findForms(letter)}]${ACCENTS}`;
}

function matchWord(word: string): string {
  const letters = [...word];
  let pattern = "";
  for (let at = 0; at < letters.length; ) {
    // Two or three letters may be written as one character, such as `ß` or `ﬃ`.
    const length = [3, 2].find((n) => at + n <= letters.length && findForms(letters.slice(at, at + n).join(""))) ?? 1;
    const group = letters.slice(at, at + length);
    const spelledOut = group.map(matchLetter).join("");
    pattern += length > 1 ? `(?:${spelledOut}|[${findForms(group.join(""))}])` : spelledOut;
    at += length;
  }
  return pattern;
}

const WORDS = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}*?])+`, "gu");
const isUnspaced = (word: string | undefined): boolean => new RegExp(`^[${UNSPACED}]`).test(word ?? "");

/** The words of a term, without case or accents. Korean and Japanese are composed again, as they are stored. */
export const splitTerm = (text: string): string[] => unaccent(text).normalize("NFC").match(WORDS) ?? [];

const EDGE = `[${NOT_IN_WORDS}${UNSPACED}]`;

/** A pattern that finds any of these phrases, each given as its words. Group 1 is the phrase that was found. */
export function matchPhrases(phrases: readonly string[][]): string {
  const alternatives = phrases.map((words) =>
    words
      .map((word, at) => {
        const separators = isUnspaced(word) || isUnspaced(words[at - 1]) ? "*" : "+";
        return (at > 0 ? SEPARATOR + separators : "") + matchWord(word);
      })
      .join(""),
  );
  const needsNoEdge = (end: 0 | -1): boolean => phrases.every((words) => isUnspaced(words.at(end)));
  return `${needsNoEdge(0) ? "" : `(?:^|${EDGE})`}(${alternatives.join("|")})${needsNoEdge(-1) ? "" : `(?:$|${EDGE})`}`;
}

/**
 * A pattern for the longest piece of a phrase that any match in an ASCII text must contain, or nothing if it has none.
 * RE2 finds such a piece several times as fast as a whole pattern, by skipping to it. Use it without the flag `i`, which
 * gives `k` and `s` a third case outside ASCII and so stops the skipping.
 */
export function matchPlainPiece(words: readonly string[]): string | undefined {
  const longest = pickBest(words.join(" ").match(/[a-z\d]{2,}/g) ?? [], (piece) => piece.length);
  return longest?.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

/** Phrases with the same key can share one pattern. */
export const edgeKey = (words: readonly string[]): string => `${isUnspaced(words[0])} ${isUnspaced(words.at(-1))}`;
