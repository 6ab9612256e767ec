// Bursts of keywords or cited works, by Kleinberg's two-state model for batches (2003, doi:10.1023/A:1024940629314).

import { sumBy } from "../common/collections.js";
import { countOccurrences, findIndexesAtLeast, rowAt, rowLength, transpose } from "../common/sparse-rows.js";
import { compareText } from "../common/text.js";
import type { Analysis } from "./analysis.js";
import type { AnalysisData } from "./data.js";
import { DEFAULT_MINIMUM } from "./items.js";
import { describeUnnamed, getPublicId, type LabelledWork, labelWork } from "./labels.js";
import { listYearsBetween, round } from "./statistics.js";

type Burst = { first: number; last: number; strength: number };
/**
 * A cited work's `name` is its OpenAlex id or DOI, and it also has a label and a year. `open` bursts reach the last
 * year.
 */
export type BurstRow = Burst & Partial<LabelledWork> & { name: string; papers: number; open: boolean };
export type BurstSummary = { bursts: number; first_year: number | null; last_year: number | null };

/** Kleinberg's s: how many times the calm rate the burst rate is. */
const RATE_FACTOR = 2;
/** Kleinberg's γ: entering a burst costs this × ln(years). */
const ENTRY_FACTOR = 1;
const HIGHEST_RATE = 0.9999;

/** In each year, `hits` of the `totals` papers have the item. The years of a burst are indexes into those lists. */
export function findBursts(hits: readonly number[], totals: readonly number[]): Burst[] {
  const calmRate = sumBy(hits, (count) => count) / sumBy(totals, (count) => count);
  const burstRate = Math.min(RATE_FACTOR * calmRate, HIGHEST_RATE);
  if (!(burstRate > calmRate)) return [];
  const [perHit, perMiss] = [Math.log(burstRate / calmRate), Math.log((1 - burstRate) / (1 - calmRate))];
  // What a year costs in the calm state minus what it costs in the burst state.
  const gains = hits.map((count, year) => count * perHit + (totals[year] - count) * perMiss);
  const entryCost = ENTRY_FACTOR * Math.log(hits.length);

  // How much cheaper the best sequence up to each year is if it ends in a burst than if it ends calm.
  const leads: number[] = [];
  for (const [year, gain] of gains.entries())
    leads.push(gain + Math.max(-entryCost, Math.min(leads[year - 1] ?? -Infinity, 0)));

  const bursts: Burst[] = [];
  for (let year = gains.length - 1, isBurst = false; year >= 0; year--) {
    const continues: boolean = isBurst && leads[year] > -entryCost;
    isBurst = continues || leads[year] > 0;
    if (!isBurst) continue;
    if (!continues) bursts.unshift({ first: year, last: year, strength: 0 });
    bursts[0].first = year;
    bursts[0].strength += gains[year];
  }
  return bursts;
}

function labelItem(data: AnalysisData, item: number, isWork: boolean): Partial<LabelledWork> & { name: string } {
  if (!isWork) return { name: data.keywords.names[item] };
  const work = labelWork(data.citedWorks.describe(item));
  return { name: getPublicId(work), ...work };
}

export const bursts: Analysis<BurstRow, BurstSummary> = {
  ownFlags: ["of"],
  subjects: ["keyword", "reference"],
  variants: { keywords: { of: "keyword" }, references: { of: "reference" } },

  describe: ({ of }) => ({
    title: `Strongest bursts of ${of === "reference" ? "references" : "keywords"}`,
    method:
      "Kleinberg's (2003) two-state model, on each year's share of papers. An open burst reaches the last year." +
      (of === "reference" ? " A work may burst only because it could not be cited before it was published." : ""),
    needs: of === "reference" ? ["references", "citedWorks"] : ["keywords"],
    requires: [of === "reference" ? "references" : "keywords", "year"],
    columns: [
      of === "reference" ? ["label", "Cited work", "text"] : ["name", "Keyword", "text"],
      ["doi", "DOI", "text"],
      ["papers", "Papers"],
      ["strength", "Strength"],
      ["first", "First", "year"],
      ["last", "Last", "year"],
      ["open", "Open"],
    ],
  }),

  run(data, { of = "keyword", min_occurrences = DEFAULT_MINIMUM, min_duration = 1, limit }) {
    const isWork = of === "reference";
    const { ofPapers } = isWork ? data.references : data.keywords;
    const itemCount = isWork ? data.references.workCount : data.keywords.names.length;
    const paperYears = data.papers.map(({ year }, paper) => (rowLength(ofPapers, paper) > 0 ? year : null));
    const years = listYearsBetween(paperYears);
    function countByYear(papers: Iterable<number>): number[] {
      const counts = years.map(() => 0);
      for (const paper of papers) if (paperYears[paper] !== null) counts[paperYears[paper] - years[0]]++;
      return counts;
    }
    const totals = countByYear(paperYears.keys());
    const papersOf = transpose(ofPapers, itemCount);
    const rows: BurstRow[] = [];
    for (const item of findIndexesAtLeast(countOccurrences(ofPapers.items, itemCount), min_occurrences)) {
      for (const { first, last, strength } of findBursts(countByYear(rowAt(papersOf, item)), totals)) {
        if (last - first + 1 < min_duration) continue;
        const burst = {
          first: years[first],
          last: years[last],
          strength: round(strength),
          open: last === years.length - 1,
        };
        rows.push({ ...labelItem(data, item, isWork), ...burst, papers: rowLength(papersOf, item) });
      }
    }
    rows.sort((a, b) => b.strength - a.strength || compareText(a.name, b.name) || a.first - b.first);
    const none =
      years.length < 2
        ? "Bursts need papers from at least two years."
        : `No ${of} of at least ${min_occurrences} papers has a burst. A lower --min-occurrences or --min-duration, or more papers, may show some.`;
    return {
      parameters: { of, min_occurrences, min_duration, s: RATE_FACTOR, gamma: ENTRY_FACTOR },
      summary: { bursts: rows.length, first_year: years.at(0) ?? null, last_year: years.at(-1) ?? null },
      rows,
      notes: isWork ? describeUnnamed(rows.slice(0, limit) as LabelledWork[]) : [],
      reason: rows.length === 0 ? none : undefined,
    };
  },
};
