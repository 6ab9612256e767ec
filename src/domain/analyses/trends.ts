// Trend topics: when each keyword was used, as in bibliometrix (Aria and Cuccurullo 2017,
// doi:10.1016/j.joi.2017.08.007).

import type { Analysis } from "./analysis.js";
import { normaliseCitations } from "./citations.js";
import { DEFAULT_MINIMUM, rankItems } from "./items.js";
import { averageKnown, findMedian, findQuantile, listKnown, listYearsBetween } from "./statistics.js";

export type TrendRow = {
  keyword: string;
  papers: number;
  quartiles: number[];
  /** The median, with a half rounded down. */
  median_year: number;
  /** The keyword's rank by papers among those with the same median year. */
  rank_in_year: number;
  mean_year: number | null;
  mean_normalised: number | null;
};

export const trends: Analysis<TrendRow, { median_year: number | null }> = {
  describe: () => ({
    title: "Trend topics",
    method: "Each keyword has the quartiles of its papers' years, by linear interpolation.",
    needs: ["keywords"],
    requires: ["keywords", "year"],
    columns: [
      ["keyword", "Keyword", "text"],
      ["papers", "Papers"],
      ["quartiles", "Quartiles of years", "year"],
      ["mean_year", "Mean year", "year"],
      ["mean_normalised", "Normalised citations"],
    ],
  }),

  run(data, { min_occurrences = DEFAULT_MINIMUM }) {
    const normalised = normaliseCitations(data.papers);
    const lastRanks = new Map<number, number>();
    const rows = rankItems(data.keywords, min_occurrences).flatMap(({ name, papers }): TrendRow[] => {
      const years = listKnown(papers.map((paper) => data.papers[paper].year)).sort((a, b) => a - b);
      if (years.length === 0) return [];
      const quartiles = [0.25, 0.5, 0.75].map((share) => findQuantile(years, share));
      const median_year = Math.floor(quartiles[1]);
      const rank_in_year = (lastRanks.get(median_year) ?? 0) + 1;
      lastRanks.set(median_year, rank_in_year);
      const mean_normalised = averageKnown(papers.map((paper) => normalised[paper]));
      return [
        {
          keyword: name,
          papers: papers.length,
          quartiles,
          median_year,
          rank_in_year,
          mean_year: averageKnown(years),
          mean_normalised,
        },
      ];
    });
    const years = listKnown(data.papers.map(({ year }) => year));
    const result = {
      parameters: { min_occurrences },
      summary: { median_year: years.length > 0 ? findMedian(years) : null },
      rows,
    };
    if (rows.length === 0)
      return { ...result, reason: `No keyword has ${min_occurrences} papers. Lower --min-occurrences.` };
    if (listYearsBetween(years).length === 1)
      return { ...result, reason: "All papers are from one year, so there is no trend. Add papers from other years." };
    return result;
  },

  listFacts: ({ median_year }) => [["Median year of all papers", median_year === null ? null : String(median_year)]],
};
