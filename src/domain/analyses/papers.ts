// The most cited papers, with the global and local count side by side (Garfield 2004, doi:10.1177/0165551504042802).

import { compareText } from "../common/text.js";
import type { Analysis } from "./analysis.js";
import { chooseReferenceYear, countLocalCitations, dividePerYear, normaliseCitations } from "./citations.js";
import { type LabelledWork, labelPaper } from "./labels.js";
import { roundKnown } from "./statistics.js";

export type PaperRow = LabelledWork & Record<"citations" | "local" | "per_year" | "normalised", number | null>;

export const papers: Analysis<PaperRow, Record<"links" | "cited_papers", number | null>> = {
  describe: () => ({
    title: "Most cited papers",
    method:
      "Citations are the database's count, and local citations those from the other papers here (Garfield 2004). " +
      "Per year runs to the reference year. Normalised is citations ÷ the mean of the papers of the same year.",
    needs: ["references", "firstAuthors"],
    requires: [],
    uses: ["citations", "references", "year"],
    columns: [
      ["label", "Paper"],
      ["title", "Title", "text"],
      ["citations", "Citations"],
      ["local", "Local"],
      ["per_year", "Per year"],
      ["normalised", "Normalised"],
    ],
  }),

  run(data, options) {
    const referenceYear = chooseReferenceYear(data.papers, options);
    const normalised = normaliseCitations(data.papers);
    const local = countLocalCitations(data);
    const hasCounts = data.papers.some(({ cited_by_count }) => cited_by_count !== null);
    const getCount = (row: PaperRow): number => (hasCounts ? row.citations : row.local) ?? -1;
    const rows = data.papers
      .map(({ cited_by_count: citations, year }, paper) => ({
        ...labelPaper(data, paper),
        citations,
        local: local?.[paper] ?? null,
        per_year: roundKnown(dividePerYear(citations, year, referenceYear)),
        normalised: roundKnown(normalised[paper]),
      }))
      .sort((a, b) => getCount(b) - getCount(a) || compareText(a.label, b.label));
    const result = {
      parameters: { reference_year: referenceYear },
      summary: {
        links: local && data.references.citedPapers.items.length,
        cited_papers: local?.filter((count) => count > 0).length ?? null,
      },
    };
    if (hasCounts) return { ...result, rows };
    if (local)
      return { ...result, rows, notes: ["No paper has a citation count, so the order is by local citations."] };
    const reason = "No paper has a citation count or references. Export them too, or run b2g seed --resolve.";
    return { ...result, rows: [], reason };
  },

  listFacts: ({ links, cited_papers }) => [
    ["Local citations", links],
    ["Papers cited locally", cited_papers],
  ],
};
