import type { AnalysisResult } from "../../../domain/analyses/analysis.js";
import type { ImpactRow } from "../../../domain/analyses/impact.js";
import { formatNumber } from "../../../domain/common/text.js";
import { drawBars, MOST_BARS } from "./bars.js";
import type { Figure } from "./chart.js";
import { drawTimelines } from "./timelines.js";

export function drawImpact(all: ImpactRow[], { parameters }: AnalysisResult): Figure[] {
  const rows = all.slice(0, MOST_BARS);
  const hasH = rows.every(({ h }) => h !== null);
  const bars = rows.map(({ name, country_name, papers, h }) => ({
    name: country_name ?? name,
    parts: [papers],
    note: hasH ? `${formatNumber(papers)} (${h})` : undefined,
  }));
  const chart = drawBars(bars, hasH ? "Papers (h-index)" : "Papers");
  return [{ caption: "Ranked by papers.", chart }, ...(parameters.of === "author" ? drawTimelines(rows) : [])];
}
