import { distance } from "fastest-levenshtein";
import { fold } from "../common/text.js";
import { STOP_WORDS } from "../keywords/stop-words.js";

/** A title made ready for comparing. */
export type Title = {
  words: string[];
  /** The words run together, since sources lose and add spaces and hyphens. */
  letters: string;
  /** What kind of notice about another work this is, if it is one. */
  notice?: string;
  /** The title of a journal's regular section, which says nothing of the work. */
  generic: boolean;
  /** A database's rendering of a title in another language. */
  translated: boolean;
};

/**
 * - `same`: but for case, punctuation, spelling or one slip late in a word;
 * - `garbled`: a few letters differ;
 * - `extended`: one is the other with more before or after it, such as a subtitle;
 * - `abridged`: one lacks some words from the middle of the other;
 * - `sibling`: alike but for a number or a prefix (parts I and II, micro- and macro-);
 * - `reworded`: half of the words or more in common.
 */
export type TitleSimilarity = "same" | "garbled" | "extended" | "abridged" | "sibling" | "reworded" | "different";

const LONGEST_TITLE = 600;

/** What databases add to a title. */
const ADDITIONS = [
  /<original>.*/i,
  /\[(?:erratum|retraction|comment|republished|reprint)\w* (?:appears )?in\b.*/i,
  /\((?:retracted|withdrawn) (?:article|publication)\b.*/i,
  /^(?:retracted|withdrawn)(?: article)?:|^abstract [a-z]{0,3}[\d-]+:/i,
  /\bla: [a-z]{3}$|\((?:(?:structured|provisional|meeting) )?abstract\)\.?$/i,
];
/** `[Review] [45 refs]`, `[French]`, or the title in its own language. `[Part 2]` belongs to the title. */
const BRACKETED_NOTE = /(?<=[^\s[])[\s.]{0,3}\[(?!part\b|[ivx]+\])[^[\]]*\]\.?$/i;
const LANGUAGE_NOTE = /^\[|\[[a-z]{2,12}(?:ese|ish|ian|ch|an|ic|ek)\]|<original>|\bla: [a-z]{3}$/i;

const NOTICES = Object.entries({
  erratum:
    /^\W*(?:errat(?:um|a)|corrigend(?:um|a)|addendum|(?:author |publisher |published )?corrections?(?: to\b| ?[:.(]|$))|\(vol\.? \w+, (?:pg|artn|\w+, \d{4}\))|[.:([-] ?(?:erratum|corrigendum|correction)\W*$/i,
  retraction:
    /^\W*(?:retraction(?: note| notice)?(?: to\b| ?[:.]|$)|notice of retraction|expression of concern)|\(retraction of /i,
  reply:
    /^\W*(?:(?:the )?authors?\W{0,2}s?\W? (?:reply|respon)|(?:in |a )?(?:reply|rejoinder)\b|response to (?:["'“‘]|letter|comment))|[.:([–-] ?(?:(?:the )?authors?\W{0,2}s?\W? |in )?(?:reply|response)\W*$|\breply\W*$/i,
  comment:
    /^\W*(?:re ?:|(?:editorial |invited )?comment(?:s|ary)?(?: on\b| to\b|:)|letter (?:by|regarding)\b)|[.:–-] ?(?:editorial |invited )?(?:comment|commentary|discussion)\W*$/i,
});

const GENERIC =
  /^(?:(?:a|an|the|from|to|of|in|for|and|this|s|guest|invited|special|general|editors?|authors?|presidents?|editorials?|introduction|preface|foreword|afterword|conclusions?|letters?|reply|replies|response|comments?|commentary|discussion|correspondence|errat(?:um|a)|corrections?|corrigendum|retraction|books?|reviews?|reviewers|received|news|views|notes?|brief|messages?|announcements?|obituary|memoriam|abstracts?|posters?|oral|presentations?|sessions?|proceedings|index|subject|table|contents|front|back|matter|cover|board|issue|information|highlights|summary|overview|case|report|references|bibliography|appendix|acknowledge?ments?|untitled|no|not|title|available|unknown|introduccion|presentacion|prologo|apresentacao|einleitung|vorwort)(?: |$))+$/;

/** A last vowel may be gone, since `oe` and `ae` are read as `e`. */
const CONTRASTING_PREFIX =
  /^(?:m[ia]cro?|hyper|hypo?|inter|intra?|extra?|endo?|exo?|homo?|hetero?|mono?|poly|anti|supra|sub|pre|post|non|uni|un|bi|in|ex|fe|wo|a)/;

const BRITISH = /[ao]e(?=[a-z]{2})|our(?<=[a-z]{3}our)|s(?<=[a-z]{3}[iy]s)(?=[aei])/g;
const AMERICAN: Record<string, string> = { ae: "e", oe: "e", our: "or", s: "z" };

const SIGNS = new Map(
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

function withoutAdditions(text: string): string {
  let bare = text.trim().slice(0, LONGEST_TITLE);
  if (!/[[(<:]/.test(bare)) return bare;
  for (const addition of ADDITIONS) bare = bare.replace(addition, "").trim();
  while (BRACKETED_NOTE.test(bare)) bare = bare.replace(BRACKETED_NOTE, "");
  return bare;
}

/** A title's own words, folded. One with no letters at all stands as it is. */
export function titleWords(text: string): string {
  const spelled = withoutAdditions(text.toLowerCase())
    .replace(/[α-ω&]|\b[cf](?:\+\+|#)/g, (sign) => SIGNS.get(sign) ?? sign)

    // OpenAlex has these two characters for the line breaks in titles from arXiv.
    .replaceAll("\\n ", " ");
  const american = fold(spelled).replace(BRITISH, (letters) => AMERICAN[letters]);
  return american || fold(text) || text.trim().toLowerCase();
}

export function readTitle(text: string): Title {
  const head = text.slice(0, LONGEST_TITLE);
  const folded = titleWords(text);
  const words = folded.split(" ");
  return {
    words: words.map((word) => NUMERALS.get(word) ?? word),
    letters: words.join(""),
    notice: NOTICES.find(([, pattern]) => pattern.test(head))?.[0],
    generic: GENERIC.test(folded),
    translated: LANGUAGE_NOTE.test(head),
  };
}

/** The words of `words` that `others` lacks, counting repeats. */
function leftOver(words: string[], others: string[]): string[] {
  const unused = [...others];
  return words.filter((word) => {
    const at = unused.indexOf(word);
    if (at >= 0) unused.splice(at, 1);
    return at < 0;
  });
}

const isArticle = (word: string): boolean => word === "the" || word === "a" || word === "an";
const digitsOf = (words: string[]): string => words.join("").replace(/\D/g, "");

/** `anaerobic` for `anaerobc`. Words that differ early, or in a digit, are other words. */
const isSlip = (a: string, b: string): boolean =>
  Math.min(a.length, b.length) >= 5 && a.slice(0, 3) === b.slice(0, 3) && !/\d/.test(a + b) && distance(a, b) <= 1;

function sharedWords(a: Title, b: Title): number {
  const [stemsA, stemsB] = [a, b].map(
    ({ words }) => new Set(words.filter((word) => !STOP_WORDS.has(word)).map((word) => word.slice(0, 6))),
  );
  return [...stemsA].filter((stem) => stemsB.has(stem)).length / Math.max(1, Math.min(stemsA.size, stemsB.size));
}

/** `micro-` against `macro-`, or `direct` against `indirect`. */
function areOpposites(a: string[], b: string[]): boolean {
  const stems = (word: string): string[] => [word, word.replace(CONTRASTING_PREFIX, "")];
  return a.some((word) =>
    b.some((other) => stems(word).some((stem) => stem.length > 2 && stems(other).includes(stem))),
  );
}

/** For titles a few letters apart, from the words that each has and the other lacks. */
function compareNear(a: Title, b: Title, onlyA: string[], onlyB: string[]): TitleSimilarity | undefined {
  // A final `A` is a name (hepatitis A), not an article.
  const restA = onlyA.filter((word) => !isArticle(word) || word === a.words.at(-1));
  const restB = onlyB.filter((word) => !isArticle(word) || word === b.words.at(-1));
  if (onlyA.length + onlyB.length === 0) return a.words.join() === b.words.join() ? "same" : undefined;
  if (areOpposites(restA, restB)) return "sibling";
  if (restA.length === restB.length && restA.every((word, at) => isSlip(word, restB[at]))) return "same";
  const [textA, textB] = [restA.join(""), restB.join("")];
  return distance(textA, textB) <= Math.max(textA.length, textB.length) / 3 ? "garbled" : undefined;
}

export function compareTitles(a: Title, b: Title): TitleSimilarity {
  if (a.letters === b.letters) return "same";
  const [short, long] = a.letters.length <= b.letters.length ? [a, b] : [b, a];
  const [onlyShort, onlyLong] = [leftOver(short.words, long.words), leftOver(long.words, short.words)];
  const isAlike = sharedWords(a, b) >= 0.5;
  const sameNumbers = digitsOf(onlyShort) === digitsOf(onlyLong);
  const bothNumbered = digitsOf(onlyShort) !== "" && digitsOf(onlyLong) !== "";
  const isSequel = onlyLong.includes("part") || (onlyShort.length === 0 && onlyLong.length === 1);
  if (!sameNumbers && isAlike && (bothNumbered || isSequel)) return "sibling";

  const slack = 4 + short.letters.length / 12;
  const isNear =
    sameNumbers && long.letters.length - short.letters.length <= slack && distance(a.letters, b.letters) <= slack;
  const near = isNear ? compareNear(short, long, onlyShort, onlyLong) : undefined;
  if (near) return near;
  if (long.letters.startsWith(short.letters) || long.letters.endsWith(short.letters)) return "extended";
  if (onlyShort.every((word) => STOP_WORDS.has(word)) && isAlike) return "abridged";
  return isAlike ? "reworded" : "different";
}
