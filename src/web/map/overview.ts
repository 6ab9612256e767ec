import { counted, grouped } from "../../domain/common/text.js";
import type { CorpusOverview, NamedCount } from "../../service/export/ports.js";
import { faint, h, isolated, styled } from "../common/dom.js";

const MOST_YEARS = 40;

const card = (heading: string, content: HTMLElement): HTMLElement => h("div", {}, h("h3", {}, heading), content);
const percent = (share: number): string => `${share * 100}%`;

function bars(tallies: NamedCount[], full: number, figureOf: (count: number) => string): HTMLElement {
  if (tallies.length === 0) return faint("Not recorded.");
  const rows = tallies.map(({ name, count }) => {
    const bar = styled(h("span", { className: "bar" }), { width: percent(count / full) });
    return h("li", {}, isolated(name), faint(figureOf(count)), bar);
  });
  return h("ul", { className: "bars" }, ...rows);
}

/** One column a year; the first also holds whatever is older. */
function yearChart(years: CorpusOverview["years"]): HTMLElement {
  if (years.length === 0) return faint("Not recorded.");
  const [oldest, last] = [years[0].year, years[years.length - 1].year];
  const first = Math.max(oldest, last - MOST_YEARS + 1);
  const counts = new Array<number>(last - first + 1).fill(0);
  for (const { year, count } of years) counts[Math.max(year - first, 0)] += count;
  const most = Math.max(...counts);
  const columns = counts.map((count, at) => {
    const year = at === 0 && oldest < first ? `≤ ${first}` : String(first + at);
    const title = `${year}: ${counted(count, "paper")}`;
    const isMarked = counts.length <= 12 || (counts.length - 1 - at) % 5 === 0;
    const bar = h("span", { className: "bar" }, at === counts.indexOf(most) && h("b", {}, grouped(count)));
    styled(bar, { height: percent(count / most) });
    return h("li", { title, ariaLabel: title }, bar, isMarked && faint(year));
  });
  return h("ol", { className: "columns" }, ...columns);
}

export function overviewCards({ papers, years, coverage, venues, authors }: CorpusOverview): HTMLElement[] {
  const covered = [
    { name: "With a DOI", count: coverage.doi },
    { name: "With an abstract", count: coverage.abstract },
    { name: "With references", count: coverage.references },
  ];
  return [
    card("Papers by year", yearChart(years)),
    card(
      "Coverage",
      bars(covered, papers, (count) => `${grouped(count)} of ${grouped(papers)}`),
    ),
    card("Top venues", bars(venues, venues[0]?.count, grouped)),
    card("Top authors", bars(authors, authors[0]?.count, grouped)),
  ];
}
