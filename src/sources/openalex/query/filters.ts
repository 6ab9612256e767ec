import { distinct } from "../../../domain/common/collections.js";
import { allOf, type Expression, leavesOf } from "../../../domain/query/search/expression.js";
import { matcher } from "../../../domain/query/search/match.js";
import { emptyRecord } from "../../../domain/records/record.js";

const LAST_YEAR = 9999;

/** Alternatives, each a list of filters. None means that nothing can match. */
type FilterChoices = string[][];

export const dateFilters = (from: string | undefined, to: string | undefined): string[] => [
  ...(from === undefined ? [] : [`from_publication_date:${from}`]),
  ...(to === undefined ? [] : [`to_publication_date:${to}`]),
];

/** One choice for each unbroken run of years that the clauses allow. */
export function yearFilters(clauses: Expression[]): FilterChoices {
  if (clauses.length === 0) return [[]];
  const matches = matcher(allOf(clauses));
  const allows = (year: number): boolean =>
    year >= 1 && year <= LAST_YEAR && matches({ ...emptyRecord("other"), year });
  const bounds = clauses
    .flatMap(leavesOf)
    .flatMap((leaf) => (leaf.kind === "years" ? [leaf.from ?? 1, leaf.to ?? 1] : []));
  const edges = distinct([1, LAST_YEAR, ...bounds.flatMap((year) => [year - 1, year, year + 1])]).sort((a, b) => a - b);
  const ends = edges.filter((year) => allows(year) && !allows(year + 1));
  const day = (year: number, rest: string): string => `${String(year).padStart(4, "0")}-${rest}`;
  return edges
    .filter((year) => allows(year) && !allows(year - 1))
    .map((from, run) =>
      dateFilters(
        from === 1 ? undefined : day(from, "01-01"),
        ends[run] === LAST_YEAR ? undefined : day(ends[run], "12-31"),
      ),
    );
}

export function facetFilters(name: "type" | "language", clauses: Expression[]): FilterChoices {
  if (clauses.length === 0) return [[]];
  const matches = matcher(allOf(clauses));
  const allows = (value: string | undefined): boolean => matches({ ...emptyRecord("other"), [name]: value });
  const named = distinct(clauses.flatMap(leavesOf).flatMap((leaf) => (leaf.kind === name ? [leaf.value] : [])));
  const others = allows(undefined);
  const exceptions = named.filter((value) => allows(value) !== others);
  if (exceptions.length === 0) return others ? [[]] : [];
  return [[`${name}:${others ? "!" : ""}${exceptions.join("|")}`]];
}
