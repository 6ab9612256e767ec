/** The means by which an overlay colours the nodes of a map. */

import { rowAt, type SparseRows, transpose } from "../common/sparse-rows.js";
import type { NetworkNode } from "./network.js";

type Paper = { year: number | null; cited_by_count: number | null };
type Means = Pick<NetworkNode, "mean_year" | "mean_citations" | "mean_normalised">;

/** Each paper's citations divided by the mean of the papers of its year, or NaN where that mean is 0 or unknown. */
function normaliseCitations(papers: readonly Paper[]): Float64Array {
  const years = new Map<number | null, { citations: number; papers: number }>();
  for (const { year, cited_by_count } of papers) {
    if (year === null || cited_by_count === null) continue;
    const sums = years.get(year) ?? { citations: 0, papers: 0 };
    years.set(year, { citations: sums.citations + cited_by_count, papers: sums.papers + 1 });
  }
  return Float64Array.from(papers, ({ year, cited_by_count }) => {
    const sums = years.get(year);
    return sums && cited_by_count !== null ? (cited_by_count * sums.papers) / sums.citations : NaN;
  });
}

/** The mean of the chosen values that are known, to four decimals. */
function average(values: Float64Array, chosen: Int32Array): number | undefined {
  let sum = 0;
  let count = 0;
  for (let at = 0; at < chosen.length; at++) {
    if (Number.isNaN(values[chosen[at]])) continue;
    sum += values[chosen[at]];
    count++;
  }
  return count === 0 ? undefined : Math.round((1e4 * sum) / count) / 1e4;
}

/** Creates a function that gives the means over a node's papers. `nodesOfPapers` has a row for each of `papers`. */
export function createMeansFinder(
  papers: readonly Paper[],
  nodesOfPapers: SparseRows,
  nodeCount: number,
): (node: number) => Means {
  const papersOf = transpose(nodesOfPapers, nodeCount);
  const years = Float64Array.from(papers, ({ year }) => year ?? NaN);
  const citations = Float64Array.from(papers, ({ cited_by_count }) => cited_by_count ?? NaN);
  const normalised = normaliseCitations(papers);
  return (node) => {
    const own = rowAt(papersOf, node);
    return {
      mean_year: average(years, own),
      mean_citations: average(citations, own),
      mean_normalised: average(normalised, own),
    };
  };
}
