import type { Author } from "../../../domain/records/record.js";
import { parsePrintedList, splitList, splitOutsideBrackets } from "./lists.js";

const PLACEHOLDER_NAME =
  /^\[?(?:anon(?:ymous)?|others|et\.? al|no authors?(?: name)?(?: available| listed)?|unknown|\.\.\.|…)[.,]?\]?$/i;
const GROUP_WORD =
  /\b(?:group|consortium|collaborat\w+|committee|investigators|organi[sz]ation|association|society|university|institutes?|ministry|department|foundation|commission|agency|administration|initiative|task force|federation|academy|nations)\b/i;
/** These words are also family names, so they mark a group only in a name of three or more words without initials. */
const GROUP_WORD_OR_SURNAME =
  /\b(?:board|council|team|network|cent(?:er|re)s?|office|bureau|panel|project|study|union|college|service)\b/i;
const INITIALS = /^(?:\p{Lu}[hu]?\.[ -]{0,2}|\p{Lu}[ -])*(?:\p{Lu}[hu]?\.|\p{Lu}{1,3}|[^\P{Lu}AEIOUY]{4})$/u;
const SUFFIX = /^(?:Jr|Sr|Jnr|II|III|2nd|3rd|4th)\.?$/;
const FAMILY_AND_INITIALS = /\p{L} \p{Lu}{1,4}(?: (?:Jr|Sr|2nd|3rd|4th))?\.?$/u;
const PARTICLE = /^(?:van|von|de[lnr]?|d[aiou]s?|l[ae]|ter|ten|st\.?|al|el) /i;
const CONJUNCTION = / (?:and|AND|&) /;
// EndNote puts each author on a line. If the line breaks are lost, the names run together: `Orlu P.Dask M. K.de Vries
// A.`.
const LOST_BREAK = /(?<=[\s.-]\p{Lu}\.|Jr\.)(?=\p{L}[\p{L}'’])/u;
// Full names that run together, as they also do in SpringerLink's CSV: `Petra OrluMira Dask`.
const LOST_BREAK_IN_FULL = /(?<=\p{Ll}{2})(?<!Mac|Fitz|Van|Del)(?=\p{Lu}[a-zà-ž.' ])/u;
const MAX_INITIALS_LENGTH = 24;

const isInitials = (text: string): boolean => text.length <= MAX_INITIALS_LENGTH && INITIALS.test(text);
const splitWords = (name: string): string[] => name.split(" ");
const hasInitials = (name: string): boolean => splitWords(name).some(isInitials);

const isGroupName = (name: string): boolean =>
  !name.includes(",") &&
  name.includes(" ") &&
  !/(?:^| )\p{Lu}\.?$/u.test(name) &&
  (GROUP_WORD.test(name) || (GROUP_WORD_OR_SURNAME.test(name) && splitWords(name).length > 2 && !hasInitials(name)));

/** Parses one name into a list of one author. Placeholders such as `[Anonymous]` and `et al.` give an empty list. */
export function parseAuthor(text: string): Author[] {
  const name = text.replace(/,? et\.? al\.?$|(?:…|\.{3})$/, "").trim();
  if (PLACEHOLDER_NAME.test(name) || !/\p{L}/u.test(name)) return [];
  // EndNote marks a group author with a final comma, and doubles the commas within its name.
  const marked = name.endsWith(",") && (GROUP_WORD.test(name) || !/[^,],[^,]/.test(name));
  const bare = name.replace(/,$/, "").replaceAll(",,", ",");
  return [marked || isGroupName(bare) ? toGroupAuthor(bare) : { name: bare }];
}

export const toGroupAuthor = (name: string): Author => ({ name, group: true });

/**
 * Splits names separated by commas: `Orlu, P., Dask, M.`, `Orlu P., Dask M.` or `Petra Orlu, Mira Dask`. Two parts of
 * several words each (`Curry Lopez, Ana Maria`) are ambiguous, and are one person if `familyFirst` is set.
 */
export function splitAtCommas(text: string, familyFirst: boolean): string[] {
  const parts: string[] = [];
  const suffixes = new Map<number, string>();
  for (const part of splitList(text, ",")) {
    if (SUFFIX.test(part) && parts.length > 0 && (part !== "II" || parts.length % 2 === 0))
      suffixes.set(parts.length - 1, part);
    else if (!PLACEHOLDER_NAME.test(part)) parts.push(part);
  }
  const addSuffix = (at: number): string => [parts[at], suffixes.get(at)].filter(Boolean).join(", ");
  const isWhole = (part: string): boolean => isGroupName(part) || (part.includes(" ") && hasInitials(part));
  const alternates =
    parts.length % 2 === 0 &&
    parts.every((part, at) => at % 2 === 1 || !isWhole(part)) &&
    (parts.some((part) => !part.includes(" ")) ||
      (parts.length === 2 &&
        (familyFirst || PARTICLE.test(parts[0]) || isInitials(splitWords(parts[1]).at(-1) ?? ""))));

  const names: string[] = [];
  for (let at = 0; at < parts.length; at++) {
    const next = parts[at + 1];
    const takesNext = next !== undefined && (alternates || isInitials(next) || !parts[at].includes(" "));
    names.push(takesNext ? `${addSuffix(at)}, ${addSuffix(++at)}` : addSuffix(at));
  }
  return names;
}

function splitAtLostBreaks(text: string): string[] {
  const pieces = text.split(LOST_BREAK);
  // `P.Orlu` and `Petra M.Orlu` only lack a space.
  if (!isInitials(splitWords(pieces[0])[0]) && pieces[1]?.includes(" ")) return pieces;
  const inFull = text.split(LOST_BREAK_IN_FULL);
  const areNames = inFull.every((piece) => /^[^ ,]+,?(?: [^ ,]+){1,4}$/.test(piece)) && !isGroupName(text);
  return areNames ? inFull : [text];
}

function splitAtConjunctions(text: string): string[] {
  const pieces: string[] = [];
  for (const piece of splitList(text, CONJUNCTION)) {
    const last = pieces.at(-1);
    // Keep `Soil and Water Board` together: a single word joined to a group's name is not a separate person.
    const isOneGroup =
      last !== undefined &&
      last.length < 200 &&
      !(last.includes(" ") && piece.includes(" ")) &&
      isGroupName(`${last} and ${piece}`);
    if (isOneGroup) pieces[pieces.length - 1] = `${last} and ${piece}`;
    else pieces.push(piece);
  }
  return pieces;
}

/**
 * Splits names at semicolons. PubMed has them only around groups, and commas between people: `Orlu P, Dask MK; Fen
 * Study Group.`
 */
function splitAtSemicolons(cell: string): string[] {
  const pieces = splitOutsideBrackets(cell).map((name) => name.replace(/^(?:and|&) /, ""));
  if (pieces.every((piece) => splitList(piece, ",").length === 2)) return pieces;
  const isList = (piece: string): boolean => splitList(piece, ",").every((part) => FAMILY_AND_INITIALS.test(part));
  return pieces.flatMap((piece) => (isList(piece) ? splitList(piece, ",") : piece));
}

function splitNames(cell: string, familyFirst: boolean): string[] {
  const printed = parsePrintedList(cell);
  if (printed) return printed;
  if (cell.includes("|")) return splitList(cell, "|");
  if (cell.includes(";")) return splitAtSemicolons(cell);
  const lines = splitList(cell, /\n|\/\/|[；，、]/).map((line) => line.replace(/\s+/g, " "));
  const pieces = lines.flatMap(splitAtConjunctions).flatMap(splitAtLostBreaks);
  // In `A, B and C` the commas separate people; in `A, B and C, D` they do not.
  const allFamilyFirst = pieces.length > 1 ? pieces.every((piece) => splitList(piece, ",").length === 2) : familyFirst;
  return pieces.flatMap((piece) => splitAtCommas(piece, allFamilyFirst || (familyFirst && pieces.length > 1)));
}

/** Whether a column of authors writes `Family, Given`, judged by the cells that leave no doubt. */
export function isFamilyNameFirst(cells: string[]): boolean {
  const count = cells.filter((cell) => /^[^\s,;|]+, ?[^\s,]/.test(cell)).length;
  return count > cells.length / 4;
}

/** Parses the authors in one cell of a table, in any of the usual styles. */
export const parseAuthorList = (cell: string | undefined, familyFirst = false): Author[] =>
  cell === undefined ? [] : splitNames(cell, familyFirst).flatMap(parseAuthor);
