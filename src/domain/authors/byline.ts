// Compares the author lists of two records, as evidence for whether they describe the same work.
import { distance } from "fastest-levenshtein";
import { fold } from "../common/text.js";
import type { Author } from "../records/record.js";
import { familyName, givenNames } from "./names.js";

type Person = { family: string[]; given: string[] };
/** The first authors of a record, normalized for comparison. */
export type Byline = Person[];

const AUTHORS_COMPARED = 12;
const PLACEHOLDER_NAME = /^\W*(?:anon(?:ymous)?|unknown|et al|others|no authors?\b.*|n\W?a)\W*$/i;
const PARTICLES = new Set(["van", "von", "der", "den", "del", "dos", "de", "da", "di", "la", "le", "al", "el"]);

function readPerson(author: Author): Person {
  // Drop the `e` of `ae`, `oe` and `ue`, so that `Mueller` matches `Müller`.
  const words = fold(familyName(author))
    .replace(/(?<=[aou])e/g, "")
    .split(" ");
  const major = words.filter((word) => word.length > 1 && !PARTICLES.has(word));
  return { family: words.length === 1 ? words : [words.join(""), ...major], given: givenNames(author) };
}

/**
 * Normalizes an author list. Group authors count only if no person is named, because databases differ in whether and
 * where they list them.
 */
export function readByline(authors: Author[]): Byline {
  const named = authors.slice(0, AUTHORS_COMPARED).filter(({ name }) => !PLACEHOLDER_NAME.test(name));
  const people = named.filter(({ group }) => !group);
  return (people.length > 0 ? people : named).map(readPerson);
}

/** Words of five letters or more may differ by one edit. Four will do where a database dropped a final accented letter. */
function isSameWord(a: string, b: string): boolean {
  if (a === b) return true;
  const shortest = a.startsWith(b) || b.startsWith(a) ? 4 : 5;
  return Math.min(a.length, b.length) >= shortest && Math.abs(a.length - b.length) <= 1 && distance(a, b) <= 1;
}

const shareWord = (a: string[], b: string[]): boolean => a.some((word) => b.some((other) => isSameWord(word, other)));

/**
 * Whether two names could be the same person. This is looser than `nameKey`, because it is only used on records whose
 * titles already match.
 */
function isSamePerson(a: Person, b: Person): boolean {
  if (shareWord(a.family, b.family)) {
    const shareInitial = a.given.some((name) => b.given.some((other) => name[0] === other[0]));
    return shareInitial || a.given.length === 0 || b.given.length === 0;
  }
  return isMisread(a, b) || isMisread(b, a);
}

/**
 * Whether `a` is `b` with given and family names swapped, perhaps then cut to an initial (`Petra, O.` for `Orlu, Petra`),
 * or with a double family name split at another word (`Orlu, P.` for `Le, Orlu P.`).
 */
function isMisread(a: Person, b: Person): boolean {
  if (!shareWord(a.family, b.given) || a.family[0].length < 2) return false;
  const [first] = a.given;
  return (
    shareWord(b.family, a.given) ||
    first === b.family[0][0] ||
    (b.given.length > 1 && first?.[0] === b.given.at(-1)?.[0])
  );
}

/**
 * Rates how well two non-empty author lists agree. Shares are relative to the shorter list.
 * - `same`: the first author and at least 65% of the authors match, or the same people are in another order;
 * - `overlapping`: the first author or more than half of the authors match;
 * - `different`: neither.
 */
export function compareBylines(a: Byline, b: Byline): "same" | "overlapping" | "different" {
  const countFound = (people: Byline, among: Byline): number =>
    people.filter(
      (person, at) =>
        (at < among.length && isSamePerson(person, among[at])) || among.some((other) => isSamePerson(person, other)),
    ).length;
  const share = Math.min(countFound(a, b), countFound(b, a)) / Math.min(a.length, b.length);
  const sameFirstAuthor = isSamePerson(a[0], b[0]);
  if (sameFirstAuthor ? share >= 0.65 : share === 1 && a.length === b.length) return "same";
  return sameFirstAuthor || share > 0.5 ? "overlapping" : "different";
}
