// The output and impact of authors, sources, institutions or countries: h and m (Hirsch 2005,
// doi:10.1073/pnas.0507655102), g (Egghe 2006, doi:10.1007/s11192-006-0144-7) and mean normalised citations (Waltman
// et al. 2011, doi:10.1016/j.joi.2010.08.001).

import { countValues, sumBy } from "../common/collections.js";
import { rowLength } from "../common/sparse-rows.js";
import { capitalise } from "../common/text.js";
import { formatCountry } from "../records/country-name.js";
import type { Analysis, OwnOptions } from "./analysis.js";
import {
  chooseReferenceYear,
  computeIndexes,
  countLocalCitations,
  dividePerYear,
  normaliseCitations,
} from "./citations.js";
import { rankItems } from "./items.js";
import { averageKnown, listKnown, round, roundKnown, sumKnown } from "./statistics.js";

export type ImpactRow = {
  name: string;
  country_name?: string;
  papers: number;
  fractional: number;
  papers_by_year: Record<number, number>;
} & Record<"citations" | "local" | "h" | "g" | "m" | "mean_normalised", number | null>;

const KINDS = { author: "authors", source: "sources", institution: "institutions", country: "countries" } as const;
const getSubject = ({ of = "author" }: OwnOptions): keyof typeof KINDS => of as keyof typeof KINDS;

export const impact: Analysis<ImpactRow> = {
  ownFlags: ["of"],
  subjects: ["author", "source", "institution", "country"],
  variants: {
    authors: { of: "author" },
    sources: { of: "source" },
    institutions: { of: "institution" },
    countries: { of: "country" },
  },

  describe(options) {
    const subject = getSubject(options);
    return {
      title: `Most productive ${KINDS[subject]}`,
      method:
        `A paper counts once for each ${subject}; the fractional count divides it among them. h, m (Hirsch 2005) and ` +
        "g (Egghe 2006) describe these papers alone. Local citations come from these papers. Normalised citations " +
        "are the mean of each paper's citations ÷ the mean of its year (Waltman et al. 2011).",
      needs: [KINDS[subject], "references"],
      requires: [KINDS[subject]],
      uses: ["citations", "year", "references"],
      columns: [
        [subject === "country" ? "country_name" : "name", capitalise(subject), "text"],
        ["papers", "Papers"],
        ["fractional", "Fractional"],
        ["citations", "Citations"],
        ["local", "Local"],
        ["h", "h"],
        ["g", "g"],
        ["m", "m"],
        ["mean_normalised", "Normalised"],
      ],
    };
  },

  run(data, options) {
    const subject = getSubject(options);
    const items = data[KINDS[subject]];
    const { min_occurrences = 1, limit } = options;
    const referenceYear = chooseReferenceYear(data.papers, options);
    const normalised = normaliseCitations(data.papers);
    const local = countLocalCitations(data);
    const ranked = rankItems(items, min_occurrences);
    const rows = ranked.slice(0, limit).map(({ name, papers }): ImpactRow => {
      const citations = papers.map((paper) => data.papers[paper].cited_by_count);
      const years = listKnown(papers.map((paper) => data.papers[paper].year)).sort((a, b) => a - b);
      const { h, g } = computeIndexes(citations);
      return {
        name,
        ...(subject === "country" && { country_name: formatCountry(name) }),
        papers: papers.length,
        fractional: round(sumBy(papers, (paper) => 1 / rowLength(items.ofPapers, paper))),
        citations: sumKnown(citations),
        local: local && sumBy(papers, (paper) => local[paper]),
        h,
        g,
        m: roundKnown(dividePerYear(h, years.at(0) ?? null, referenceYear)),
        mean_normalised: averageKnown(papers.map((paper) => normalised[paper])),
        papers_by_year: Object.fromEntries(countValues(years)),
      };
    });
    const parameters = { of: subject, min_occurrences, reference_year: referenceYear };
    const reason =
      ranked.length === 0 ? `No ${subject} has ${min_occurrences} papers. Lower --min-occurrences.` : undefined;
    return { parameters, summary: {}, rows, count: ranked.length, reason };
  },
};
