import { givenNames, nameKey, splitName } from "../../../domain/authors/names.js";
import { distinct, groupBy, omitIfEmpty } from "../../../domain/common/collections.js";
import { toPlainText } from "../../../domain/common/markup.js";
import { fold } from "../../../domain/common/text.js";
import type { Author, CorrespondingAuthor, Institution, SourceRecord } from "../../../domain/records/record.js";
import { parseAddress } from "./addresses.js";
import { cleanValue } from "./placeholders.js";

/** One address or institution of a record, and the authors who are at it if the source says so. */
export type Affiliation = {
  address?: string;
  /** If absent, it is parsed from the address. */
  institution?: Institution;
  ror?: string;
  /** The authors' names, which may be shorter than in the list of authors. */
  authors?: string[];
};

export type RawCorresponding = { name?: string; address?: string };

const toShortKey = (author: Author): string => `${fold(splitName(author).family)} ${givenNames(author)[0]?.[0] ?? ""}`;

/** Returns a function that finds an author by name: as written, else in another form that fits one author only. */
function createAuthorFinder(authors: Author[]): (name: string) => Author[] {
  const byName = groupBy(authors, ({ name }) => name);
  let byKey: Map<string, Author[]> | undefined;
  let byShortKey: Map<string, Author[]> | undefined;
  return (written) => {
    const name = toPlainText(written) ?? "";
    const same = byName.get(name);
    if (same) return same;
    byKey ??= groupBy(authors, nameKey);
    byShortKey ??= groupBy(authors, toShortKey);
    const fitting = byKey.get(nameKey({ name })) ?? byShortKey.get(toShortKey({ name }));
    return fitting?.length === 1 ? fitting : [];
  };
}

/** Lists a record's institutions and addresses, each once, and gives every author the names of their institutions. */
export function linkAffiliations(
  authors: Author[],
  affiliations: Affiliation[],
): Pick<SourceRecord, "authors" | "institutions" | "addresses"> {
  if (affiliations.length === 0) return { authors, institutions: [] };
  const findAuthors = createAuthorFinder(authors);
  const parsed = new Map<string, Institution | undefined>();
  const institutions = new Map<string, Institution>();
  const linked = new Map<Author, string[]>();
  for (const affiliation of affiliations) {
    const address = cleanValue(affiliation.address);
    if (address && !parsed.has(address)) parsed.set(address, affiliation.institution ?? parseAddress(address)[0]);
    const found = affiliation.institution ?? parsed.get(address ?? "");
    const name = cleanValue(found?.name);
    if (!found || !name) continue;
    const key = found.id ?? `${name}|${found.country}`;
    const institution = institutions.get(key) ?? { ...found, name };
    if (affiliation.ror) institution.ror ??= affiliation.ror;
    institutions.set(key, institution);
    for (const author of affiliation.authors?.flatMap(findAuthors) ?? []) {
      if (!linked.get(author)?.push(institution.name)) linked.set(author, [institution.name]);
    }
  }
  return {
    authors: authors.map((author) => {
      const names = linked.get(author);
      return names ? { ...author, affiliations: distinct(names) } : author;
    }),
    institutions: [...institutions.values()],
    addresses: omitIfEmpty([...parsed.keys()]),
  };
}

/** Cleans the corresponding author, who is named as in the list of `authors`, and finds the country of the address. */
export function parseCorrespondingAuthor(raw: RawCorresponding, authors: Author[]): CorrespondingAuthor | undefined {
  const [written, address] = [toPlainText(raw.name ?? ""), toPlainText(raw.address ?? "")];
  const name = written && (createAuthorFinder(authors)(written)[0]?.name ?? written);
  return name || address ? { name, address, country: address && parseAddress(address)[0]?.country } : undefined;
}
