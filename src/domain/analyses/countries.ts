// Single-country and multiple-country papers, the customary table of bibliometrix (Aria and Cuccurullo 2017,
// doi:10.1016/j.joi.2017.08.007).

import { rowAt, rowLength, type SparseRows } from "../common/sparse-rows.js";
import { compareText } from "../common/text.js";
import { project } from "../networks/projection.js";
import { formatCountry } from "../records/country-name.js";
import type { Analysis } from "./analysis.js";
import type { AnalysisData, Items } from "./data.js";
import { rankItems } from "./items.js";
import { sumKnown } from "./statistics.js";

export type CountryRow = { country: string; country_name: string; citations: number | null } & Record<
  "papers" | "single" | "multiple",
  number
>;
type Link = { a: string; b: string; weight: number };

const LINKS_LISTED = 10;

/** Gives each paper one country: that of its corresponding address if it is among the paper's, else the first. */
function findLeadCountries({ countries: { names, ofPapers }, correspondingCountries }: AnalysisData): SparseRows {
  const start = new Int32Array(ofPapers.start.length);
  const leads: number[] = [];
  for (const [paper, corresponding] of correspondingCountries.entries()) {
    const own = rowAt(ofPapers, paper);
    if (own.length > 0) leads.push(own.find((country) => names[country] === corresponding) ?? own[0]);
    start[paper + 1] = leads.length;
  }
  return { start, items: Int32Array.from(leads) };
}

function listHeaviestLinks({ names, ofPapers }: Items): Link[] {
  const { edges } = project(ofPapers, names.length, {
    counting: "full",
    minWeight: 0,
    maxNodes: Infinity,
    maxEdges: Infinity,
  });
  return Array.from(edges.weight, (weight, at) => ({ a: names[edges.source[at]], b: names[edges.target[at]], weight }))
    .sort((x, y) => y.weight - x.weight || compareText(x.a, y.a) || compareText(x.b, y.b))
    .slice(0, LINKS_LISTED);
}

export const countries: Analysis<CountryRow, { links: Link[] }> = {
  ownFlags: ["credit"],
  variants: { lead: { credit: "lead" }, all: { credit: "all" } },

  describe: ({ credit = "lead" }) => ({
    title: `Single- and multiple-country papers, by ${credit === "lead" ? "lead country" : "every address"}`,
    method: `A paper is multiple-country if its addresses name more than one. ${
      credit === "lead"
        ? "It is credited to the country of its corresponding address, or else of its first."
        : "It is credited in full to each of them."
    }`,
    needs: ["countries", "correspondingCountries"],
    requires: ["countries"],
    uses: ["citations"],
    columns: [
      ["country_name", "Country", "text"],
      ["papers", "Papers"],
      ["single", "Single-country"],
      ["multiple", "Multiple-country"],
      ["citations", "Citations"],
    ],
  }),

  run(data, { credit = "lead", min_occurrences = 1 }) {
    const { names, ofPapers } = data.countries;
    const credited = { names, ofPapers: credit === "lead" ? findLeadCountries(data) : ofPapers };
    const rows = rankItems(credited, min_occurrences).map(({ name, papers }) => {
      const single = papers.filter((paper) => rowLength(ofPapers, paper) === 1).length;
      return {
        country: name,
        country_name: formatCountry(name),
        papers: papers.length,
        single,
        multiple: papers.length - single,
        citations: sumKnown(papers.map((paper) => data.papers[paper].cited_by_count)),
      };
    });
    const reason = rows.length === 0 ? `No country has ${min_occurrences} papers. Lower --min-occurrences.` : undefined;
    return {
      parameters: { credit, min_occurrences },
      summary: { links: listHeaviestLinks(data.countries) },
      rows,
      reason,
    };
  },

  listFacts: ({ links }) => [
    [
      "Most joint papers",
      links
        .slice(0, 3)
        .map(({ a, b, weight }) => `${formatCountry(a)} and ${formatCountry(b)} (${weight})`)
        .join("; ") || null,
    ],
  ],
};
