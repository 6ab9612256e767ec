// The charts in the map page's Overview section.

import { formatCount, formatNumber } from "../../domain/common/text.js";
import type { CorpusOverview, NamedCount } from "../../service/export/ports.js";
import { h } from "../common/dom.js";
import { applyStyle, isolateText, renderFaint } from "./elements.js";

const MOST_YEARS = 40;

const renderCard = (heading: string, content: HTMLElement): HTMLElement => h("div", {}, h("h3", {}, heading), content);
const toCssLength = (share: number): string => `${share * 100}%`;

function renderBars(counts: NamedCount[], full: number, formatValue: (count: number) => string): HTMLElement {
  if (counts.length === 0) return renderFaint("Not recorded.");
  const rows = counts.map(({ name, count }) => {
    const bar = applyStyle(h("span", { className: "bar" }), { width: toCssLength(count / full) });
    return h("li", {}, isolateText(name), renderFaint(formatValue(count)), bar);
  });
  return h("ul", { className: "bars" }, ...rows);
}

/** Draws a chart with a column for each year. The first column also counts all earlier years. */
function renderYearChart(years: CorpusOverview["years"]): HTMLElement {
  if (years.length === 0) return renderFaint("Not recorded.");
  const [oldest, last] = [years[0].year, years[years.length - 1].year];
  const first = Math.max(oldest, last - MOST_YEARS + 1);
  const counts = new Array<number>(last - first + 1).fill(0);
  for (const { year, count } of years) counts[Math.max(year - first, 0)] += count;
  const most = Math.max(...counts);
  const columns = counts.map((count, index) => {
    const year = index === 0 && oldest < first ? `≤ ${first}` : String(first + index);
    const title = `${year}: ${formatCount(count, "paper")}`;
    const hasAxisLabel = counts.length <= 12 || (counts.length - 1 - index) % 5 === 0;
    const bar = h("span", { className: "bar" }, index === counts.indexOf(most) && h("b", {}, formatNumber(count)));
    applyStyle(bar, { height: toCssLength(count / most) });
    return h("li", { title, ariaLabel: title }, bar, hasAxisLabel && renderFaint(year));
  });
  return h("ol", { className: "columns" }, ...columns);
}

export function renderOverviewCards({ papers, years, coverage, venues, authors }: CorpusOverview): HTMLElement[] {
  const covered = [
    { name: "With a DOI", count: coverage.doi },
    { name: "With an abstract", count: coverage.abstract },
    { name: "With references", count: coverage.references },
  ];
  return [
    renderCard("Papers by year", renderYearChart(years)),
    renderCard(
      "Coverage",
      renderBars(covered, papers, (count) => `${formatNumber(count)} of ${formatNumber(papers)}`),
    ),
    renderCard("Top venues", renderBars(venues, venues[0]?.count, formatNumber)),
    renderCard("Top authors", renderBars(authors, authors[0]?.count, formatNumber)),
  ];
}
