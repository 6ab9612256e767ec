// Normalizes titles and classifies how two of them differ, for finding duplicate records.

import { distance } from "fastest-levenshtein";
import { fold } from "../common/text.js";
import { STOP_WORDS } from "../keywords/stop-words.js";

/** A title prepared for comparing. */
export type NormalizedTitle = {
  /** In lower case, without the notes that databases add. */
  text: string;
  words: string[];
  /** The words joined without spaces, because sources drop and add spaces and hyphens. */
  letters: string;
  /** Set if the title is that of a notice about another work: `erratum`, `retraction`, `reply` or `comment`. */
  notice?: string;
  /** Whether the title names a journal's regular section, such as `Editorial`, and so does not identify a work. */
  generic: boolean;
  /** Whether a database marks the title as translated from another language. */
  translated: boolean;
};

/**
 * How two titles differ:
 * - `same`: only in case, punctuation, spelling, or one typo after the first three letters of a word;
 * - `garbled`: in a few letters;
 * - `extended`: one is the other with more before or after it, such as a subtitle;
 * - `abridged`: one lacks some words from the middle of the other;
 * - `sibling`: in a number or a prefix, which marks another work (parts I and II, micro- and macro-);
 * - `reworded`: they have half of their words or more in common;
 * - `different`: none of the above.
 */
export type TitleSimilarity = "same" | "garbled" | "extended" | "abridged" | "sibling" | "reworded" | "different";

const LONGEST_TITLE = 600;

