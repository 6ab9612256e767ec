import { fold } from "../common/text.js";
import { STOP_WORDS } from "./stop-words.js";

/** Words of titles in any field. They end a phrase, as stop words do. */
const FILLERS = new Set(
  (
    "across advances against along analyses analysis application applications approach approaches associated based " +
    "beyond case challenges comparative comparison effect effects evaluation following further future here ii iii " +
    "impact improve improved improves including influence insights introduction investigation like method methods " +
    "new novel one overview paper part perspective perspectives potential preliminary prospects recent related " +
    "report research results review role status studies study survey three toward towards trends two use used " +
    "versus vol vs well you your"
  ).split(" "),
);

const LONGEST_PHRASE = 4;
const LONGEST_TITLE = 400;
/** A word, with its inner hyphens and apostrophes, or a mark that parts phrases. */
const TOKEN = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-‐‑'’/][\p{L}\p{N}\p{M}]+)*|\S/gu;

/** `key` is the same for `Stem-cell` and `stem cells`. */
export type Phrase = { key: string; text: string };

const PLURAL = /(?<=\S{2})(?:ies|(?<=[^sui ])s)(?= |$)/g;

const keyOf = (folded: string): string => folded.replace(PLURAL, (ending) => (ending === "s" ? "" : "y"));

/** Lower case, but for acronyms and the like: `MRI`, `CoFeB`, `2-D`. */
function quiet(text: string): string {
  const lower = text.toLowerCase();
  if (lower.slice(1) === text.slice(1)) return lower;
  const isPlain = (word: string): boolean => word.length > 1 && word.slice(1) === word.slice(1).toLowerCase();
  return text.replace(/[^-‐‑/ ]+/g, (word) => (isPlain(word) ? word.toLowerCase() : word));
}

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
      word = isEmpty || (STOP_WORDS.has(folded) && !isAcronym) ? null : { key: keyOf(folded), text: quiet(token) };
      known.set(token, word);
    }
    return word;
  }
  return (title) => {
    const phrases: Phrase[] = [];
    // The phrases that end at the previous word are the last ones, shortest first.
    let open = 0;
    for (const token of calm(title.slice(0, LONGEST_TITLE)).match(TOKEN) ?? []) {
      const word = wordOf(token);
      if (word) {
        const first = phrases.push(word) - 1 - open;
        open = Math.min(open + 1, LONGEST_PHRASE);
        for (let at = first; at < first + open - 1; at++) {
          phrases.push({ key: `${phrases[at].key} ${word.key}`, text: `${phrases[at].text} ${word.text}` });
        }
      } else open = 0;
    }
    return phrases;
  };
}

/** Without the sense that an index adds in brackets, as in `Set (abstract data type)`. */
export function keywordPhrase(keyword: string): Phrase {
  const bracket = keyword.indexOf(" (");
  const text = calm(bracket > 0 && keyword.endsWith(")") ? keyword.slice(0, bracket) : keyword);
  return { key: keyOf(fold(text)), text: quiet(text) };
}
