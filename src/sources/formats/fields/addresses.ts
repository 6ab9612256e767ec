import { distinct } from "../../../domain/common/collections.js";
import { fold } from "../../../domain/common/text.js";
import { countryCode, countryOfAddress } from "../../../domain/records/country.js";
import type { Institution } from "../../../domain/records/record.js";
import { items } from "./lists.js";

/** What marks the part of an address that names the institution, the surest sign first. */
const SIGNS = [
  /univers|\buniv\b|üniversite|uniwersytet|yliopisto|egyetem|polyte[ck]hni|polit[eé]cnic|institute of technology|hochschule|\b(?:ETH|EPFL|MIT|KU Leuven)\b/i,
  /academy|académie|\b(?:CNRS|CSIC|CNR|INSERM|CSIRO|Inc|Ltd|LLC|GmbH|Corp|Corporation|Company)\b/i,
  /hospital|hôpital|ospedale|\b[ck]lini[ck](?:um)?\b|ministry|agency|council|museum|foundation|national lab|survey\b/i,
  /\bin?stitu|\binst\b|college/i,
  /cent(?:er|re|ro)\b|zentrum|school|école|laborator/i,
];
const SUBUNIT =
  /^(?:the )?(?:d[eé]p(?:t|art)|dipartimento|division|facult|section|unit\b|program|chair|graduate school|school of|college of)/i;
/** These put a comma before the campus, which is the institution. */
const OF_MANY_CAMPUSES = /^(?:University of California|California State University)$/i;
const LEGAL_FORM = /^(?:Inc|Ltd|LLC|Co|Corp|GmbH)\.?$/i;
const AUTHORS_IN_FRONT = /^\[[^\]]*\]|^\([^)]*\)/;
/** What journals print before an address: `From the`, a last `and`, or a footnote's mark. */
const LEAD_IN = /^(?:From the |and (?:the )?|\d{1,2} ?(?=\p{Lu}\p{Ll}{2})|[a-z](?=Department|Division|School))/u;
/** Whose address it is: `(P.O., M.D.)`. */
const INITIALS_AT_END = / \((?:\p{Lu}\.[ ,-]{0,2}){2,60}\)\.?$/u;

// Embase: `P. Orlu, Fen University`. PsycInfo: `Orlu, Petra: Fen University`.
const PERSON_IN_FRONT = /^(?:\p{Lu}\.-?){1,4} [^,]{1,40},|^[^,:]{1,40}, [^,:]{1,40}:/u;

/** Ovid MEDLINE's `Orlu, Petra. Fen University` has no mark but the full stop, so it takes the authors' `names`. */
export function withoutPerson(address: string, names: readonly string[]): string {
  const [front] = address.split(". ", 1);
  return names.includes(front) ? address.slice(front.length + 1) : address.replace(PERSON_IN_FRONT, "");
}

/** The comma-separated parts of an address, without the authors in front of it and the e-mail address after it. */
function partsOf(address: string): string[] {
  const words = address
    .replace(AUTHORS_IN_FRONT, "")
    .split(/\b(?:(?:electronic address|e-?mail)\b|(?:tel|phone|fax)\.?:)/i, 1)[0]
    .replace(INITIALS_AT_END, "")
    .split(/\s+/);
  const bare = words.filter((word) => !word.includes("@")).join(" ");
  return items(bare.trim().replace(/\.$/, ""), ",");
}

function institution(parts: string[], name: string | undefined): Institution[] {
  if (name === undefined || name === "NA" || (parts.length === 1 && countryCode(name))) return [];
  return [{ name, country: parts.length > 1 ? countryOfAddress(parts.join(", ")) : undefined }];
}

const mainWords = (name: string): string[] =>
  fold(name.split("(", 1)[0])
    .split(" ")
    .filter((word) => !/^(?:of|the|at|de|and|for)$/.test(word));

/** `natl` abbreviates `national`: the same first letter, and the others in order. */
function abbreviates(short: string, word: string): boolean {
  let found = 0;
  for (const letter of word) if (letter === short[found]) found++;
  return short[0] === word[0] && found === short.length;
}

/**
 * Addresses as Web of Science writes them: `[Orlu, P] Fen Univ, Dept Bot, Leeds, England.` Its list of full names
 * does not line up with them, so `Fen Univ` takes the one name that it abbreviates, which other databases use too.
 */
export function wosInstitutions(addresses: string[], fullNames: string[]): Institution[] {
  const candidates = distinct(fullNames).map((name) => ({ name, words: mainWords(name) }));
  return addresses.map(partsOf).flatMap((parts) => {
    const short = mainWords(parts[0] ?? "");
    const fitting = candidates.filter(
      ({ words }) => words.length === short.length && short.every((word, at) => abbreviates(word, words[at])),
    );
    return institution(parts, fitting.length === 1 ? fitting[0].name : parts[0]);
  });
}

/** An address as authors write it: `Department of Botany, Fen University, Leeds, United Kingdom`. */
export function namedInstitution(address: string): Institution[] {
  const parts = partsOf(address).map((part, at) => part.replace(at === 0 ? LEAD_IN : /^and (?:the )?/, ""));
  const named = parts.filter((part) => !LEGAL_FORM.test(part));
  const bodies = named.filter((part) => !SUBUNIT.test(part));
  const signed = (candidates: string[]): string | undefined => {
    const sign = SIGNS.find((pattern) => candidates.some((part) => pattern.test(part)));
    return sign && candidates.find((part) => sign.test(part));
  };
  // Of `Department of Botany, Fenworks, Leeds, England`, the last two parts are a place.
  const unsigned = bodies.length > 2 ? bodies[0] : undefined;
  const name = signed(bodies) ?? signed(named) ?? unsigned ?? named[0];
  const campus = OF_MANY_CAMPUSES.test(name ?? "") ? bodies[bodies.indexOf(name) + 1] : undefined;
  return institution(parts, campus && campus !== parts.at(-1) ? `${name}, ${campus}` : name);
}
