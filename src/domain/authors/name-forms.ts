// Compares two forms of a name, such as `Hellwig, O.` and `Olav Hellwig`.
import type { NameWords } from "./names.js";

const isInitialOf = (short: string, word: string): boolean => short.length === 1 && short === word[0];

/**
 * The given names of `name`, if its family name is that of `other`. Without a comma, the first part of a double family
 * name is taken for a given name: `Ana Solano Quirce`. It is left out here if `other` shows it to be a family name.
 */
function listGivenNames(name: NameWords, other: NameWords): string[] | undefined {
  const extra = other.family.length - name.family.length;
  if (extra <= 0) return name.given;
  const given = name.given.slice(0, Math.max(0, name.given.length - extra));
  const family = [...name.given.slice(given.length), ...name.family];
  return family.join() === other.family.join() ? given : undefined;
}

/**
 * Whether two names have one family name, and given names that agree as far as both go. A given name agrees only with
 * itself and its initial: Daniel is not Daniela, and Xiao is not Xiao-Ming.
 */
export function namesAgree(a: NameWords, b: NameWords): boolean {
  if (a === b) return true;
  // Most names differ in their first given name, which is the cheapest to compare.
  const first = a.given[0] ?? "";
  const other = b.given[0] ?? "";
  if (a.family.length === b.family.length && !first.startsWith(other) && !other.startsWith(first)) return false;
  if (a.family.length === b.family.length && a.family.some((word, at) => word !== b.family[at])) return false;
  const x = listGivenNames(a, b);
  const y = listGivenNames(b, a);
  if (!x || !y) return false;
  if (x.length !== y.length && x.join("") === y.join("")) return true;
  return x.length <= y.length ? givenNamesAgree(x, y, b.isCompound) : givenNamesAgree(y, x, a.isCompound);
}

/** `short` has no more names than `long`, of which `isCompound` speaks. */
function givenNamesAgree(short: string[], long: string[], isCompound: boolean): boolean {
  if (short.length === 0) return long.length === 0;
  if (isCompound && short.length === 1 && long.length > 1 && short[0].length > 1) return false;
  return short.every((word, at) => word === long[at] || isInitialOf(word, long[at]) || isInitialOf(long[at], word));
}

/** Whether `name` says nothing that `other` does not: `Wang, Y.` beside `Wang, Yao`, or beside itself. */
export const isShortFor = (name: NameWords, other: NameWords): boolean =>
  name.given.every((word, at) => word.length <= (other.given[at]?.length ?? 0)) && namesAgree(name, other);
