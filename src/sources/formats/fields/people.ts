import type { Author } from "../../../domain/records/record.js";
import { items, outerItems, printedList } from "./lists.js";

const NOBODY =
  /^\[?(?:anon(?:ymous)?|others|et\.? al|no authors?(?: name)?(?: available| listed)?|unknown|\.\.\.|…)[.,]?\]?$/i;
const BODY =
  /\b(?:group|consortium|collaborat\w+|committee|investigators|organi[sz]ation|association|society|university|institutes?|ministry|department|foundation|commission|agency|administration|initiative|task force|federation|academy|nations)\b/i;
/** These are family names too. */
const BODY_IF_LONG =
  /\b(?:board|council|team|network|cent(?:er|re)s?|office|bureau|panel|project|study|union|college|service)\b/i;
const INITIALS = /^(?:\p{Lu}[hu]?\.[ -]{0,2}|\p{Lu}[ -])*(?:\p{Lu}[hu]?\.|\p{Lu}{1,3}|[^\P{Lu}AEIOUY]{4})$/u;
const SUFFIX = /^(?:Jr|Sr|Jnr|II|III|2nd|3rd|4th)\.?$/;
const FAMILY_AND_INITIALS = /\p{L} \p{Lu}{1,4}(?: (?:Jr|Sr|2nd|3rd|4th))?\.?$/u;
const PARTICLE = /^(?:van|von|de[lnr]?|d[aiou]s?|l[ae]|ter|ten|st\.?|al|el) /i;
const CONJUNCTION = / (?:and|AND|&) /;
// EndNote's line breaks, when lost, leave `Orlu P.Dask M. K.de Vries A.`.
const LOST_BREAK = /(?<=[\s.-]\p{Lu}\.|Jr\.)(?=\p{L}[\p{L}'’])/u;
// The same with full names, also in SpringerLink's CSV: `Petra OrluMira Dask`.
const LOST_BREAK_IN_FULL = /(?<=\p{Ll}{2})(?<!Mac|Fitz|Van|Del)(?=\p{Lu}[a-zà-ž.' ])/u;
const LONGEST_INITIALS = 24;

const isInitials = (text: string): boolean => text.length <= LONGEST_INITIALS && INITIALS.test(text);
const wordsOf = (name: string): string[] => name.split(" ");
const hasInitials = (name: string): boolean => wordsOf(name).some(isInitials);

const isBody = (name: string): boolean =>
  !name.includes(",") &&
  name.includes(" ") &&
  !/(?:^| )\p{Lu}\.?$/u.test(name) &&
  (BODY.test(name) || (BODY_IF_LONG.test(name) && wordsOf(name).length > 2 && !hasInitials(name)));

/** One name as an author. Placeholders such as `[Anonymous]` and `et al.` are nobody. */
export function author(text: string): Author[] {
  const name = text.replace(/,? et\.? al\.?$|(?:…|\.{3})$/, "").trim();
  if (NOBODY.test(name) || !/\p{L}/u.test(name)) return [];
  // EndNote marks a body with a final comma, and doubles the commas within its name.
  const marked = name.endsWith(",") && (BODY.test(name) || !/[^,],[^,]/.test(name));
  const bare = name.replace(/,$/, "").replaceAll(",,", ",");
  return [marked || isBody(bare) ? body(bare) : { name: bare }];
}

export const body = (name: string): Author => ({ name, group: true });

/**
 * The names in a run of commas: `Orlu, P., Dask, M.`, `Orlu P., Dask M.` or `Petra Orlu, Mira Dask`.
 * `inverted` settles the one open case, two parts of several words: is `Curry Lopez, Ana Maria` one person?
 */
export function namesBetweenCommas(text: string, inverted: boolean): string[] {
  const parts: string[] = [];
  const suffixes = new Map<number, string>();
  for (const part of items(text, ",")) {
    if (SUFFIX.test(part) && parts.length > 0 && (part !== "II" || parts.length % 2 === 0))
      suffixes.set(parts.length - 1, part);
    else if (!NOBODY.test(part)) parts.push(part);
  }
  const spelled = (at: number): string => [parts[at], suffixes.get(at)].filter(Boolean).join(", ");
  const isWhole = (part: string): boolean => isBody(part) || (part.includes(" ") && hasInitials(part));
  const alternates =
    parts.length % 2 === 0 &&
    parts.every((part, at) => at % 2 === 1 || !isWhole(part)) &&
    (parts.some((part) => !part.includes(" ")) ||
      (parts.length === 2 && (inverted || PARTICLE.test(parts[0]) || isInitials(wordsOf(parts[1]).at(-1) ?? ""))));

  const names: string[] = [];
  for (let at = 0; at < parts.length; at++) {
    const next = parts[at + 1];
    const takesNext = next !== undefined && (alternates || isInitials(next) || !parts[at].includes(" "));
    names.push(takesNext ? `${spelled(at)}, ${spelled(++at)}` : spelled(at));
  }
  return names;
}

function atLostBreaks(text: string): string[] {
  const pieces = text.split(LOST_BREAK);
  // `P.Orlu` and `Petra M.Orlu` only lack a space.
  if (!isInitials(wordsOf(pieces[0])[0]) && pieces[1]?.includes(" ")) return pieces;
  const inFull = text.split(LOST_BREAK_IN_FULL);
  const areNames = inFull.every((piece) => /^[^ ,]+,?(?: [^ ,]+){1,4}$/.test(piece)) && !isBody(text);
  return areNames ? inFull : [text];
}

function atConjunctions(text: string): string[] {
  const pieces: string[] = [];
  for (const piece of items(text, CONJUNCTION)) {
    const last = pieces.at(-1);
    // `Soil and Water Board`: no person has a name of one word, and then a body next to it.
    const isOneBody =
      last !== undefined &&
      last.length < 200 &&
      !(last.includes(" ") && piece.includes(" ")) &&
      isBody(`${last} and ${piece}`);
    if (isOneBody) pieces[pieces.length - 1] = `${last} and ${piece}`;
    else pieces.push(piece);
  }
  return pieces;
}

/** PubMed has commas between people, and semicolons only around bodies: `Orlu P, Dask MK; Fen Study Group.` */
function namesBetweenSemicolons(cell: string): string[] {
  const pieces = outerItems(cell).map((name) => name.replace(/^(?:and|&) /, ""));
  if (pieces.every((piece) => items(piece, ",").length === 2)) return pieces;
  const isList = (piece: string): boolean => items(piece, ",").every((part) => FAMILY_AND_INITIALS.test(part));
  return pieces.flatMap((piece) => (isList(piece) ? items(piece, ",") : piece));
}

function namesInCell(cell: string, inverted: boolean): string[] {
  const printed = printedList(cell);
  if (printed) return printed;
  if (cell.includes("|")) return items(cell, "|");
  if (cell.includes(";")) return namesBetweenSemicolons(cell);
  const lines = items(cell, /\n|\/\/|[；，、]/).map((line) => line.replace(/\s+/g, " "));
  const pieces = lines.flatMap(atConjunctions).flatMap(atLostBreaks);
  // In `A, B and C` the commas separate people; in `A, B and C, D` they do not.
  const allInverted = pieces.length > 1 ? pieces.every((piece) => items(piece, ",").length === 2) : inverted;
  return pieces.flatMap((piece) => namesBetweenCommas(piece, allInverted || (inverted && pieces.length > 1)));
}

/** Whether a column of authors writes `Family, Given`, judged by the cells that leave no doubt. */
export function invertsNames(cells: string[]): boolean {
  const inverted = cells.filter((cell) => /^[^\s,;|]+, ?[^\s,]/.test(cell)).length;
  return inverted > cells.length / 4;
}

/** The authors in one cell of a table, in any of the usual styles. */
export const authorList = (cell: string | undefined, inverted = false): Author[] =>
  cell === undefined ? [] : namesInCell(cell, inverted).flatMap(author);
