// The works that most papers cite, in the library or not (Garfield 2004, doi:10.1177/0165551504042802).

import { countOccurrences, findIndexesAtLeast } from "../common/sparse-rows.js";
import { compareText } from "../common/text.js";
import type { Analysis } from "./analysis.js";
import { describeUnnamed, getPublicId, type LabelledWork, labelWork } from "./labels.js";

export type ReferenceRow = LabelledWork & { venue: string | null; papers: number };

export const references: Analysis<ReferenceRow> = {
  describe: () => ({
    title: "Most cited references",
    method: "Cited works are ranked by the papers here that cite them. Spellings of one work are counted as one.",
    needs: ["references", "citedWorks"],
    requires: ["references"],
    columns: [
      ["label", "Cited work"],
      ["venue", "Source", "text"],
      ["doi", "DOI", "text"],
      ["papers", "Citing papers"],
    ],
  }),

  run({ references: { ofPapers, workCount }, citedWorks }, { min_occurrences = 1, limit }) {
    const counts = countOccurrences(ofPapers.items, workCount);
    const works = findIndexesAtLeast(counts, min_occurrences);
    // There may be millions of works, so only those that can be within the limit are named.
    const fewest = works.map((work) => counts[work]).sort()[Math.max(works.length - limit, 0)];
    const rows = Array.from(
      works.filter((work) => counts[work] >= fewest),
      (work): ReferenceRow => {
        const described = citedWorks.describe(work);
        return { ...labelWork(described), venue: described.venue, papers: counts[work] };
      },
    )
      .sort(
        (a, b) => b.papers - a.papers || compareText(a.label, b.label) || compareText(getPublicId(a), getPublicId(b)),
      )
      .slice(0, limit);
    const reason =
      works.length === 0 ? `No work is cited by ${min_occurrences} papers. Lower --min-occurrences.` : undefined;
    return {
      parameters: { min_occurrences },
      summary: {},
      rows,
      count: works.length,
      notes: describeUnnamed(rows),
      reason,
    };
  },
};
