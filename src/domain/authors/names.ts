// Splits author names into family and given names, and builds the key that identifies an author.
import { cacheRecent } from "../common/collections.js";
import { fold } from "../common/text.js";
import type { Author } from "../records/record.js";

/** `given` is empty for a group author or a one-word name. `suffix` is `Jr.`, `III` and the like. */
export type NameParts = Readonly<{ family: string; given: string; suffix?: string }>;

const PARTICLES = new Set(
  "af al bin da dal das de del della den der des di do dos du el la las le los st te ten ter van vanden vander von zu zur".split(
    " ",
  ),
);
// `II` and `IV` are not treated as suffixes, because in `Orlov IV` they are initials.
const SUFFIX = /^(?:Jr|Sr|JR\.|Jnr|III|2nd|3rd|4th)\.?$/;
const DOTTED_INITIALS = /^(?:-?\p{Lu}(?:[hu]?\.|-|$)|-\p{Ll}\.)+$/u;
/** Matches `Petra Orlu`. This is the most common form, so it is tried first and skips the other rules. */
const GIVEN_THEN_FAMILY = /^([A-Z][a-z]+) ([A-Z][a-z]+)$/;
/** Matches `Orlu, Petra` and `Orlu, P.`, the next most common forms. */
const FAMILY_THEN_GIVEN = /^([A-Z][a-z]+), ([A-Z](?:[a-z]+|\.))$/;
const RUN_OF_INITIALS = /^\p{Lu}{1,3}\.?$|^\p{Lu}{1,2}-\p{Lu}$/u;

/**
 * Whether `word` is initials, such as `R.`, `R.L.`, `J.-P.` or `RL`. Four or five capital consonants count only if the
 * whole `name` is not in capitals.
 */
function isInitials(word: string, name: string): boolean {
  if (word.length > 12) return false;
  if (DOTTED_INITIALS.test(word) || RUN_OF_INITIALS.test(word)) return true;
  return /^[^\P{Lu}AEIOUY]{4,5}$/u.test(word) && name !== name.toUpperCase();
}

const splitWords = (text: string): string[] => text.match(/\S+/g) ?? [];

function splitWithoutComma(words: string[], name: string): NameParts {
  const parts = (family: string[], given: string[]): NameParts => ({
    family: family.join(" "),
    given: given.join(" "),
  });
  const lastName = words.findLastIndex((word, at) => at === 0 || !isInitials(word, name));
  if (lastName < words.length - 1 && !DOTTED_INITIALS.test(words[0])) {
    return parts(words.slice(0, lastName + 1), words.slice(lastName + 1));
  }
  let start = words.length - 1;
  while (start > 0 && isParticle(words[start - 1], start - 1)) start--;
  return parts(words.slice(start), words.slice(0, Math.max(start, 0)));
}

/** Whether a word is a particle such as `van`. A capitalised first word is a given name instead: `Bin Wang`. */
const isParticle = (word: string, at: number): boolean =>
  PARTICLES.has(at === 0 ? word : word.toLowerCase().replace(".", ""));

/** Splits names written as `Orlu, Petra`, `Orlu P.`, `ORLU P` or `Petra van Orlu`. The parts keep their spelling. */
export function splitName({ name, group }: Author): NameParts {
  if (group) return { family: name, given: "" };
  const plain = GIVEN_THEN_FAMILY.exec(name);
  if (plain && !SUFFIX.test(plain[2])) return { family: plain[2], given: plain[1] };
  const inverted = FAMILY_THEN_GIVEN.exec(name);
  return inverted && !SUFFIX.test(inverted[2]) ? { family: inverted[1], given: inverted[2] } : splitAnyName(name);
}

/** An import splits each name several times: to link its addresses, to find duplicates and to store it. */
const splitAnyName = cacheRecent((name): NameParts => {
  let suffix: string | undefined;
  const pieces = name
    .split(",")
    .map((piece, at) => {
      const words = splitWords(piece);
      if (words.length > (at === 0 ? 1 : 0) && SUFFIX.test(words[words.length - 1])) suffix = words.pop();
      return words;
    })
    .filter((words) => words.length > 0);
  const head = pieces[0] ?? [];
  const rest = pieces.slice(1);
  const parts =
    rest.length > 0 ? { family: head.join(" "), given: rest.flat().join(" ") } : splitWithoutComma(head, name);
  return suffix ? { ...parts, suffix } : parts;
});

export const familyName = (author: Author): string => splitName(author).family;

const foldName = (text: string): string => fold(text.replace(/['’ʼ`´]/g, ""));

function foldGiven(given: string, name: string): string[] {
  if (/^[A-Z](?:[a-z]+|\.)$/.test(given)) return [given.replace(".", "").toLowerCase()];
  const spelled = splitWords(given).map((word) =>
    !DOTTED_INITIALS.test(word) && isInitials(word, name) ? [...word].join(" ") : word,
  );
  return splitWords(foldName(spelled.join(" ")));
}

/** The normalized given names, with each initial as a separate word: `RL` and `R.L.` both give `r`, `l`. */
export const givenNames = (author: Author): string[] => foldGiven(splitName(author).given, author.name);

/**
 * The key that identifies an author who has no id: the full name without case, accents or punctuation. Given names come
 * first, so that the key does not depend on where a double family name was split. Initials are joined, because `ANA` in
 * `ORLU, ANA` may be three initials or a name.
 */
export function nameKey(author: Author): string {
  const { family, given, suffix } = splitName(author);
  const names = foldGiven(given, author.name);
  const spaced = names.map((name, at) => (name.length === 1 && names[at + 1]?.length === 1 ? name : `${name} `));
  return (spaced.join("") + foldName(suffix ? `${family} ${suffix}` : family)).trim() || author.name;
}

/**
 * The first initial and the last word of the family name, as in `o hellwig`. All the forms of one person's name have
 * the same short name. `key` is the author's `nameKey`. The `e` of `Mueller` is dropped, so that it meets `Müller`.
 */
export function shortName(author: Author, key = nameKey(author)): string {
  if (author.group) return key;
  return `${key[0]} ${foldUmlauts(key.slice(key.lastIndexOf(" ") + 1))}`;
}

const foldUmlauts = (word: string): string => word.replace(/(?<=[aou])e(?=[a-z])/g, "");

/** A name as folded words. `isCompound` is true if the first two given names are one name, as in `Xiao-Ming`. */
export type NameWords = { family: string[]; given: string[]; isCompound: boolean };

export function toNameWords(author: Author): NameWords {
  const { family, given, suffix } = splitName(author);
  return {
    family: splitWords(foldUmlauts(foldName(suffix ? `${family} ${suffix}` : family))),
    given: foldGiven(given, author.name).map(foldUmlauts),
    isCompound: /^\p{L}{2,}[-‐]\p{L}{2}/u.test(given),
  };
}
