// How each database writes which author is at which address, and who the corresponding author is.
import { toPlainText } from "../../../domain/common/markup.js";
import type { Author } from "../../../domain/records/record.js";
import { parseWosAddresses, stripPersonName } from "./addresses.js";
import type { Affiliation, RawCorresponding } from "./affiliations.js";
import { splitList, splitOutsideBrackets } from "./lists.js";

const NAMES_IN_FRONT = /^\[([^\]]*)\] ?|^\(([^)]*)\) ?/;
const EMAIL_AFTER_NAME = /, \S+@.*/;
/** Comparing every author with every address is given up for a record that is larger than any real one. */
const MAX_COMPARISONS = 2_000_000;

/** Reads an address that may follow its authors: `[Orlu, P; Dask, M] Fen Univ` or `(Orlu P., p@fen.example) Fen…`. */
export function readAffiliation(text: string): Affiliation {
  const [front = "", square, round] = NAMES_IN_FRONT.exec(text) ?? [];
  const authors = splitList(square ?? round).map((name) => name.replace(EMAIL_AFTER_NAME, ""));
  return { address: text.slice(front.length).replace(/ ?,$/, ""), authors };
}

/** As `readAffiliation`, for formats that may also put one person's name in front, without brackets. */
export function readPersonalAffiliation(text: string, names: readonly string[]): Affiliation {
  if (NAMES_IN_FRONT.test(text)) return readAffiliation(text);
  const address = stripPersonName(text, names);
  const name = text.slice(0, text.length - address.length).replace(/[.,:]$/, "");
  return { address, authors: name ? [name] : [] };
}

/**
 * Reads the addresses of Web of Science. `fullNames` are its standard names of institutions. Outside the Core
 * Collection, an author's name comes before the address as an item of its own.
 */
export function readWosAffiliations(items: string[], fullNames: string[], authors: Author[]): Affiliation[] {
  const names = new Set(authors.map(({ name }) => name));
  const affiliations: Affiliation[] = [];
  let people: string[] = [];
  for (const item of items) {
    if (names.has(item)) people.push(item);
    else {
      affiliations.push(people.length > 0 ? { address: item, authors: people } : readAffiliation(item));
      people = [];
    }
  }
  // The plain text export ends each address with a full stop, and the tables do not.
  const addresses = affiliations.map(({ address = "" }) => address.replace(/\.$/, ""));
  const institutions = parseWosAddresses(addresses, fullNames);
  // An address without an institution gives none, and the positions then differ.
  const getInstitution = (at: number): Affiliation["institution"] =>
    institutions.length === addresses.length
      ? institutions[at]
      : parseWosAddresses([addresses[at]], fullNames.slice(0, 100))[0];
  return affiliations.map((affiliation, at) => ({
    ...affiliation,
    address: addresses[at],
    institution: getInstitution(at),
  }));
}

/** Links addresses to authors by Scopus's list of `Orlu P., Fen University, Leeds, Moss Institute, Oslo; Dask M., …`. */
export function readScopusAffiliations(
  addresses: string[],
  list: string | undefined,
  authors: Author[],
): Affiliation[] {
  const listed = splitOutsideBrackets(list);
  const entries = listed.length * addresses.length > MAX_COMPARISONS ? [] : listed;
  const getName = (at: number): string =>
    entries.length === authors.length
      ? authors[at].name
      : (/^[^,]*(?:, [\p{Lu}. -]+(?=,))?/u.exec(entries[at])?.[0] ?? "");
  return addresses.map((address) => ({
    address,
    authors: entries.flatMap((entry, at) => (entry.includes(address) ? getName(at) : [])),
  }));
}

/** Reads the first of `Orlu, P (corresponding author), Fen Univ, Leeds, England.; Dask, M (…`. */
export function readWosCorresponding(text: string | undefined): RawCorresponding | undefined {
  const [names, rest] = toPlainText(text ?? "")?.split(/ ?\((?:corresponding|reprint) author\),? ?/i, 2) ?? [];
  if (rest === undefined) return names ? { address: names } : undefined;
  return { name: splitList(names)[0], address: splitList(rest)[0] };
}

/** Reads the first of Scopus's `P. Orlu; Fen University, Leeds; email: …`, or Embase's `P. Orlu, Fen University…`. */
export function readCorresponding(text: string | undefined): RawCorresponding | undefined {
  const [first, second] = splitList(text?.split(/\be-?mail:/i, 1)[0]);
  if (first === undefined) return undefined;
  if (second !== undefined) return { name: first, address: second };
  const { address, authors } = readPersonalAffiliation(first, []);
  if (authors?.length) return { name: authors[0], address };
  return splitList(first, ",").length > 2 ? { address: first } : { name: first };
}
