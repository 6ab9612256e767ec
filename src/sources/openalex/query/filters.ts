// Translates a search's limits by year, type and language into OpenAlex filters.
import { distinct } from "../../../domain/common/collections.js";
import { allOf, type Expression, listLeaves } from "../../../domain/query/search/expression.js";
import { createMatcher } from "../../../domain/query/search/match.js";
import { emptyRecord } from "../../../domain/records/record.js";

const LAST_YEAR = 9999;

/**
 * Alternative lists of filters, each needing its own query. `[]` means that nothing can match, and `[[]]` that no
 * filter is needed.
 */
type FilterChoices = string[][];

export const buildDateFilters = (from: string | undefined, to: string | undefined): string[] => [
  ...(from === undefined ? [] : [`from_publication_date:${from}`]),
  ...(to === undefined ? [] : [`to_publication_date:${to}`]),
];

/** One pair of date filters for each range of consecutive years that the clauses allow. */
export function buildYearFilters(clauses: Expression[]): FilterChoices {
  if (clauses.length === 0) return [[]];
  const matches = createMatcher(allOf(clauses));
  const allows = (year: number): boolean =>
    year >= 1 && year <= LAST_YEAR && matches({ ...emptyRecord("other"), year });
  const bounds = clauses
    .flatMap(listLeaves)
    .flatMap((leaf) => (leaf.kind === "years" ? [leaf.from ?? 1, leaf.to ?? 1] : []));
  const edges = distinct([1, LAST_YEAR, ...bounds.flatMap((year) => [year - 1, year, year + 1])]).sort((a, b) => a - b);
  const ends = edges.filter((year) => allows(year) && !allows(year + 1));
  const day = (year: number, rest: string): string => `${String(year).padStart(4, "0")}-${rest}`;
  return edges
    .filter((year) => allows(year) && !allows(year - 1))
    .map((from, run) =>
      buildDateFilters(
        from === 1 ? undefined : day(from, "01-01"),
        ends[run] === LAST_YEAR ? undefined : day(ends[run], "12-31"),
      ),
    );
}

/** The filter for type or language: either the allowed values (`a|b`) or the excluded ones (`!a|b`). */
export function buildFacetFilters(name: "type" | "language", clauses: Expression[]): FilterChoices {
  if (clauses.length === 0) return [[]];
  const matches = createMatcher(allOf(clauses));
  const allows = (value: string | undefined): boolean => matches({ ...emptyRecord("other"), [name]: value });
  const named = distinct(clauses.flatMap(listLeaves).flatMap((leaf) => (leaf.kind === name ? [leaf.value] : [])));
  const allowsOthers = allows(undefined);
  const exceptions = named.filter((value) => allows(value) !== allowsOthers);
  if (exceptions.length === 0) return allowsOthers ? [[]] : [];
  return [[`${name}:${allowsOthers ? "!" : ""}${exceptions.join("|")}`]];
}
