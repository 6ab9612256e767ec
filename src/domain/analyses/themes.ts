// The thematic map: clusters of keywords with Callon's centrality and density (Callon, Courtial and Laville 1991,
// doi:10.1007/BF02019280; Cobo et al. 2011, doi:10.1016/j.joi.2010.10.002).

import { groupBy } from "../common/collections.js";
import { invertIndexes, renumberRows } from "../common/sparse-rows.js";
import { compareText } from "../common/text.js";
import { buildAdjacency } from "../networks/edges.js";
import { leiden } from "../networks/leiden.js";
import type { Edges } from "../networks/network.js";
import { project } from "../networks/projection.js";
import type { Analysis } from "./analysis.js";
import type { Items } from "./data.js";
import { DEFAULT_MINIMUM, type RankedItem, rankItems } from "./items.js";
import { findMedian, round } from "./statistics.js";

/** `keywords` has the most frequent first, and that one is the theme's name. */
export type Theme = { name: string; centrality: number; density: number; papers: number; keywords: string[] };
export type ThemeRow = Theme & { quadrant: "motor" | "niche" | "emerging or declining" | "basic" };

/** The keywords, most frequent first, linked by the equivalence index c² ÷ (o₁ × o₂). */
type KeywordNetwork = { keywords: RankedItem[]; edges: Edges };

export const MOST_KEYWORDS = 250;

export function linkKeywords(items: Items, minimum: number, most = MOST_KEYWORDS): KeywordNetwork {
  const keywords = rankItems(items, minimum).slice(0, most);
  const numbers = invertIndexes(
    Int32Array.from(keywords, ({ item }) => item),
    items.names.length,
  );
  const rules = { counting: "full", minWeight: 0, maxNodes: Infinity, maxEdges: Infinity } as const;
  const { edges } = project(renumberRows(items.ofPapers, numbers), keywords.length, rules);
  const weight = edges.weight.map(
    (shared, at) => shared ** 2 / (keywords[edges.source[at]].papers.length * keywords[edges.target[at]].papers.length),
  );
  return { keywords, edges: { ...edges, weight } };
}

/** Measures the clusters that have at least two keywords. The theme with most papers is first. */
export function measureThemes({ keywords, edges }: KeywordNetwork, clusters: ArrayLike<number>): Theme[] {
  const [inner, outer] = [new Float64Array(keywords.length), new Float64Array(keywords.length)];
  for (const [at, weight] of edges.weight.entries()) {
    const [one, other] = [clusters[edges.source[at]], clusters[edges.target[at]]];
    if (one === other) inner[one] += weight;
    else for (const cluster of [one, other]) outer[cluster] += weight;
  }
  return [...groupBy(keywords.keys(), (keyword) => clusters[keyword])]
    .filter(([, members]) => members.length > 1)
    .map(([cluster, members]) => ({
      name: keywords[members[0]].name,
      centrality: round(10 * outer[cluster]),
      density: round((100 * inner[cluster]) / members.length),
      papers: new Set(members.flatMap((keyword) => keywords[keyword].papers)).size,
      keywords: members.map((keyword) => keywords[keyword].name),
    }))
    .sort((a, b) => b.papers - a.papers || compareText(a.name, b.name));
}

export function findThemes(items: Items, minimum: number): Theme[] {
  const network = linkKeywords(items, minimum);
  if (network.edges.weight.length === 0) return [];
  return measureThemes(network, leiden(buildAdjacency(network.edges, network.keywords.length), 1).clusters);
}

export const themes: Analysis<ThemeRow> = {
  limit: "all",

  describe: () => ({
    title: "Thematic map",
    method:
      "The most frequent keywords are linked by the equivalence index and clustered by the Leiden algorithm. " +
      "Centrality is 10 × a theme's links to other themes, and density 100 × its inner links ÷ its keywords (Callon, " +
      "Courtial and Laville 1991; Cobo et al. 2011). The quadrants are divided at the medians, so they only compare these themes.",
    needs: ["keywords"],
    requires: ["keywords"],
    columns: [
      ["name", "Theme", "text"],
      ["papers", "Papers"],
      ["centrality", "Centrality"],
      ["density", "Density"],
      ["quadrant", "Quadrant"],
      ["keywords", "Keywords", "text"],
    ],
  }),

  run({ keywords }, { min_occurrences = DEFAULT_MINIMUM }) {
    const found = findThemes(keywords, min_occurrences);
    const [centrality, density] = (["centrality", "density"] as const).map((key) =>
      findMedian(found.map((theme) => theme[key])),
    );
    const rows = found.map((theme): ThemeRow => {
      const isDense = theme.density >= density;
      if (theme.centrality >= centrality) return { ...theme, quadrant: isDense ? "motor" : "basic" };
      return { ...theme, quadrant: isDense ? "niche" : "emerging or declining" };
    });
    const reason = `The keywords of at least ${min_occurrences} papers form ${rows.length === 0 ? "no theme" : "only one theme"}, and a map compares several. Lower --min-occurrences, or try other --keywords.`;
    return {
      parameters: { min_occurrences, max_keywords: MOST_KEYWORDS },
      summary: {},
      rows,
      reason: rows.length < 2 ? reason : undefined,
    };
  },
};
