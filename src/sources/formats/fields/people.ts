import { GROUP_WORD, PLACEHOLDER_NAME } from "../../../domain/authors/non-persons.js";
import { decodeEntities } from "../../../domain/common/markup.js";
import type { Author } from "../../../domain/records/record.js";
import { parsePrintedList, splitList, splitOutsideBrackets } from "./lists.js";
import { splitRunTogetherNames } from "./run-together-names.js";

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
/** Footnote marks, an e-mail address or a role after a name. */
const AFTER_NAME =
  /\s?[(<][^\s()<>@]{1,64}@[^()<>]{1,200}[)>]|[*†‡§¶✉]+| [([](?:[Ee]ds?\.?|[Ee]ditors?|[Aa]uthor)[)\]]/g;
/** What programs print for a given or family name that they lack. `Null` is a family name, and `NA` may be initials. */
const MISSING_PART = /^(?:null|undefined)(?:, ?| |$)|(?:, ?| )(?:null|undefined|None)$/g;
const CHINESE_NAME = /^[\p{sc=Han}\p{sc=Hangul}]{2,4}$/u;
/** The commonest Chinese family names. They tell `王娜, 谢进`, two people, from the Japanese `山田, 太郎`, one. */
const CHINESE_FAMILY_NAME =
  /^[王李张張刘劉陈陳杨楊黄黃赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金廖贾夏韦方邹孟熊秦邱江尹薛段雷侯]/;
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
  const name = text
    .replace(AFTER_NAME, "")
    .trim()
    .replace(MISSING_PART, "")
    .replace(/,? et\.? al\.?$|(?:…|\.{3})$/, "")
    .trim();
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
  const areChinese = parts.every((part) => CHINESE_NAME.test(part));
  if (areChinese && (parts.length !== 2 || !text.includes(", ") || CHINESE_FAMILY_NAME.test(parts[1]))) return parts;
  const addSuffix = (at: number): string => [parts[at], suffixes.get(at)].filter(Boolean).join(", ");
  const isWhole = (part: string): boolean => isGroupName(part) || (part.includes(" ") && hasInitials(part));
  // In `C. Orlu, Petra` the second part is no whole name, so it belongs to the first.
  const isOnePerson =
    parts.length === 2 &&
    !parts.some(isGroupName) &&
    (!parts[1].includes(" ") || (familyFirst && isWhole(parts[0]) && !isWhole(parts[1])));
  const alternates =
    isOnePerson ||
    (parts.length % 2 === 0 &&
      parts.every((part, at) => at % 2 === 1 || !isWhole(part)) &&
      (parts.some((part) => !part.includes(" ")) ||
        (parts.length === 2 &&
          (familyFirst || PARTICLE.test(parts[0]) || isInitials(splitWords(parts[1]).at(-1) ?? "")))));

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
  const inFull = splitRunTogetherNames(text);
  const areNames = inFull.every((piece) => /^[^ ,]+,?(?: [^ ,]+){1,5}$/.test(piece)) && !isGroupName(text);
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
  const arePairs = pieces.every((piece) => splitList(piece, ",").length === 2);
  const isList = (parts: string[]): boolean =>
    !parts.some((part) => GROUP_WORD.test(part)) &&
    (parts.every((part) => CHINESE_NAME.test(part)) ||
      (parts.length > 2 && parts.every((part) => part.includes(" "))) ||
      parts.filter(isInitials).length > 1);
  return pieces.flatMap(splitBetweenPeople).flatMap((piece) => {
    const parts = splitList(piece, /[,，、]/);
    if (!arePairs && parts.every((part) => FAMILY_AND_INITIALS.test(part))) return parts;
    return isList(parts) ? splitAtCommas(parts.join(piece.includes(", ") ? ", " : ","), true) : piece;
  });
}

/** Splits `Dask, Mira & Velmar, Tom`, but not the name of a group. */
function splitBetweenPeople(text: string): string[] {
  const pieces = splitList(text, CONJUNCTION).map((piece) => piece.replace(/,$/, ""));
  const arePeople = pieces.every((piece) => /[ ,]/.test(piece) && !GROUP_WORD.test(piece) && !isGroupName(piece));
  return pieces.length > 1 && arePeople ? pieces : [text];
}

function splitNames(cell: string, familyFirst: boolean): string[] {
  const printed = parsePrintedList(cell);
  if (printed) return printed;
  if (cell.includes("|")) return splitList(cell, "|");
  if (cell.includes(";")) return splitAtSemicolons(cell.replaceAll("；", ";"));
  const lines = splitList(cell, /\n|\/\/|[；，、]/).map((line) => line.replace(/\s+/g, " "));
  const pieces = lines.flatMap(splitAtConjunctions).flatMap(splitAtLostBreaks);
  // In `A, B and C` the commas separate people; in `A, B and C, D` they do not.
  const allFamilyFirst = pieces.length > 1 ? pieces.every((piece) => splitList(piece, ",").length === 2) : familyFirst;
  const hasGivenFirst = pieces.some((piece) => /^[^,]+ [^,]+$/.test(piece.slice(0, 200)) && !isGroupName(piece));
  return pieces.flatMap((piece) => splitAtCommas(piece, allFamilyFirst || (familyFirst && !hasGivenFirst)));
}

/** Whether a column of authors writes `Family, Given`, judged by the cells that leave no doubt. */
export function isFamilyNameFirst(cells: string[]): boolean {
  const count = cells.filter((cell) => /(?:^|; ?)[^\s,;|]+, ?[^\s,]/.test(cell)).length;
  const givenFirst = cells.filter((cell) => /^[^\s,;|]+ [^,;|]+(?:$|[;|]|,[^,;|]+,)/.test(cell)).length;
  return count > cells.length / 4 || count > givenFirst;
}

/** Parses the authors in one cell of a table, in any of the usual styles. */
export const parseAuthorList = (cell: string | undefined, familyFirst = false): Author[] =>
  cell === undefined ? [] : splitNames(decodeEntities(cell), familyFirst).flatMap(parseAuthor);

/**
 * Parses the author lines of a tagged format. A line is one person unless it shows otherwise: hand-made files and a few
 * tools put all authors on one line.
 */
export const parseAuthorLines = (lines: string[]): Author[] =>
  lines.flatMap((line) => {
    const isList =
      lines.length === 1 ? !line.endsWith(",") : /[;；、]|\|\||\p{sc=Han}[,，]/u.test(decodeEntities(line));
    return isList ? parseAuthorList(line, true) : parseAuthor(line);
  });
