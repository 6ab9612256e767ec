import { distinct } from "../../../domain/common/collections.js";
import { fold } from "../../../domain/common/text.js";
import { findAddressCountry, parseCountry } from "../../../domain/records/country.js";
import type { Institution } from "../../../domain/records/record.js";
import { splitList } from "./lists.js";

/** Words that mark the part of an address that names the institution, the most reliable first. */
const INSTITUTION_WORDS = [
  /univers|\buniv\b|üniversite|uniwersytet|yliopisto|egyetem|polyte[ck]hni|polit[eé]cnic|institute of technology|hochschule|\b(?:ETH|EPFL|MIT|KU Leuven)\b/i,
  /academy|académie|\b(?:CNRS|CSIC|CNR|INSERM|CSIRO|Inc|Ltd|LLC|GmbH|Corp|Corporation|Company)\b/i,
  /hospital|hôpital|ospedale|\b[ck]lini[ck](?:um)?\b|ministry|agency|council|museum|foundation|national lab|survey\b/i,
  /\bin?stitu|\binst\b|college/i,
  /cent(?:er|re|ro)\b|zentrum|school|école|laborator/i,
];
const SUBUNIT =
  /^(?:the )?(?:d[eé]p(?:t|art)|dipartimento|division|facult|section|unit\b|program|chair|graduate school|school of|college of)/i;
/** For these universities the campus follows a comma, and is part of the institution's name. */
const MULTI_CAMPUS = /^(?:University of California|California State University)$/i;
const LEGAL_FORM = /^(?:Inc|Ltd|LLC|Co|Corp|GmbH)\.?$/i;
const AUTHORS_IN_FRONT = /^\[[^\]]*\]|^\([^)]*\)/;
/** What journals print before an address: `From the`, a last `and`, or a footnote's mark. */
const LEAD_IN = /^(?:From the |and (?:the )?|\d{1,2} ?(?=\p{Lu}\p{Ll}{2})|[a-z](?=Department|Division|School))/u;
/** The initials of the authors at this address: `(P.O., M.D.)`. */
const INITIALS_AT_END = / \((?:\p{Lu}\.[ ,-]{0,2}){2,60}\)\.?$/u;

// Embase: `P. Orlu, Fen University`. PsycInfo: `Orlu, Petra: Fen University`.
const PERSON_IN_FRONT = /^(?:\p{Lu}\.-?){1,4} [^,]{1,40},|^[^,:]{1,40}, [^,:]{1,40}:/u;

/**
 * Removes a person's name from the start of an address. In Ovid MEDLINE's `Orlu, Petra. Fen University` only a full
 * stop ends the name, so it is recognised by comparing it with the authors' `names`.
 */
export function stripPersonName(address: string, names: readonly string[]): string {
  const [front] = address.split(". ", 1);
  return names.includes(front) ? address.slice(front.length + 1) : address.replace(PERSON_IN_FRONT, "");
}

/** Splits an address at commas, after removing the authors before it and the contact details after it. */
function splitAddress(address: string): string[] {
  const words = address
    .replace(AUTHORS_IN_FRONT, "")
    .split(/\b(?:(?:electronic address|e-?mail)\b|(?:tel|phone|fax)\.?:)/i, 1)[0]
    .replace(INITIALS_AT_END, "")
    .split(/\s+/);
  const bare = words.filter((word) => !word.includes("@")).join(" ");
  return splitList(bare.trim().replace(/\.$/, ""), ",");
}

function toInstitution(parts: string[], name: string | undefined): Institution[] {
  if (name === undefined || name === "NA" || (parts.length === 1 && parseCountry(name))) return [];
  return [{ name, country: parts.length > 1 ? findAddressCountry(parts.join(", ")) : undefined }];
}

const listMainWords = (name: string): string[] =>
  fold(name.split("(", 1)[0])
    .split(" ")
    .filter((word) => !/^(?:of|the|at|de|and|for)$/.test(word));

/** Whether `short` abbreviates `word`, as `natl` does `national`: the same first letter, and the others in order. */
function abbreviates(short: string, word: string): boolean {
  let found = 0;
  for (const letter of word) if (letter === short[found]) found++;
  return short[0] === word[0] && found === short.length;
}

/**
 * Parses Web of Science addresses, such as `[Orlu, P] Fen Univ, Dept Bot, Leeds, England.` The record's `fullNames` of
 * institutions are not in the order of its addresses. `Fen Univ` is replaced by a full name if it abbreviates exactly
 * one, because other databases use the full names too.
 */
export function parseWosAddresses(addresses: string[], fullNames: string[]): Institution[] {
  const candidates = distinct(fullNames).map((name) => ({ name, words: listMainWords(name) }));
  return addresses.map(splitAddress).flatMap((parts) => {
    const short = listMainWords(parts[0] ?? "");
    const fitting = candidates.filter(
      ({ words }) => words.length === short.length && short.every((word, at) => abbreviates(word, words[at])),
    );
    return toInstitution(parts, fitting.length === 1 ? fitting[0].name : parts[0]);
  });
}

/** Whether a part of an address is a country, a state or a state's code. New York and Washington are towns too. */
const isRegion = (part: string): boolean =>
  /^[A-Z]{2}(?: [\dA-Z -]{4,10})?$/.test(part) ||
  (parseCountry(part) !== undefined && !/^(?:New York|Washington|Singapore|Hong Kong)/.test(part));

/** Finds the institution and country in an address such as `Department of Botany, Fen University, Leeds, UK`. */
export function parseAddress(address: string): Institution[] {
  const parts = splitAddress(address).map((part, at) => part.replace(at === 0 ? LEAD_IN : /^and (?:the )?/, ""));
  const named = parts.filter((part) => !LEGAL_FORM.test(part));
  const mainParts = named.filter((part) => !SUBUNIT.test(part));
  const findInstitutionPart = (candidates: string[]): string | undefined => {
    const word = INSTITUTION_WORDS.find((pattern) => candidates.some((part) => pattern.test(part)));
    return word && candidates.find((part) => word.test(part));
  };
  // With no institution word, as in `Department of Botany, Fenworks, Leeds, England`, take the first part that is not a
  // subunit, provided that it is not the only one before the state and country: that one is the town.
  const firstMainPart = mainParts.length > 2 && !isRegion(mainParts[1]) ? mainParts[0] : undefined;
  const name = findInstitutionPart(mainParts) ?? findInstitutionPart(named) ?? firstMainPart ?? named[0];
  const campus = MULTI_CAMPUS.test(name ?? "") ? mainParts[mainParts.indexOf(name) + 1] : undefined;
  return toInstitution(parts, campus && campus !== parts.at(-1) ? `${name}, ${campus}` : name);
}
