// The measures of a paper's citations that several analyses share.

import { groupBy } from "../common/collections.js";
import { countOccurrences } from "../common/sparse-rows.js";
import type { Options } from "./analysis.js";
import type { AnalysedPaper, AnalysisData } from "./data.js";
import { listKnown, listYearsBetween, sumKnown } from "./statistics.js";

/** The year from which ages run. It is not the clock's, so that a result does not change in January. */
export const chooseReferenceYear = (papers: readonly AnalysedPaper[], { reference_year }: Options): number | null =>
  reference_year ?? listYearsBetween(papers.map(({ year }) => year)).at(-1) ?? null;

/** An amount ÷ the years from `year` to the reference year, both included. */
export const dividePerYear = (
  amount: number | null,
  year: number | null,
  referenceYear: number | null,
): number | null =>
  amount === null || year === null || referenceYear === null || year > referenceYear
    ? null
    : amount / (referenceYear - year + 1);

/** Each paper's citations ÷ the mean of the papers of its year (Waltman et al. 2011, doi:10.1016/j.joi.2010.08.001). */
export function normaliseCitations(papers: readonly AnalysedPaper[]): (number | null)[] {
  const means = new Map<number | null, number>();
  for (const [year, sameYear] of groupBy(papers, (paper) => paper.year)) {
    const counts = listKnown(sameYear.map((paper) => paper.cited_by_count));
    if (year !== null && counts.length > 0) means.set(year, (sumKnown(counts) ?? 0) / counts.length);
  }
  return papers.map(({ year, cited_by_count: count }) => {
    const mean = means.get(year);
    return count === null || !mean ? null : count / mean;
  });
}

/** For each paper, how many of the others cite it. Null if no paper has references. */
export const countLocalCitations = ({ papers, references }: AnalysisData): Int32Array | null =>
  references.ofPapers.items.length > 0 ? countOccurrences(references.citedPapers.items, papers.length) : null;

/** Hirsch's h (2005, doi:10.1073/pnas.0507655102) and Egghe's g (2006, doi:10.1007/s11192-006-0144-7). */
export function computeIndexes(citations: readonly (number | null)[]): Record<"h" | "g", number | null> {
  const falling = listKnown(citations).sort((a, b) => b - a);
  if (falling.length === 0) return { h: null, g: null };
  let [h, g, sum] = [0, 0, 0];
  for (const [at, count] of falling.entries()) {
    sum += count;
    if (count > at) h = at + 1;
    if (sum >= (at + 1) ** 2) g = at + 1;
  }
  return { h, g };
}

export const NO_LOCAL_CITATIONS = "No paper cites another of these papers. b2g chain adds papers that do.";
