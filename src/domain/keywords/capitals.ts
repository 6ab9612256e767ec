import { sortByFrequency } from "../common/collections.js";
import { rowAt, rowCount } from "../common/sparse-rows.js";
import { isCapitals } from "../common/text.js";
import type { Texts } from "./vocabulary.js";

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const MAX_SAMPLES = 15;
const LONGEST_ABBREVIATION = { alone: 4, inPhrase: 3 };

/**
 * Finds the keywords that a database, not the author, put in capitals. These are the all-capital keywords of any paper
 * that has at least two of them, making up more than half of its keywords.
 */
function findUpperCased({ keywords, keywordNames }: Texts): Set<number> {
  const inCapitals = keywordNames.map(isCapitals);
  const found = new Set<number>();
  for (let paper = 0; paper < rowCount(keywords); paper++) {
    let upperCount = 0;
    for (let at = keywords.start[paper]; at < keywords.start[paper + 1]; at++)
      upperCount += +inCapitals[keywords.items[at]];
    if (upperCount < 2 || 2 * upperCount <= keywords.start[paper + 1] - keywords.start[paper]) continue;
    for (const keyword of rowAt(keywords, paper)) if (inCapitals[keyword]) found.add(keyword);
  }
  return found;
}

/** Samples how each of `words` is spelled in the texts that are not all capitals. An initial capital is ignored. */
function collectSpellings(words: readonly string[], texts: readonly (string | null)[]): Map<string, string[]> {
  const spellings = new Map(words.map((word): [string, string[]] => [word.toLowerCase(), []]));
  for (const text of spellings.size > 0 ? texts : []) {
    if (!text || isCapitals(text)) continue;
    for (const word of text.match(WORD) ?? []) {
      const lower = word.toLowerCase();
      const samples = spellings.get(lower);
      if (samples && samples.length < MAX_SAMPLES) samples.push(/.\p{Lu}|\d/u.test(word) ? word : lower);
    }
  }
  return spellings;
}

const looksAbbreviated = (word: string, name: string): boolean =>
  word.length <= LONGEST_ABBREVIATION[word === name ? "alone" : "inPhrase"] || /\d|^[^AEIOUY]+$/.test(word);

/**
 * Restores the normal case of keywords that are all capitals, as Web of Science writes them. Each word takes its most
 * common spelling in titles and other keywords, so `CRISPR` stays and `FEPT` becomes `FePt`.
 */
export function restoreKeywordCase(texts: Texts): string[] {
  const { titles, keywordNames } = texts;
  const upperCased = findUpperCased(texts);
  const words = [...upperCased].flatMap((keyword) => keywordNames[keyword].match(WORD) ?? []);
  const spellings = collectSpellings(words, [...titles, ...keywordNames]);
  function respell(word: string, name: string): string {
    const lower = word.toLowerCase();
    const [known] = word.length > 1 ? sortByFrequency(spellings.get(lower) ?? []) : [];
    return known ?? (looksAbbreviated(word, name) ? word : lower);
  }
  return keywordNames.map((name, keyword) =>
    upperCased.has(keyword) ? name.replace(WORD, (word) => respell(word, name)) : name,
  );
}
