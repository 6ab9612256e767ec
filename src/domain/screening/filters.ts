// The automatic filters of `curate filter`, which reject undecided papers by year, language, type, citations or
// retraction.
import type { Paper } from "../records/paper.js";
import { awaits } from "./stages.js";

export const FILTERED_FIELDS = [
  "curation_status",
  "stage",
  "year",
  "language",
  "type",
  "cited_by_count",
  "is_retracted",
] as const;
type FilteredPaper = Pick<Paper, (typeof FILTERED_FIELDS)[number]>;

/** The prefix of `source` in every decision that a filter made. */
export const FILTER_SOURCE = "filter:";

export type Criterion = {
  /** Stored as the `source` of the filter's rejections, as in `filter:year:gte:1995`. */
  source: string;
  reason: string;
  /** Returns `null` if the paper has no value for the field. */
  passes(paper: FilteredPaper): boolean | null;
};

type Limits = {
  year_gte?: number;
  year_lte?: number;
  language?: string[];
  type?: string[];
  min_citations?: number;
  retracted?: boolean;
};

function createBound(field: "year" | "cited_by_count", side: "gte" | "lte", limit: number, reason: string): Criterion {
  return {
    source: `${FILTER_SOURCE}${field}:${side}:${limit}`,
    reason,
    passes({ [field]: value }) {
      if (value === null) return null;
      return side === "gte" ? value >= limit : value <= limit;
    },
  };
}

const createOneOf = (field: "language" | "type", values: string[], noun: string): Criterion => ({
  source: `${FILTER_SOURCE}${field}:in:${values.join()}`,
  reason: `${noun} other than ${values.join(" or ")}`,
  passes: ({ [field]: value }) => (value === null ? null : values.includes(value)),
});

const NOT_RETRACTED: Criterion = {
  source: `${FILTER_SOURCE}retracted`,
  reason: "Retracted",
  passes: (paper) => !paper.is_retracted,
};

/** Turns the filter flags into criteria, in the order in which they are applied. */
export function parseCriteria({ year_gte, year_lte, language, type, min_citations, retracted }: Limits): Criterion[] {
  return [
    year_gte !== undefined && createBound("year", "gte", year_gte, `Published before ${year_gte}`),
    year_lte !== undefined && createBound("year", "lte", year_lte, `Published after ${year_lte}`),
    language !== undefined && createOneOf("language", language, "Language"),
    type !== undefined && createOneOf("type", type, "Type"),
    min_citations !== undefined &&
      createBound("cited_by_count", "gte", min_citations, `Citation count under ${min_citations}`),
    retracted === true && NOT_RETRACTED,
  ].filter((criterion) => criterion !== false);
}

const SIGNS: Record<string, string> = { gte: ">=", lte: "<=" };

/** Turns a stored `source` back into the filter's name and the condition that a paper must meet. */
export function describeFilter(source: string): { name: string; criteria: string } {
  const [, field, operator, values = ""] = source.split(":");
  if (operator === undefined) return { name: field, criteria: `not ${field}` };
  const name = field === "year" ? `year_${operator}` : field === "cited_by_count" ? "min_citations" : field;
  return { name, criteria: `${field} ${SIGNS[operator] ?? operator} ${values.replaceAll(",", ", ")}` };
}

type FilterStep<Item> = {
  criterion: Criterion;
  before: number;
  excluded: Item[];
  /** Papers that fail the criterion but are kept, because they have already passed screening. */
  spared: Item[];
  /** The number of undecided papers that are kept because they have no value for the field. */
  unknown: number;
};

/** Applies each criterion to the papers that the previous one kept. `papers` must not include rejected papers. */
export function runFilters<Item extends FilteredPaper>(
  papers: readonly Item[],
  criteria: readonly Criterion[],
): FilterStep<Item>[] {
  const isUndecided = (paper: Item): boolean =>
    awaits({ status: paper.curation_status, stage: paper.stage ?? "screening" }, "screening");
  let remaining = papers;
  return criteria.map((criterion) => {
    const failing = remaining.filter((paper) => criterion.passes(paper) === false);
    const step = {
      criterion,
      before: remaining.length,
      excluded: failing.filter(isUndecided),
      spared: failing.filter((paper) => !isUndecided(paper)),
      unknown: remaining.filter((paper) => isUndecided(paper) && criterion.passes(paper) === null).length,
    };
    const excluded = new Set(step.excluded);
    remaining = remaining.filter((paper) => !excluded.has(paper));
    return step;
  });
}
