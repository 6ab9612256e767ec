// The table that opens a bibliometric paper, and the papers of each year.

import { countValues } from "../common/collections.js";
import { countOccurrences, findIndexesAtLeast, type SparseRows } from "../common/sparse-rows.js";
import { compareText, fold, formatCount, formatNumber } from "../common/text.js";
import type { Analysis, Fact, Options } from "./analysis.js";
import { chooseReferenceYear, computeIndexes, dividePerYear } from "./citations.js";
import type { AnalysisData, Items } from "./data.js";
import { averageKnown, listKnown, listRowLengths, listYearsBetween, round, sumKnown } from "./statistics.js";

export type YearRow = { year: number; papers: number };

const countUsed = (rows: SparseRows, itemCount: number): number =>
  findIndexesAtLeast(countOccurrences(rows.items, itemCount), 1).length;
const countDistinct = ({ ofPapers, names }: Items): number => countUsed(ofPapers, names.length);

/** Compound annual growth between two years, in percent. */
function computeGrowth(rows: readonly YearRow[], [first, last]: readonly number[]): number | null {
  const [from, to] = [first, last].map((year) => rows.find((row) => row.year === year)?.papers);
  return from && to !== undefined && last > first ? round(100 * ((to / from) ** (1 / (last - first)) - 1)) : null;
}

function summarise(data: AnalysisData, rows: YearRow[], options: Options) {
  const { papers, authors, references } = data;
  const referenceYear = chooseReferenceYear(papers, options);
  const span = rows.length > 0 ? [rows[0].year, rows[rows.length - 1].year] : [];
  const growthYears = options.growth_years ?? span;
  const citations = papers.map((paper) => paper.cited_by_count);
  const authorCounts = listRowLengths(authors.ofPapers);
  const soleAuthors = authorCounts.flatMap((count, paper) =>
    count === 1 ? authors.ofPapers.items[authors.ofPapers.start[paper]] : [],
  );
  const countryCounts = listKnown(listRowLengths(data.countries.ofPapers));
  const international = countryCounts.filter((count) => count > 1).length;
  const types = [...countValues(data.types.map((type) => type ?? "unknown"))];
  return {
    papers: papers.length,
    first_year: span.at(0) ?? null,
    last_year: span.at(1) ?? null,
    reference_year: referenceYear,
    growth_years: growthYears,
    growth_percent: computeGrowth(rows, growthYears),
    mean_age: averageKnown(
      papers.map(({ year }) => (year === null || referenceYear === null ? null : referenceYear - year)),
    ),
    citations: sumKnown(citations),
    mean_citations: averageKnown(citations),
    mean_citations_per_year: averageKnown(
      papers.map(({ year }, at) => dividePerYear(citations[at], year, referenceYear)),
    ),
    h: computeIndexes(citations).h,
    distinct: {
      sources: countDistinct(data.sources),
      authors: countDistinct(authors),
      author_names: new Set(data.authorNames.flat().map(fold)).size,
      institutions: countDistinct(data.institutions),
      countries: countDistinct(data.countries),
      keywords: countDistinct(data.keywords),
      author_keywords: countDistinct(data.authorKeywords),
      index_keywords: countDistinct(data.indexTerms),
      references: countUsed(references.ofPapers, references.workCount),
    },
    authorships: authors.ofPapers.items.length,
    mean_authors: averageKnown(authorCounts),
    single_authored_papers: soleAuthors.length,
    authors_of_single_authored: new Set(soleAuthors).size,
    papers_with_country: countryCounts.length,
    international_papers: international,
    international_percent: countryCounts.length > 0 ? round((100 * international) / countryCounts.length) : null,
    papers_with_keywords: listKnown(listRowLengths(data.keywords.ofPapers)).length,
    papers_by_year: Object.fromEntries(rows.map(({ year, papers }) => [year, papers])),
    papers_by_type: Object.fromEntries(types.sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))),
  };
}

export const overview: Analysis<YearRow, ReturnType<typeof summarise>> = {
  limit: "all",

  describe: () => ({
    title: "Overview and papers by year",
    method:
      "Means and shares are over the papers that have the value. Annual growth is compound, between two years. " +
      "Ages run to the reference year.",
    needs: [
      "authors",
      "sources",
      "institutions",
      "countries",
      "keywords",
      "authorKeywords",
      "indexTerms",
      "references",
      "types",
      "authorNames",
    ],
    requires: [],
    uses: ["year", "citations", "authors", "sources", "institutions", "countries", "keywords", "references"],
    columns: [
      ["year", "Year", "year"],
      ["papers", "Papers"],
    ],
  }),

  run(data, options) {
    const counts = countValues(data.papers.map(({ year }) => year));
    const rows = listYearsBetween(counts.keys()).map((year) => ({ year, papers: counts.get(year) ?? 0 }));
    const summary = summarise(data, rows, options);
    const { reference_year, growth_years, growth_percent } = summary;
    const notes: string[] = [];
    if (rows.length === 0 && data.papers.length > 0)
      notes.push(
        "No paper has a year. Export the records again with their publication years, or run b2g seed --resolve.",
      );
    if (options.growth_years && growth_percent === null)
      notes.push(
        "There is no growth rate: both years must be within the papers' years, and the first must have a paper.",
      );
    if (!options.growth_years && growth_percent !== null) {
      notes.push(
        `Growth rests on the first and last year alone, and ${growth_years[1]}, with ` +
          `${formatCount(rows[rows.length - 1].papers, "paper")}, may be incomplete. --growth-years chooses others.`,
      );
    }
    return { parameters: { reference_year, growth_years }, summary, rows, notes };
  },

  listFacts: ({ distinct, growth_percent: growth, international_percent: international, ...summary }): Fact[] => [
    ["Papers", summary.papers],
    ["Years", summary.first_year === null ? null : `${summary.first_year}–${summary.last_year}`],
    [`Annual growth in %, ${summary.growth_years.join("–")}`, growth],
    [`Mean age in ${summary.reference_year}`, summary.mean_age],
    ["Citations", summary.citations],
    ["Citations per paper", summary.mean_citations],
    ["Citations per paper and year", summary.mean_citations_per_year],
    ["h-index of these papers", summary.h],
    ["Sources", distinct.sources || null],
    ["Authors", distinct.authors || null],
    ["Authors per paper", summary.mean_authors],
    ["Single-authored papers", distinct.authors > 0 ? summary.single_authored_papers : null],
    ["Institutions", distinct.institutions || null],
    ["Countries", distinct.countries || null],
    [
      "Papers from several countries",
      international === null ? null : `${formatNumber(summary.international_papers)} (${international.toFixed(1)}%)`,
    ],
    ["Author keywords", distinct.author_keywords || null],
    ["Index terms", distinct.index_keywords || null],
    ["Cited works", distinct.references || null],
    ...Object.entries(summary.papers_by_type).map(([type, papers]): Fact => [`Type: ${type}`, papers]),
  ],
};
