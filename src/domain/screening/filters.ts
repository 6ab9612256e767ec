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

/** How the source of a filter's decision begins. */
export const FILTER_SOURCE = "filter:";

export type Criterion = {
  /** Recorded on the papers that it rejects, as in `filter:year:gte:1995`. */
  source: string;
  reason: string;
  /** `null` for a paper that lacks the value. */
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

function bound(field: "year" | "cited_by_count", side: "gte" | "lte", limit: number, reason: string): Criterion {
  return {
    source: `${FILTER_SOURCE}${field}:${side}:${limit}`,
    reason,
    passes({ [field]: value }) {
      if (value === null) return null;
      return side === "gte" ? value >= limit : value <= limit;
    },
  };
}

const oneOf = (field: "language" | "type", values: string[], noun: string): Criterion => ({
  source: `${FILTER_SOURCE}${field}:in:${values.join()}`,
  reason: `${noun} other than ${values.join(" or ")}`,
  passes: ({ [field]: value }) => (value === null ? null : values.includes(value)),
});

const NOT_RETRACTED: Criterion = {
  source: `${FILTER_SOURCE}retracted`,
  reason: "Retracted",
  passes: (paper) => !paper.is_retracted,
};

/** In the order in which they run. */
export function parseCriteria({ year_gte, year_lte, language, type, min_citations, retracted }: Limits): Criterion[] {
  return [
    year_gte !== undefined && bound("year", "gte", year_gte, `Published before ${year_gte}`),
    year_lte !== undefined && bound("year", "lte", year_lte, `Published after ${year_lte}`),
    language !== undefined && oneOf("language", language, "Language"),
    type !== undefined && oneOf("type", type, "Type"),
    min_citations !== undefined &&
      bound("cited_by_count", "gte", min_citations, `Citation count under ${min_citations}`),
    retracted === true && NOT_RETRACTED,
  ].filter((criterion) => criterion !== false);
}

const SIGNS: Record<string, string> = { gte: ">=", lte: "<=" };

/** The name of the filter with this `source`, and what a paper needs to pass it. */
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
  /** Papers that fail it, and stay because they have passed screening. */
  spared: Item[];
  /** Undecided papers that stay for want of the value. */
  unknown: number;
};

/** Runs each criterion on what the one before it left. `papers` are those that are not rejected. */
export function runFilters<Item extends FilteredPaper>(
  papers: readonly Item[],
  criteria: readonly Criterion[],
): FilterStep<Item>[] {
  const isUndecided = (paper: Item): boolean =>
    awaits({ status: paper.curation_status, stage: paper.stage ?? "screening" }, "screening");
  let left = papers;
  return criteria.map((criterion) => {
    const failing = left.filter((paper) => criterion.passes(paper) === false);
    const step = {
      criterion,
      before: left.length,
      excluded: failing.filter(isUndecided),
      spared: failing.filter((paper) => !isUndecided(paper)),
      unknown: left.filter((paper) => isUndecided(paper) && criterion.passes(paper) === null).length,
    };
    const gone = new Set(step.excluded);
    left = left.filter((paper) => !gone.has(paper));
    return step;
  });
}
