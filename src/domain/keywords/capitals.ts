import { commonest } from "../common/collections.js";
import { rowAt, rowCount } from "../common/sparse-rows.js";
import { isCapitals } from "../common/text.js";
import type { Texts } from "./vocabulary.js";

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const SPELLING_VOTES = 15;
const LONGEST_ABBREVIATION = { alone: 4, inPhrase: 3 };

/** The keywords whose capitals are a database's habit: some paper lists them among others that are mostly the same. */
function shouted({ keywords, keywordNames }: Texts): Set<number> {
  const inCapitals = keywordNames.map(isCapitals);
  const found = new Set<number>();
  for (let paper = 0; paper < rowCount(keywords); paper++) {
    let loud = 0;
    for (let at = keywords.start[paper]; at < keywords.start[paper + 1]; at++) loud += +inCapitals[keywords.items[at]];
    if (loud < 2 || 2 * loud <= keywords.start[paper + 1] - keywords.start[paper]) continue;
    for (const keyword of rowAt(keywords, paper)) if (inCapitals[keyword]) found.add(keyword);
  }
  return found;
}

/** How the texts that are not in capitals spell each of `words`, a first capital aside. */
function spellingsOf(words: readonly string[], texts: readonly (string | null)[]): Map<string, string[]> {
  const votes = new Map(words.map((word): [string, string[]] => [word.toLowerCase(), []]));
  for (const text of votes.size > 0 ? texts : []) {
    if (!text || isCapitals(text)) continue;
    for (const word of text.match(WORD) ?? []) {
      const lower = word.toLowerCase();
      const cast = votes.get(lower);
      if (cast && cast.length < SPELLING_VOTES) cast.push(/.\p{Lu}|\d/u.test(word) ? word : lower);
    }
  }
  return votes;
}

const looksAbbreviated = (word: string, name: string): boolean =>
  word.length <= LONGEST_ABBREVIATION[word === name ? "alone" : "inPhrase"] || /\d|^[^AEIOUY]+$/.test(word);

/**
 * The names of the keywords, without the capitals in which Web of Science writes its own. Each word takes the spelling
 * that titles and other keywords give it, so `CRISPR` stays and `FEPT` becomes `FePt`.
 */
export function withoutCapitals(texts: Texts): string[] {
  const { titles, keywordNames } = texts;
  const chosen = shouted(texts);
  const words = [...chosen].flatMap((keyword) => keywordNames[keyword].match(WORD) ?? []);
  const spellings = spellingsOf(words, [...titles, ...keywordNames]);
  function respelled(word: string, name: string): string {
    const lower = word.toLowerCase();
    const [known] = word.length > 1 ? commonest(spellings.get(lower) ?? []) : [];
    return known ?? (looksAbbreviated(word, name) ? word : lower);
  }
  return keywordNames.map((name, keyword) =>
    chosen.has(keyword) ? name.replace(WORD, (word) => respelled(word, name)) : name,
  );
}