/** MEDLINE's note that a notice about this work appeared later. */
const LATER_NOTICE = /\[(?:erratum|retraction|comment|republished|reprint)\w* (?:appears )?in\b.*/i;
/** The citation of the corrected work, as Web of Science and Embase put it after an erratum's title. */
const CORRECTED_WORK = /\(vol\.? \w+, .*|\([^()]{3,120}\((?:19|20)\d\d\),? \d.*/i;
const ERRATUM_LEAD =
  /^\W*(?:errat(?:um|a)|corrigend(?:um|a)|(?:author |publisher )?correction)(?: to\b\W*| ?[:.] ?)(?=\S+ \S)/i;

/** Notes that databases add to a title. They are removed before comparing. */
const ADDITIONS = [
  /<original>.*|(?<=\]) to: .*/i,
  LATER_NOTICE,
  /\((?:retracted|withdrawn) (?:article|publication)\b.*/i,
  /^(?:retracted|withdrawn)(?: article)?:|^abstract [a-z]{0,3}[\d-]+:/i,
  /\bla: [a-z]{3}$|\((?:(?:structured|provisional|meeting) )?abstract\)\.?$/i,
];
/** A note at the end of a title: `[Review] [45 refs]`, `[French]`, or the original title. `[Part 2]` is not a note. */
const BRACKETED_NOTE = /(?<=[^\s[])[\s.]{0,3}\[(?!part\b|[ivx]+\])[^[\]]*\]\.?$/i;
const LANGUAGE_NOTE = /^\[|\[[a-z]{2,12}(?:ese|ish|ian|ch|an|ic|ek)\]|<original>|\bla: [a-z]{3}$/i;

const NOTICES = Object.entries({
  erratum:
    /^\W*(?:errat(?:um|a)|corrigend(?:um|a)|addendum|(?:author |publisher |published )?corrections?(?: to\b| ?[:.(]|$))|\(vol\.? \w+, (?:pg|artn|\w+, \d{4}\))|\([^()]{3,120}\(\d{4}\) \d+ \([\w-]+\)\)|[.:([-] ?(?:erratum|corrigendum|correction)\W*$/i,
  retraction:
    /^\W*(?:retraction(?: note| notice)?(?: to\b| ?[:.]|$)|notice of retraction|expression of concern)|\(retraction of /i,
  reply:
    /^\W*(?:(?:the )?authors?\W{0,2}s?\W? (?:reply|respon)|(?:in |a )?(?:reply|rejoinder)\b|response to (?:["'“‘]|letter|comment))|[.:([–-] ?(?:(?:the )?authors?\W{0,2}s?\W? |in )?(?:reply|response)\W*$|\breply\W*$/i,
  comment:
    /^\W*(?:re ?:|(?:editorial |invited )?comment(?:s|ary)?(?: on\b| to\b|:)|letter (?:by|regarding)\b)|[.:–-] ?(?:editorial |invited )?(?:comment|commentary|discussion)\W*$/i,
});

/** Matches a folded title that consists only of words from section names, such as `letter to the editor`. */
const GENERIC =
  /^(?:(?:a|an|the|from|to|of|in|for|and|this|s|guest|invited|special|general|editors?|authors?|presidents?|editorials?|introduction|preface|foreword|afterword|conclusions?|letters?|reply|replies|response|comments?|commentary|discussion|correspondence|errat(?:um|a)|corrections?|corrigendum|retraction|books?|reviews?|reviewers|received|news|views|notes?|brief|messages?|announcements?|obituary|memoriam|abstracts?|posters?|oral|presentations?|sessions?|proceedings|index|subject|table|contents|front|back|matter|cover|board|issue|information|highlights|summary|overview|case|report|references|bibliography|appendix|acknowledge?ments?|untitled|no|not|title|available|unknown|introduccion|presentacion|prologo|apresentacao|einleitung|vorwort)(?: |$))+$/;

/**
 * Prefixes that change a word's meaning. The last vowel is optional, because `foldTitle` turns `oe` and `ae` into `e`.
 */
const CONTRASTING_PREFIX =
  /^(?:m[ia]cro?|hyper|hypo?|inter|intra?|extra?|endo?|exo?|homo?|hetero?|mono?|poly|anti|supra|sub|pre|post|non|uni|un|bi|in|ex|fe|wo|a)/;

const BRITISH = /[ao]e(?=[a-z]{2})|our(?<=[a-z]{3}our)|s(?<=[a-z]{3}[iy]s)(?=[aei])/g;
const AMERICAN: Record<string, string> = { ae: "e", oe: "e", our: "or", s: "z" };

const SYMBOL_NAMES = new Map(
  Object.entries({
    α: "alpha",
    β: "beta",
    γ: "gamma",
    δ: "delta",
    ε: "epsilon",
    κ: "kappa",
    λ: "lambda",
    μ: "mu",
    ω: "omega",
    "&": " and ",
    "c++": "cplusplus",
    "c#": "csharp",
    "f#": "fsharp",
  }),
);
const NUMERALS = new Map(
  ["i ii iii iv v vi vii viii ix x", "one two three four five six seven eight nine ten"].flatMap((numerals) =>
    numerals.split(" ").map((numeral, at) => [numeral, String(at + 1)] as const),
  ),
);

function stripAdditions(text: string): string {
  let stripped = text.trim().slice(0, LONGEST_TITLE);
  if (!/[[(<:]/.test(stripped)) return stripped;
  for (const addition of ADDITIONS) stripped = stripped.replace(addition, "").trim();
  while (BRACKETED_NOTE.test(stripped)) stripped = stripped.replace(BRACKETED_NOTE, "");
  return stripped;
}

/**
 * The title as lower-case words in American spelling, without accents, punctuation or database notes. A title that has
 * no letters or digits is kept as it is.
 */
export function foldTitle(text: string): string {
  const spelled = stripAdditions(text.toLowerCase())
    .replace(/[α-ω&]|\b[cf](?:\+\+|#)/g, (symbol) => SYMBOL_NAMES.get(symbol) ?? symbol)

    // In titles from arXiv, OpenAlex writes a line break as a backslash and an `n`.
    .replaceAll("\\n ", " ");
  const american = fold(spelled).replace(BRITISH, (letters) => AMERICAN[letters]);
  return american || fold(text) || text.trim().toLowerCase();
}

/** As `foldTitle`, but for an erratum it gives the title of the work corrected, which each database wraps its own way. */
export const foldWorkTitle = (text: string): string =>
  foldTitle(text.slice(0, LONGEST_TITLE).replace(ERRATUM_LEAD, "").replace(CORRECTED_WORK, "") || text);

/** Prepares a title for `compareTitles`. */
export function normalizeTitle(text: string): NormalizedTitle {
  const head = text.slice(0, LONGEST_TITLE).replace(LATER_NOTICE, "");
  const folded = foldWorkTitle(text);
  const words = folded.split(" ");
  return {
    text: stripAdditions(text.toLowerCase()),
    words: words.map((word) => NUMERALS.get(word) ?? word),
    letters: words.join(""),
    notice: NOTICES.find(([, pattern]) => pattern.test(head))?.[0],
    generic: GENERIC.test(folded),
    translated: LANGUAGE_NOTE.test(head),
  };
}

/** The words of `words` that `others` lacks, counting repeats. */
function subtractWords(words: string[], others: string[]): string[] {
  const unused = [...others];
  return words.filter((word) => {
    const at = unused.indexOf(word);
    if (at >= 0) unused.splice(at, 1);
    return at < 0;
  });
}

const isArticle = (word: string): boolean => word === "the" || word === "a" || word === "an";
const extractDigits = (words: string[]): string => words.join("").replace(/\D/g, "");

/**
 * Whether two words differ by one typo (`anaerobic`, `anaerobc`). A difference in the first three letters or in a digit
 * makes them different words.
 */
const isTypo = (a: string, b: string): boolean =>
  Math.min(a.length, b.length) >= 5 && a.slice(0, 3) === b.slice(0, 3) && !/\d/.test(a + b) && distance(a, b) <= 1;

/**
 * The share of the shorter title's words that the other has too. Words are cut to six letters, and stop words left out.
 */
function measureWordOverlap(a: NormalizedTitle, b: NormalizedTitle): number {
  const [stemsA, stemsB] = [a, b].map(
    ({ words }) => new Set(words.filter((word) => !STOP_WORDS.has(word)).map((word) => word.slice(0, 6))),
  );
  return [...stemsA].filter((stem) => stemsB.has(stem)).length / Math.max(1, Math.min(stemsA.size, stemsB.size));
}

/**
 * Whether a word of `a` and a word of `b` differ only in a prefix: `micro-` and `macro-`, or `direct` and `indirect`.
 */
function areOpposites(a: string[], b: string[]): boolean {
  const stems = (word: string): string[] => [word, word.replace(CONTRASTING_PREFIX, "")];
  return a.some((word) =>
    b.some((other) => stems(word).some((stem) => stem.length > 2 && stems(other).includes(stem))),
  );
}

/** Classifies two titles that are a few letters apart. `onlyA` and `onlyB` are the words that the other title lacks. */
function compareNearTitles(
  a: NormalizedTitle,
  b: NormalizedTitle,
  onlyA: string[],
  onlyB: string[],
): TitleSimilarity | undefined {
  // A final `A` is a name (hepatitis A), not an article.
  const restA = onlyA.filter((word) => !isArticle(word) || word === a.words.at(-1));
  const restB = onlyB.filter((word) => !isArticle(word) || word === b.words.at(-1));
  if (onlyA.length + onlyB.length === 0) return a.words.join() === b.words.join() ? "same" : undefined;
  if (areOpposites(restA, restB)) return "sibling";
  if (restA.length === restB.length && restA.every((word, at) => isTypo(word, restB[at]))) return "same";
  const [textA, textB] = [restA.join(""), restB.join("")];
  return distance(textA, textB) <= Math.max(textA.length, textB.length) / 3 ? "garbled" : undefined;
}

export function compareTitles(a: NormalizedTitle, b: NormalizedTitle): TitleSimilarity {
  if (a.letters === b.letters) return "same";
  const [short, long] = a.letters.length <= b.letters.length ? [a, b] : [b, a];
  const [onlyShort, onlyLong] = [subtractWords(short.words, long.words), subtractWords(long.words, short.words)];
  const isAlike = measureWordOverlap(a, b) >= 0.5;
  const sameNumbers = extractDigits(onlyShort) === extractDigits(onlyLong);
  const bothNumbered = extractDigits(onlyShort) !== "" && extractDigits(onlyLong) !== "";
  // A lone 1 is the mark of a footnote rather than of a sequel.
  const isSequel =
    onlyLong.includes("part") || (onlyShort.length === 0 && onlyLong.length === 1 && onlyLong[0] !== "1");
  if (!sameNumbers && isAlike && (bothNumbered || isSequel)) return "sibling";

  const maxDistance = 4 + short.letters.length / 12;
  const isNear =
    sameNumbers &&
    long.letters.length - short.letters.length <= maxDistance &&
    distance(a.letters, b.letters) <= maxDistance;
  const near = isNear ? compareNearTitles(short, long, onlyShort, onlyLong) : undefined;
  if (near) return near;
  if (long.letters.startsWith(short.letters) || long.letters.endsWith(short.letters)) return "extended";
  if (onlyShort.every((word) => STOP_WORDS.has(word)) && isAlike) return "abridged";
  return isAlike ? "reworded" : "different";
}

/** A heading of a few words that a journal puts before a title: `Images in medicine. `, `How I did it… `. */
const HEADING = /^(?!.{0,40}\b(?:protocol|abstract|update|summary)\b)[^\d.:…]{3,40}(?:[.:…]+|\s[-–—])\s/i;

/** Whether one title is the other with a section's heading before it. */
export function differByHeading(a = "", b = ""): boolean {
  const [short, long] = foldTitle(a).length <= foldTitle(b).length ? [a, b] : [b, a];
  return foldTitle(long.replace(HEADING, "")) === foldTitle(short);
}
