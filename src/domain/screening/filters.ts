import type { Paper } from "../paper.js";

export const FILTERED_FIELDS = [
  "curation_status",
  "year",
  "language",
  "type",
  "cited_by_count",
  "is_retracted",
] as const;
export type FilteredPaper = Pick<Paper, (typeof FILTERED_FIELDS)[number]>;

/** How the source of a filter's decision begins. */
export const FILTER_SOURCE = "filter:";

export type Criterion = {
  name: string;
  /** What a paper needs to stay. */
  criteria: string;
  /** Recorded on the papers that it rejects. */
  source: string;
  reason: string;
  /** `null` for a paper that lacks the value. */
  passes(paper: FilteredPaper): boolean | null;
};

export type Limits = {
  year_gte?: number;
  year_lte?: number;
  language?: string[];
  type?: string[];
  min_citations?: number;
  retracted?: boolean;
};

function bound(
  name: string,
  field: "year" | "cited_by_count",
  side: "gte" | "lte",
  limit: number,
  reason: string,
): Criterion {
  return {
    name,
    criteria: `${field} ${side === "gte" ? ">=" : "<="} ${limit}`,
    source: `${FILTER_SOURCE}${field}:${side}:${limit}`,
    reason,
    passes({ [field]: value }) {
      if (value === null) return null;
      return side === "gte" ? value >= limit : value <= limit;
    },
  };
}

const oneOf = (field: "language" | "type", values: string[], noun: string): Criterion => ({
  name: field,
  criteria: `${field} in ${values.join(", ")}`,
  source: `${FILTER_SOURCE}${field}:in:${values.join()}`,
  reason: `${noun} other than ${values.join(" or ")}`,
  passes: ({ [field]: value }) => (value === null ? null : values.includes(value)),
});

const NOT_RETRACTED: Criterion = {
  name: "retracted",
  criteria: "not retracted",
  source: `${FILTER_SOURCE}retracted`,
  reason: "Retracted",
  passes: (paper) => !paper.is_retracted,
};

/** In the order in which they run. */
export function criteriaOf({ year_gte, year_lte, language, type, min_citations, retracted }: Limits): Criterion[] {
  return [
    year_gte !== undefined && bound("year_gte", "year", "gte", year_gte, `Published before ${year_gte}`),
    year_lte !== undefined && bound("year_lte", "year", "lte", year_lte, `Published after ${year_lte}`),
    language !== undefined && oneOf("language", language, "Language"),
    type !== undefined && oneOf("type", type, "Type"),
    min_citations !== undefined &&
      bound("min_citations", "cited_by_count", "gte", min_citations, `Citation count under ${min_citations}`),
    retracted === true && NOT_RETRACTED,
  ].filter((criterion) => criterion !== false);
}

export type FilterStep<Item> = {
  criterion: Criterion;
  before: number;
  excluded: Item[];
  /** Accepted papers that fail it, and stay. */
  spared: Item[];
  /** Undecided papers that stay for want of the value. */
  unknown: number;
};

/** Runs each criterion on what the one before it left. `papers` are those that are not rejected. */
export function runFilters<Item extends FilteredPaper>(
  papers: readonly Item[],
  criteria: readonly Criterion[],
): FilterStep<Item>[] {
  const isUndecided = (paper: Item): boolean => paper.curation_status === "candidate";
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
