// Reads and compares where a record was published: its venue, volume and pages, and whether it is a preprint or a
// meeting abstract.

import { fold } from "../common/text.js";
import { STOP_WORDS } from "../keywords/stop-words.js";
import type { SourceRecord } from "../records/record.js";

/** `last` is absent for a single page or an article number. */
export type Pages = { first: number; last?: number };

const SPREADSHEET_DATE = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|^\d+[/.]\d+[/.]\d+|^\d{4}-\d\d-\d\d/i;

/**
 * The first and last page as numbers, since `S27`, `27S` and `27` are the same page. Pages that a spreadsheet turned
 * into a date count as unknown.
 */
export function parsePages({ firstPage, lastPage }: SourceRecord): Pages | undefined {
  if (firstPage === undefined) return undefined;
  // An article number such as 10E315.
  if (/^\d{1,4}[a-z]\d{2,4}$/i.test(firstPage)) return { first: Number.parseInt(firstPage, 36) };
  const range = lastPage === undefined ? firstPage : `${firstPage}-${lastPage}`;
  const [, first, end] = /(\d{1,15})[a-z]?(?: ?[-–]+ ?[a-z]{0,3}(\d{1,15}))?/i.exec(range) ?? [];
  if (first === undefined || SPREADSHEET_DATE.test(range)) return undefined;
  // MEDLINE writes 221-8 for 221-228.
  const last = end === undefined ? 0 : Number(first.slice(0, Math.max(0, first.length - end.length)) + end);
  return last > Number(first) ? { first: Number(first), last } : { first: Number(first) };
}

/** The first number in a volume or issue: `44` in `44 (2 Suppl 1)`. */
export const parseFirstNumber = (text: string | undefined): string | undefined =>
  text === undefined ? undefined : /[1-9]\d*/.exec(text)?.[0];

const PREPRINT_DOI =
  /^10\.(?:48550\/|1101\/(?:\d{4}\.\d\d\.\d\d\.)?\d+(?:v\d+)?$|21203\/rs|20944\/|2139\/ssrn|312\d\d\/osf|26434\/|36227\/|22541\/|2196\/preprints)/;
const PREPRINT_SERVER = /rxiv|^(?:corr|ssrn|research square|preprints?|authorea)\b/i;

export const isPreprint = ({ type, doi, venue = "", lastPage }: SourceRecord): boolean =>
  type === "preprint" || (doi ? PREPRINT_DOI.test(doi) : PREPRINT_SERVER.test(venue) && !lastPage);

/** Whether the record is a meeting abstract. Embase gives the venue of these as `Journal. Conference: …`. */
export const isMeetingAbstract = ({ type, title = "", venue = "", volume, issue }: SourceRecord): boolean =>
  type === "conference-abstract" ||
  /^abstract [a-z]{0,3}\d|[[(](?:meeting )?abstract\b/i.test(title) ||
  /\bconference:|\babstracts?\b/i.test(`${venue} ${volume} ${issue}`);

const isSignificantWord = (word: string): boolean =>
  word !== "" && !STOP_WORDS.has(word) && !/^(?:\d|suppl|annual$)/.test(word);
/** Whether a word is the letter of a journal's section, like the `A` of `Physical Review A`. */
const isSection = (word: string, isLast: boolean): boolean => isLast && /^[a-z]$/.test(word);

/**
 * Each name of a venue, as a list of its significant words. One venue field can hold several names: `Zhongguo fei ai za
 * zhi = Chinese journal of…`.
 */
export function parseVenueNames(venue: string): string[][] {
  const names = venue
    .slice(0, 300)
    .replace(/\([^()]*\)|\[(?:electronic|computer|internet)[^[\]]*\]/gi, " ")
    .split(/ = | \/ |[:[]|\. (?=conference\b)/i);
  return [names.join(" "), ...(names.length > 1 ? names : [])]
    .map((name) =>
      fold(name)
        .split(" ")
        .filter((word, at, words) => isSignificantWord(word) || isSection(word, at === words.length - 1)),
    )
    .filter((words) => words.length > 0 && words.join() !== "conference");
}

/**
 * Whether one word abbreviates the other (`natl`, `national`): the same first letter, and the other letters in order.
 */
function abbreviates(short: string, long: string): boolean {
  if (short.length > long.length) return abbreviates(long, short);
  let at = 0;
  for (const letter of long) if (letter === short[at]) at++;
  return at === short.length && short[0] === long[0];
}

const isMeetingWord = (word: string): boolean => /^(?:proc|conf|symp|workshop|congress)/.test(word);
const COMMON_MEETING_WORD =
  /^(?:proc(?:eedings)?|conf(?:erence)?|international|ieee|acm|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th)$/;

/** Whether two names are of one meeting. Databases vary its sponsor, number and acronym, but not its subject words. */
function sameMeeting(a: string[], b: string[]): boolean {
  if (!a.some(isMeetingWord) || !b.some(isMeetingWord)) return false;
  const [subjectA, subjectB] = [a, b].map((words) => new Set(words.filter((word) => !COMMON_MEETING_WORD.test(word))));
  const unshared = [...subjectA, ...subjectB].filter((word) => subjectA.has(word) !== subjectB.has(word));
  const mayBeAcronym = (word: string): boolean =>
    word.length <= 3 || (word.length <= 6 && (word === a.at(-1) || word === b.at(-1)));
  return unshared.length <= 1 && unshared.every(mayBeAcronym) && Math.min(subjectA.size, subjectB.size) >= 2;
}

function sameName(a: string[], b: string[]): boolean {
  if (sameMeeting(a, b)) return true;
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short.length === long.length) return short.every((word, at) => abbreviates(word, long[at]));
  if (short.join("") === long.join("")) return true;
  if (short.length === 1) return long.length > 2 && short[0] === long.map((word) => word[0]).join("");
  // Databases add words at both ends of a name of proceedings: `Proceedings of the 12th ACM Conference on Fens, FEN
  // 2014`.
  return long.some(isMeetingWord) && short.length > 2 && ` ${long.join(" ")} `.includes(` ${short.join(" ")} `);
}

/** Whether any name of one venue matches any name of the other. */
export const sameVenue = (a: string[][], b: string[][]): boolean =>
  a.some((name) => b.some((other) => sameName(name, other)));
