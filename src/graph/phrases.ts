import { STOP_WORDS } from "../domain/stop-words.js";
import { fold } from "../domain/text.js";

/** Words of titles in any field. They end a phrase, as stop words do. */
const FILLERS = new Set(
  (
    "across against along analyses analysis application applications approach approaches associated based beyond " +
    "case comparative comparison following effect effects evaluation further here ii iii impact improve improved " +
    "improves including influence insights introduction investigation like method methods new novel one overview " +
    "paper part perspective perspectives potential preliminary recent related report research results review role " +
    "future challenges trends prospects advances status state-of-the-art vol work " +
    "study studies survey three toward towards two use used versus vs well you your"
  ).split(" "),
);

const LONGEST_PHRASE = 4;
const LONGEST_TITLE = 400;
/** A word, with its inner hyphens and apostrophes, or a mark that parts phrases. */
const TOKEN = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-‐‑'’/][\p{L}\p{N}\p{M}]+)*|\S/gu;

/** `key` is the same for `Stem-cell` and `stem cells`. */
export type Phrase = { key: string; text: string };

const singular = (word: string): string =>
  word.length > 3 ? word.replace(/ies$/, "y").replace(/([^sui])s$/, "$1") : word;

const keyOf = (text: string): string => fold(text).split(" ").map(singular).join(" ");

/** Lower case, but for acronyms and the like: `MRI`, `CoFeB`, `3D`. */
const quiet = (word: string): string =>
  word.replace(/[^-‐‑/]+/g, (piece) => (/^.+\p{Lu}/u.test(piece) ? piece : piece.toLowerCase()));

/** Capitals mean nothing in a text that has only capitals. */
const calm = (text: string): string => (text.includes(" ") && !/\p{Ll}/u.test(text) ? text.toLowerCase() : text);

/** Remembers each word, since titles repeat them. `null` stands for one that no phrase may hold. */
export function phraseReader(): (title: string) => Phrase[] {
  const known = new Map<string, Phrase | null>();
  function wordOf(token: string): Phrase | null {
    let word = known.get(token);
    if (word === undefined) {
      const folded = fold(token);
      const isAcronym = /^\p{Lu}{2,}$/u.test(token);
      const isEmpty = folded.length < 2 || !/\p{L}/u.test(folded) || FILLERS.has(folded);
      word = isEmpty || (STOP_WORDS.has(folded) && !isAcronym) ? null : { key: keyOf(token), text: quiet(token) };
      known.set(token, word);
    }
    return word;
  }
  return (title) => {
    const phrases: Phrase[] = [];
    let open: Phrase[] = [];
    for (const token of calm(title.slice(0, LONGEST_TITLE)).match(TOKEN) ?? []) {
      const word = wordOf(token);
      const longer = (phrase: Phrase): Phrase => ({
        key: `${phrase.key} ${word?.key}`,
        text: `${phrase.text} ${word?.text}`,
      });
      open = word ? [word, ...open.slice(0, LONGEST_PHRASE - 1).map(longer)] : [];
      phrases.push(...open);
    }
    return phrases;
  };
}

/** Without the sense that an index adds in brackets, as in `Set (abstract data type)`. */
export function keywordPhrase(keyword: string): Phrase {
  const bracket = keyword.indexOf(" (");
  const text = calm(bracket > 0 && keyword.endsWith(")") ? keyword.slice(0, bracket) : keyword);
  return { key: keyOf(text), text: text.split(" ").map(quiet).join(" ") };
}
