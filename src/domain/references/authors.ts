// Parses the author names at the start of a reference.

import { COAUTHORS_KEPT, type ReferenceFields } from "./reference.js";

type Name = Pick<ReferenceFields, "author" | "initials">;

const NO_AUTHOR = /^(?:\[?anon(?:ymous)?\.?\]?|undefined|\[?no (?:authors?|title)\b.*)$/i;
const ET_AL = /^et\.? al\.?$/i;
const SUFFIX = /^(?:Jr|Sr|II|III|2nd|3rd)\.?$/;
const INITIALS = /^(?:\p{Lu}(?:(?:[hu]|(?<=Y)a)?\.|(?!\p{Ll}))[ -]{0,2}|\p{Ll}\.[ -]?){1,5}$/u;
const FAMILY_NAME = /^\p{L}[\p{L}\p{M}'’`´-]*(?: [\p{L}\p{M}'’`´-]+){0,3}$/u;
const PLAIN_NAME = /^([A-Za-z-]{2,}) ((?:[A-Z]\.?){1,3})$/;
const PARTICLES = /^(?:(?:van|von|de[lnr]?|d[aiou]s?|l[ae]|ten|ter|al|el) )*/i;
const LONGEST_NAME = 60;

const isNoAuthor = (text: string): boolean => NO_AUTHOR.test(text);
const isInitials = (text: string): boolean => text.length <= 16 && INITIALS.test(text);

const keepCapitals = (text: string): string => text.replace(/\P{Lu}/gu, "");

/** Parses `Orlu P.A.`, `van Orlu P A` or `ORLU PA`. References put the family name first. */
function parseFamilyAndInitials(text: string): Name | undefined {
  if (text.length > LONGEST_NAME) return undefined;
  const plain = PLAIN_NAME.exec(text);
  if (plain) return { author: plain[1], initials: plain[2].replaceAll(".", "") };
  for (let space = text.indexOf(" "); space > 0; space = text.indexOf(" ", space + 1)) {
    const rest = text.slice(space + 1);
    const author = text.slice(0, space);
    // In `VAN DER ORLU P` every word looks like initials, so only the last word in capitals is taken for them.
    if (/^[A-Z]{2,} /.test(rest) || !isInitials(rest)) continue;
    return FAMILY_NAME.test(author) ? { author, initials: keepCapitals(rest) } : undefined;
  }
  return undefined;
}

/** Parses text that is known to be one name. It also accepts `Orlu Petra`, `ORLU.PA`, `OrluPA` and `*FEN BOARD`. */
export function readName(text: string): Name {
  if (text === "" || isNoAuthor(text)) return {};
  if (text.startsWith("*")) return { author: text.slice(1) };
  const name =
    parseFamilyAndInitials(text) ??
    parseFamilyAndInitials(text.replace(/^([A-Z]{3,})\.(?=[A-Z]{1,3}$)|^(\S+[a-z])(?=[A-Z]{1,3}$)/, "$1$2 "));
  if (name) return name;
  const [particles] = PARTICLES.exec(text) ?? [""];
  const [family, ...given] = text.slice(particles.length).split(" ");
  const isPerson = given.length > 0 && given.length <= 2 && given.every((word) => /^\p{Lu}\P{Lu}*$/u.test(word));
  return isPerson ? { author: particles + family, initials: keepCapitals(given.join("")) } : { author: text };
}

const GIVEN_NAMES = /^\p{Lu}\p{Ll}+(?:[ -]\p{Lu}(?:\p{Ll}+|\.)?){0,2}(?:\p{Lu}\.)*$/u;

/**
 * Parses a name that fills one comma-separated part: `Orlu P.`. Without a dot the part could be `Physica B` or
 * `Hepatitis B`, so the parts around it decide.
 */
function parseOnePartName(parts: readonly string[], at: number): Name | undefined {
  const name = parseFamilyAndInitials(parts[at]);
  if (!name || at === 0 || parts[at].includes(".")) return name;
  const next = parts[at + 1] ?? "";
  return /^(?:\d|pp?\. )/.test(next) || (parts[0].endsWith(".") && !parseFamilyAndInitials(next)) ? undefined : name;
}

/** Parses a name that fills two parts: `Orlu, P.`. A title and journal such as `Cold fens, BMJ, 372` are not a name. */
function parseTwoPartName(parts: readonly string[], at: number): Name | undefined {
  const [family, initials, next = ""] = [parts[at], parts[at + 1], parts[at + 2]];
  if (initials === undefined || !isInitials(initials) || !FAMILY_NAME.test(family)) return undefined;
  return initials.includes(".") || !/^\d/.test(next) ? { author: family, initials: keepCapitals(initials) } : undefined;
}

/** Parses `Orlu, Petra A.`. This looks like a short title and a journal, so it is a name only if more text follows. */
function parseFullName([family, given, next]: readonly string[]): Name | undefined {
  if (next === undefined || /^(?:pp?\. )?\d+(?:-\d+)?$/.test(next)) return undefined;
  const isName = FAMILY_NAME.test(family) && family.replace(PARTICLES, "").split(" ").length <= 2;
  return isName && GIVEN_NAMES.test(given) ? { author: family, initials: keepCapitals(given) } : undefined;
}

/** Splits a reference's comma-separated parts into the authors at the front and the remaining parts. */
export function takeAuthors(parts: readonly string[]): { authors: ReferenceFields; rest: string[] } {
  const names: Name[] = [];
  let at = 0;
  while (at < parts.length) {
    const short = parseOnePartName(parts, at);
    const name = short ?? parseTwoPartName(parts, at);
    if (name) {
      names.push(name);
      at += short ? 1 : 2;
    } else if (ET_AL.test(parts[at]) || SUFFIX.test(parts[at]) || isNoAuthor(parts[at])) {
      at++;
    } else if (at + 2 < parts.length && parts[at].length < 25 && parseOnePartName(parts, at + 1)) {
      // This part is followed by a regular name, so it is a name too, though garbled or without initials.
      names.push(readName(parts[at++]));
    } else break;
  }
  const fullName = at === 0 ? parseFullName(parts) : undefined;
  if (fullName) return { authors: fullName, rest: parts.slice(2) };
  const coauthors = names
    .slice(1, 1 + COAUTHORS_KEPT)
    .map(({ author }) => author)
    .join();
  return {
    authors: { author: names[0]?.author, initials: names[0]?.initials, coauthors: coauthors || undefined },
    rest: parts.slice(at),
  };
}
