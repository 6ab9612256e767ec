import { distance } from "fastest-levenshtein";
import { fold } from "../common/text.js";
import type { Author } from "../records/record.js";
import { familyName, givenNames } from "./names.js";

type Person = { family: string[]; given: string[] };
/** The first authors of a record, made ready for comparing. */
export type Byline = Person[];

const AUTHORS_COMPARED = 12;
const NOBODY = /^\W*(?:anon(?:ymous)?|unknown|et al|others|no authors?\b.*|n\W?a)\W*$/i;
const MINOR_WORDS = new Set(["van", "von", "der", "den", "del", "dos", "de", "da", "di", "la", "le", "al", "el"]);

function readPerson(author: Author): Person {
  const words = fold(familyName(author))
    .replace(/(?<=[aou])e/g, "")
    .split(" ");
  const major = words.filter((word) => word.length > 1 && !MINOR_WORDS.has(word));
  return { family: words.length === 1 ? words : [words.join(""), ...major], given: givenNames(author) };
}

/** Bodies count only where no person is named, since databases differ in whether and where they list them. */
export function readByline(authors: Author[]): Byline {
  const named = authors.slice(0, AUTHORS_COMPARED).filter(({ name }) => !NOBODY.test(name));
  const people = named.filter(({ group }) => !group);
  return (people.length > 0 ? people : named).map(readPerson);
}

const sameWord = (a: string, b: string): boolean =>
  a === b || (Math.min(a.length, b.length) >= 5 && Math.abs(a.length - b.length) <= 1 && distance(a, b) <= 1);

const shareWord = (a: string[], b: string[]): boolean => a.some((word) => b.some((other) => sameWord(word, other)));

/** Looser than `nameKey`: this only asks whether two records of one title could name the same person. */
function samePerson(a: Person, b: Person): boolean {
  if (shareWord(a.family, b.family)) {
    const shareInitial = a.given.some((name) => b.given.some((other) => name[0] === other[0]));
    return shareInitial || a.given.length === 0 || b.given.length === 0;
  }
  // Family and given names swapped, or a double family name cut in another place.
  return shareWord(a.family, b.given) && shareWord(b.family, a.given);
}

/**
 * - `same`: the same people lead, as far as the shorter list goes;
 * - `overlapping`: the first author or most of the people in common;
 * - `different`.
 */
export function compareBylines(a: Byline, b: Byline): "same" | "overlapping" | "different" {
  const found = (people: Byline, among: Byline): number =>
    people.filter(
      (person, at) =>
        (at < among.length && samePerson(person, among[at])) || among.some((other) => samePerson(person, other)),
    ).length;
  const share = Math.min(found(a, b), found(b, a)) / Math.min(a.length, b.length);
  const sameLead = samePerson(a[0], b[0]);
  if (sameLead && share >= 0.65) return "same";
  return sameLead || share > 0.5 ? "overlapping" : "different";
}
