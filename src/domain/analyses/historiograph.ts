// The papers that the others cite most, and the citations among them (Garfield 2004, doi:10.1177/0165551504042802).

import { rowAt, rowLength } from "../common/sparse-rows.js";
import { compareText } from "../common/text.js";
import type { Analysis } from "./analysis.js";
import { countLocalCitations, NO_LOCAL_CITATIONS } from "./citations.js";
import { type LabelledWork, labelPaper, separateLabels } from "./labels.js";

/** `cites` has the ids of the other rows that this paper cites. */
export type HistoriographRow = LabelledWork & { local: number; citations: number | null; cites: string[] };

export const historiograph: Analysis<HistoriographRow> = {
  limit: 25,

  describe: () => ({
    title: "Historiograph",
    method: "The papers that the other papers here cite most, by year, with the citations among them (Garfield 2004).",
    needs: ["references", "firstAuthors"],
    requires: ["references"],
    uses: ["year", "citations"],
    columns: [
      ["label", "Paper"],
      ["title", "Title", "text"],
      ["local", "Local"],
      ["citations", "Citations"],
    ],
  }),

  run(data, { limit }) {
    const { citedPapers } = data.references;
    const local = countLocalCitations(data) ?? [];
    const linked = [...data.papers.keys()]
      .filter((paper) => local[paper] > 0 || rowLength(citedPapers, paper) > 0)
      .map((paper) => ({ paper, name: labelPaper(data, paper) }))
      .sort((a, b) => local[b.paper] - local[a.paper] || compareText(a.name.label, b.name.label));
    const shown = linked.slice(0, limit).sort((a, b) => (a.name.year ?? 0) - (b.name.year ?? 0));
    const shownPapers = new Set(shown.map(({ paper }) => paper));
    const rows = shown.map(({ paper, name }) => ({
      ...name,
      local: local[paper],
      citations: data.papers[paper].cited_by_count,
      cites: Array.from(rowAt(citedPapers, paper))
        .filter((cited) => shownPapers.has(cited))
        .map((cited) => data.papers[cited].id),
    }));
    const reason = rows.length === 0 ? NO_LOCAL_CITATIONS : undefined;
    return {
      parameters: {},
      summary: { links: citedPapers.items.length },
      rows: separateLabels(rows),
      count: linked.length,
      reason,
    };
  },
};
