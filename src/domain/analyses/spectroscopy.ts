// Reference publication year spectroscopy (Marx et al. 2014, doi:10.1002/asi.23089).

import { sumBy } from "../common/collections.js";
import { countOccurrences } from "../common/sparse-rows.js";
import { formatNumber } from "../common/text.js";
import type { Analysis } from "./analysis.js";
import type { AnalysisData } from "./data.js";
import { getPublicId, labelWork } from "./labels.js";
import { findMedian, listYearsBetween } from "./statistics.js";

export type SpectroscopyRow = {
  year: number;
  references: number;
  deviation: number;
  most_cited: string | null;
  most_cited_id: string | null;
  most_cited_papers: number | null;
};

const EARLIEST_YEAR = 1500;
/** Where a smaller share of the references has a year, the peaks say more about which were described. */
const LOW_COVERAGE = 0.5;

/** For each plausible year, its references and its most cited work. */
function countByYear({ papers, references, citedWorks }: AnalysisData, counts: Int32Array) {
  const latest = (listYearsBetween(papers.map(({ year }) => year)).at(-1) ?? Infinity) + 1;
  const years = new Map<number, { references: number; top: number }>();
  for (let work = 0; work < references.workCount; work++) {
    const year = citedWorks.years[work];
    if (counts[work] === 0 || year < EARLIEST_YEAR || year > latest) continue;
    const entry = years.get(year) ?? { references: 0, top: work };
    entry.references += counts[work];
    if (counts[work] > counts[entry.top]) entry.top = work;
    years.set(year, entry);
  }
  return years;
}

export const spectroscopy: Analysis<SpectroscopyRow, { references: number; with_year: number }> = {
  describe: () => ({
    title: "Reference publication year spectroscopy",
    method:
      "Each citation of a work is counted under the work's year. The deviation is that count minus the median of " +
      "the five years around it (Marx et al. 2014). The table has the largest deviations first.",
    needs: ["references", "citedWorks"],
    requires: ["references"],
    columns: [
      ["year", "Year", "year"],
      ["references", "References"],
      ["deviation", "Deviation"],
      ["most_cited", "Most cited work", "text"],
      ["most_cited_papers", "Its citing papers"],
    ],
  }),

  run(data) {
    const counts = countOccurrences(data.references.ofPapers.items, data.references.workCount);
    const byYear = countByYear(data, counts);
    const years = listYearsBetween(byYear.keys());
    const series = years.map((year) => byYear.get(year)?.references ?? 0);
    const rows = years.map((year, at): SpectroscopyRow => {
      const top = byYear.get(year)?.top;
      const work = top === undefined ? undefined : labelWork(data.citedWorks.describe(top));
      return {
        year,
        references: series[at],
        deviation: series[at] - findMedian(series.slice(Math.max(at - 2, 0), at + 3)),
        most_cited: work?.label ?? null,
        most_cited_id: work ? getPublicId(work) : null,
        most_cited_papers: top === undefined ? null : counts[top],
      };
    });
    const summary = { references: data.references.ofPapers.items.length, with_year: sumBy(series, (count) => count) };
    const advice = "b2g seed --resolve fetches the years of works that are known only by their OpenAlex id.";
    const isSparse = summary.with_year > 0 && summary.with_year < LOW_COVERAGE * summary.references;
    const coverage = `Only ${formatNumber(summary.with_year)} of ${formatNumber(summary.references)} references have a year`;
    return {
      parameters: {},
      summary,
      rows: rows.sort((a, b) => b.deviation - a.deviation || b.references - a.references),
      notes: isSparse ? [`${coverage}, so the peaks may not be the field's. ${advice}`] : [],
      reason: rows.length === 0 ? `No cited work has a year. ${advice}` : undefined,
    };
  },

  listFacts: ({ references, with_year }) => [
    ["References", references],
    ["With a year", with_year],
  ],
};
