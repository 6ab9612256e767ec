// Reads and compares where a record was published: its venue, volume and pages, and whether it is a preprint or a
// meeting abstract.

import { fold } from "../common/text.js";
import { STOP_WORDS } from "../keywords/stop-words.js";
import type { SourceRecord } from "../records/record.js";

/** `last` is absent for a single page or an article number, which is a lone number of five digits or more. */
export type Pages = { first: number; last?: number; isArticleNumber?: boolean };

/** A range whose first page a database has lost, leaving a word or part of one: `Suppl-29`, `t-8`. `S-12` is a page. */
const MANGLED_RANGE = /^(?:\p{L}{2,}\.? ?\d?|[a-df-z]) ?- ?\d+$/u;

const SPREADSHEET_DATE = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|^\d+[/.]\d+[/.]\d+|^\d{4}-\d\d-\d\d/i;

/**
 * The first and last page as numbers, since `S27`, `27S` and `27` are the same page. Pages that a spreadsheet turned
 * into a date, or that a database mangled, count as unknown.
 */
export function parsePages({ firstPage, lastPage }: SourceRecord): Pages | undefined {
  if (firstPage === undefined || (lastPage === undefined && MANGLED_RANGE.test(firstPage))) return undefined;
  // An article number such as 10E315.
  if (/^\d{1,4}[a-z]\d{2,4}$/i.test(firstPage)) return { first: Number.parseInt(firstPage, 36), isArticleNumber: true };
  const range = lastPage === undefined ? firstPage : `${firstPage}-${lastPage}`;
  const [, first, end] = /(\d{1,15})[a-z]?(?: ?[-–]+ ?[a-z]{0,3}(\d{1,15}))?/i.exec(range) ?? [];
  if (first === undefined || SPREADSHEET_DATE.test(range)) return undefined;
  // MEDLINE writes 221-8 for 221-228.
  const last = end === undefined ? 0 : Number(first.slice(0, Math.max(0, first.length - end.length)) + end);
  if (last > Number(first)) return { first: Number(first), last };
  return first.length >= 5 ? { first: Number(first), isArticleNumber: true } : { first: Number(first) };
}

/** The first number in a volume or issue: `44` in `44 (2 Suppl 1)`. */
export const parseFirstNumber = (text: string | undefined): string | undefined =>
  text === undefined ? undefined : /[1-9]\d*/.exec(text)?.[0];

/** The numbers in an issue, without that of a supplement or part: 3 and 4 in `3-4`, 5 in `5 Pt 2`, none in `Suppl 1`. */
export const parseIssueNumbers = (text = ""): number[] =>
  (text.replace(/\b(?:supp\w*|pt|part|s)\.? ?\d+/gi, "").match(/\d+/g) ?? []).slice(0, 2).map(Number);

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
const ORDINAL = "first|second|third|[a-z]+(?:teen|tie)th|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf)th";
const COMMON_MEETING_WORD = new RegExp(
  `^(?:proc(?:eedings)?|conf(?:erence)?|international|ieee|acm|(?:twen|thir|for|fif)ty|${ORDINAL})$`,
);

export const isProceedings = (names: string[][]): boolean => names.some((words) => words.some(isMeetingWord));

/** Whether two names of a series of meetings give different years, or different numbers such as `9th` and `10th`. */
export const namesOtherMeeting = (a: string, b: string): boolean =>
  [/\b(?:19|20)\d\d\b/, /\b\d+(?:st|nd|rd|th)\b/i, new RegExp(`\\b(?:${ORDINAL})\\b`, "i")].some((pattern) => {
    const [x, y] = [a, b].map((name) => pattern.exec(name)?.[0].toLowerCase());
    return x !== undefined && y !== undefined && x !== y;
  });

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
