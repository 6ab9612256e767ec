// Bradford's zones: three groups of sources with about a third of the papers each (Brookes 1969, doi:10.1038/224953a0).

import { countValues, sumBy } from "../common/collections.js";
import { formatCount } from "../common/text.js";
import type { Analysis, Fact } from "./analysis.js";
import { rankItems } from "./items.js";
import { round } from "./statistics.js";

export type BradfordRow = { rank: number; name: string; papers: number; cumulative: number; zone: number };
/** `ratio` is the zone's sources ÷ those of the zone before. */
type Zone = { zone: number; sources: number; papers: number; ratio: number | null };

export type BradfordSummary = { zones: Zone[]; sources_by_papers: Record<number, number> };

function summariseZones(rows: readonly BradfordRow[]): Zone[] {
  const members = [1, 2, 3].map((zone) => rows.filter((row) => row.zone === zone));
  return members.map((own, at) => ({
    zone: at + 1,
    sources: own.length,
    papers: sumBy(own, ({ papers }) => papers),
    ratio: members[at - 1]?.length ? round(own.length / members[at - 1].length) : null,
  }));
}

export const bradford: Analysis<BradfordRow, BradfordSummary> = {
  describe: () => ({
    title: "Bradford's zones",
    method:
      "Sources are ranked by papers and cut into three zones of about a third of the papers each. A source that " +
      "crosses a third stays in the earlier zone (Brookes 1969).",
    needs: ["sources"],
    requires: ["sources"],
    columns: [
      ["rank", "Rank"],
      ["name", "Source", "text"],
      ["papers", "Papers"],
      ["cumulative", "Cumulative"],
      ["zone", "Zone"],
    ],
  }),

  run({ sources }, { min_occurrences = 1 }) {
    const total = sources.ofPapers.items.length;
    let cumulative = 0;
    const rows = rankItems(sources).map(({ name, papers: { length: papers } }, at) => {
      const zone = 1 + Math.floor((3 * cumulative) / total);
      cumulative += papers;
      return { rank: at + 1, name, papers, cumulative, zone };
    });
    const zones = summariseZones(rows);
    const notes = rows
      .filter((row, at) => at > 0 && row.zone > rows[at - 1].zone && row.papers === rows[at - 1].papers)
      .map(
        ({ zone, papers }) =>
          `Zone ${zone} begins among the sources with ${formatCount(papers, "paper")} each, which are in the order of their names.`,
      );
    if (zones[1].sources === 0 && zones[2].sources > 0)
      notes.push("Zone 2 is empty, because one source has so many of the papers.");
    return {
      parameters: { min_occurrences },
      summary: { zones, sources_by_papers: Object.fromEntries(countValues(rows.map(({ papers }) => papers))) },
      rows: rows.filter(({ papers }) => papers >= min_occurrences),
      notes,
      reason: rows.length < 3 ? "Three zones need at least three sources. Add papers from more sources." : undefined,
    };
  },

  listFacts: ({ zones }) =>
    zones.map(
      ({ zone, sources, papers, ratio }): Fact => [
        `Zone ${zone}`,
        `${formatCount(sources, "source")}, ${formatCount(papers, "paper")}${ratio ? ` (${ratio.toFixed(1)} times the sources of zone ${zone - 1})` : ""}`,
      ],
    ),
};
