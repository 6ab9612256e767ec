// Thematic evolution: the themes of successive periods, linked by inclusion (Cobo et al. 2011,
// doi:10.1016/j.joi.2010.10.002).

import { distinct } from "../common/collections.js";
import { selectRows, sequence } from "../common/sparse-rows.js";
import { formatCount } from "../common/text.js";
import type { Analysis, Fact } from "./analysis.js";
import { listKnown, round } from "./statistics.js";
import { findThemes, MOST_KEYWORDS, type Theme } from "./themes.js";

export type Period = { label: string; first_year: number; last_year: number; papers: number; themes: Theme[] };
export type ThemeLink = { from: string; to: string; inclusion: number; shared: string[] };
export type EvolutionRow = ThemeLink & { from_period: string; to_period: string };

const DEFAULT_PERIODS = 3;
/** Lower than that of the thematic map, because a period has only a part of the papers. */
const DEFAULT_MINIMUM = 3;

/** The inclusion index is the shared keywords ÷ the keywords of the smaller theme. */
export const linkThemes = (earlier: readonly Theme[], later: readonly Theme[]): ThemeLink[] =>
  earlier.flatMap((from) =>
    later.flatMap((to) => {
      const shared = from.keywords.filter((keyword) => to.keywords.includes(keyword));
      const inclusion = round(shared.length / Math.min(from.keywords.length, to.keywords.length));
      return shared.length > 0 ? { from: from.name, to: to.name, inclusion, shared } : [];
    }),
  );

/** The years at whose ends the papers so far come nearest to a third and two thirds. `years` must be ascending. */
function chooseCuts(years: readonly number[]): number[] {
  const ends = years.flatMap((year, at) => (years[at + 1] > year ? { year, papers: at + 1 } : []));
  const cuts: number[] = [];
  for (let period = 1; period < DEFAULT_PERIODS && ends.length > 0; period++) {
    const target = (period * years.length) / DEFAULT_PERIODS;
    ends.sort((a, b) => Math.abs(a.papers - target) - Math.abs(b.papers - target) || a.year - b.year);
    cuts.push(ends.splice(0, 1)[0].year);
  }
  return cuts;
}

export const evolution: Analysis<EvolutionRow, { periods: Period[] }> = {
  ownFlags: ["cut"],
  limit: "all",

  describe: () => ({
    title: "Thematic evolution",
    method:
      "Each period's themes are found from its own papers, as in the thematic map. Two themes are linked by the " +
      "inclusion index: their shared keywords ÷ the keywords of the smaller (Cobo et al. 2011).",
    needs: ["keywords"],
    requires: ["keywords", "year"],
    columns: [
      ["from_period", "Period"],
      ["from", "Theme", "text"],
      ["to", "Theme in the next period", "text"],
      ["inclusion", "Inclusion"],
      ["shared", "Shared keywords", "text"],
    ],
  }),

  run({ papers, keywords }, { cut, min_occurrences = DEFAULT_MINIMUM }) {
    const years = listKnown(papers.map(({ year }) => year)).sort((a, b) => a - b);
    const [first, last] = [years[0], years[years.length - 1]];
    const asked = distinct(cut ?? chooseCuts(years)).sort((a, b) => a - b);
    const cuts = asked.filter((year) => year >= first && year < last);
    const periods = (years.length > 0 ? [...cuts, last] : []).map((last_year, at): Period => {
      const first_year = at === 0 ? first : cuts[at - 1] + 1;
      const own = sequence(papers.length).filter((paper) => {
        const { year } = papers[paper];
        return year !== null && year >= first_year && year <= last_year;
      });
      const themes = findThemes(
        { names: keywords.names, ofPapers: selectRows(keywords.ofPapers, own) },
        min_occurrences,
      );
      const label = first_year === last_year ? `${first_year}` : `${first_year}–${last_year}`;
      return { label, first_year, last_year, papers: own.length, themes };
    });
    const rows = periods.slice(1).flatMap((later, at) =>
      linkThemes(periods[at].themes, later.themes)
        .sort((a, b) => b.inclusion - a.inclusion)
        .map((link) => ({ ...link, from_period: periods[at].label, to_period: later.label })),
    );
    const ignored = asked.filter((year) => !cuts.includes(year));
    const reason =
      periods.length < 2
        ? "The papers fall into one period. Add papers from other years, or choose another --cut."
        : `Fewer than two periods have themes among the keywords of at least ${min_occurrences} papers. Lower --min-occurrences, or use fewer periods.`;
    return {
      parameters: { cut: cuts, min_occurrences, max_keywords: MOST_KEYWORDS },
      summary: { periods },
      rows,
      notes:
        ignored.length > 0 && years.length > 0
          ? [`A cut at ${ignored.join(" or ")} does not divide the years ${first} to ${last}, and is ignored.`]
          : [],
      reason: periods.filter(({ themes }) => themes.length > 0).length < 2 ? reason : undefined,
    };
  },

  listFacts: ({ periods }) =>
    periods.map(
      ({ label, papers, themes }): Fact => [
        label,
        `${formatCount(papers, "paper")}; ${themes.length > 0 ? `themes: ${themes.map(({ name }) => name).join("; ")}` : "no theme"}`,
      ],
    ),
};
