// Merges the author lists and the institutions of a paper's records. The lists come in the order of their priority.
import { institutionKey } from "../authors/institutions.js";
import { shortName } from "../authors/names.js";
import { distinct, groupBy, pickBest, sumBy } from "../common/collections.js";
import type { Author, Institution } from "../records/record.js";

const hasOpenAlexId = (author: Author): boolean => author.id?.startsWith("A") ?? false;
const groupByShortName = (authors: Author[]): Map<string, Author[]> => groupBy(authors, (author) => shortName(author));

/**
 * Takes the most complete author list, unmixed with the others. An author's id, ORCID and affiliations are copied from
 * another list if the family name and initial occur exactly once in both lists. Affiliations are given the names that
 * they have in the merged `institutions`, and those that are not among them are dropped.
 */
export function mergeAuthors(lists: Author[][], institutions: Institution[]): Author[] {
  const fullest = pickBest(
    lists,
    (list) => list.length,
    (list) => list.filter(hasOpenAlexId).length,
    (list) => list.filter((author) => author.id).length,
    (list) => sumBy(list, ({ name }) => name.match(/\p{Ll}/gu)?.length ?? 0),
  );
  const names = new Map(institutions.map(({ name }) => [institutionKey(name), name] as const).reverse());
  const addAffiliations = (author: Author, listed: string[] = []): Author => {
    const known = listed.flatMap((name) => names.get(institutionKey(name)) ?? []);
    if (known.length > 0) author.affiliations = distinct([...(author.affiliations ?? []), ...known]);
    return author;
  };
  const authors = (fullest ?? []).map(({ affiliations, ...author }) => addAffiliations(author, affiliations));
  const others = lists.filter(
    (list) => list !== fullest && list.some(({ id, orcid, affiliations }) => id ?? orcid ?? affiliations),
  );
  const authorsByName = groupByShortName(others.length > 0 ? authors : []);
  for (const list of others) {
    for (const [name, [other, namesake]] of groupByShortName(list)) {
      const [author, ownNamesake] = authorsByName.get(name) ?? [];
      if (!author || namesake || ownNamesake) continue;
      if (other.id && (!author.id || (hasOpenAlexId(other) && !hasOpenAlexId(author)))) author.id = other.id;
      if (other.orcid) author.orcid ??= other.orcid;
      addAffiliations(author, other.affiliations);
    }
  }
  return authors;
}

/**
 * Takes the most complete list of institutions, and only missing countries and ROR ids from the others. Sources spell an
 * institution so differently that a union of the lists would count it twice.
 */
export function mergeInstitutions(lists: Institution[][]): Institution[] {
  const fullest = pickBest(
    lists,
    (list) => list.filter(({ id }) => id).length,
    (list) => list.length,
  );
  const byName = groupBy(lists.flat(), ({ name }) => institutionKey(name));
  return (fullest ?? []).map((institution) => {
    const same = [institution, ...(byName.get(institutionKey(institution.name)) ?? [])];
    const country = same.find((other) => other.country)?.country;
    const ror = same.find((other) => other.ror && (other.country ?? country) === country)?.ror;
    return { ...institution, ...(country && { country }), ...(ror && { ror }) };
  });
}
