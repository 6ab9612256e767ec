/** Decides which spellings of a cited first author, or of a cited source, are one. */

import { givenNames, splitName } from "../authors/names.js";
import { GROUP_WORD, PLACEHOLDER_NAME } from "../authors/non-persons.js";
import { distinct, groupBy } from "../common/collections.js";
import { compareText, fold } from "../common/text.js";
import { abbreviates, extractMainWords } from "./similarity.js";

/** A spelling and how many works have it. `isFromRecord` is false if it was only parsed from the text of references. */
export type CitedName = { name: string; works: number; isFromRecord: boolean };

/** An author or source. */
export type Named = { id: string; name: string };

const commonestFirst = (a: CitedName, b: CitedName): number => b.works - a.works || compareText(a.name, b.name);

/**
 * The author that each spelling stands for: a family name and first initial, which is all that Web of Science's
 * references agree on. A corporate author stays whole, and `[Anonymous]` is nobody.
 */
export function identifyCitedAuthors(spellings: readonly CitedName[]): (Named | undefined)[] {
  const authors = new Map<string, Named>();
  const bySpelling = new Map<CitedName, Named>();
  for (const spelling of spellings.toSorted(commonestFirst)) {
    const { name, isFromRecord } = spelling;
    if (PLACEHOLDER_NAME.test(name)) continue;
    // A person parsed from a reference always has a comma before any initials.
    const group = GROUP_WORD.test(name) || (!isFromRecord && !name.includes(","));
    const { family } = splitName({ name, group: group || undefined });
    const [initial = ""] = group ? "" : (givenNames({ name })[0] ?? "");
    const id = `${fold(family).replaceAll(" ", "")} ${initial}`.trim();
    if (id === "") continue;
    const author = authors.get(id) ?? { id, name: initial ? `${family}, ${initial.toUpperCase()}` : family };
    authors.set(id, author);
    bySpelling.set(spelling, author);
  }
  return spellings.map((spelling) => bySpelling.get(spelling));
}

/** `C` after one of these words is Web of Science's abbreviation of `Conference`, and no section of a journal. */
const BEFORE_CONFERENCE = /^(?:int|ann|annu|natl|eur|ieee|acm|world|joint|p)$/;
const SMALL_WORD = / (?:of|the|and|on|for|in) /;

/** A source's main words, up to the letter of its section: `J PHYS D APPL PHYS` is `J PHYS D`. */
function listSourceWords(name: string): string[] {
  const words = extractMainWords(fold(name).replace(/ (?:part|section|series|ser|sect)(?= [a-g]\b)/, ""));
  const section = words.findIndex(
    (word, at) => at > 0 && /^[a-g]$/.test(word) && !BEFORE_CONFERENCE.test(words[at - 1]),
  );
  return section < 0 ? words : words.slice(0, section + 1);
}

/** The spellings that have the same main words. `isWhole` means that one of them has words which abbreviations drop. */
type Source = Named & { words: string[]; isWhole: boolean; isFromRecord: boolean };

/**
 * `PHYS REV` abbreviates `PHYSIOL REV` letter by letter, yet is another journal. So a name joins only a title that is
 * known to be written out, or an abbreviation from which it differs in single letters: `IEEE T MAGN`, `IEEE Trans Magn`.
 */
function isAbbreviation(short: Source, long: Source): boolean {
  if (short === long || short.isWhole || short.words.length < 2) return false;
  const isWrittenOut = long.isWhole || long.isFromRecord;
  return short.words.every(
    (word, at) => word === long.words[at] || ((isWrittenOut || word.length === 1) && abbreviates(word, long.words[at])),
  );
}

/** The source that each spelling stands for. An abbreviation joins the full title if only one fits it. */
export function identifyCitedSources(spellings: readonly CitedName[]): (Named | undefined)[] {
  const ids = spellings.map(({ name }) => listSourceWords(name).join(" "));
  const sources = [...groupBy(spellings.keys(), (at) => ids[at])].map(([id, places]): Source => {
    const same = places.map((at) => spellings[at]).sort(commonestFirst);
    return {
      id,
      name: same[0].name,
      words: id.split(" "),
      isWhole: same.some(({ name }) => SMALL_WORD.test(fold(name))),
      isFromRecord: same.some(({ isFromRecord }) => isFromRecord),
    };
  });
  const fullest = new Map<string, Source>();
  for (const sameInitials of groupBy(sources, ({ words }) => words.map((word) => word[0]).join("")).values()) {
    for (const source of sameInitials.sort((a, b) => b.id.length - a.id.length)) {
      const longer = sameInitials.filter((other) => isAbbreviation(source, other));
      const titles = distinct(longer.map((other) => fullest.get(other.id) ?? other));
      fullest.set(source.id, titles.length === 1 ? titles[0] : source);
    }
  }
  return ids.map((id) => (id === "" ? undefined : fullest.get(id)));
}
