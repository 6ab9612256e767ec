// Writes the bibliometric report: one page, with each table as CSV and each figure as SVG beside it.

import type { Column } from "../../domain/analyses/analysis.js";
import { describeCoverage, describeParameters, formatValue } from "../../domain/analyses/wording.js";
import { distinct } from "../../domain/common/collections.js";
import { formatNumber } from "../../domain/common/text.js";
import type { NetworkKind } from "../../domain/networks/network.js";
import type { Report, ReportMap, ReportSection } from "../../service/analyses/ports.js";
import { BOM, type Cell, csvRow } from "../common/csv.js";
import { WORDING } from "../common/network-wording.js";
import { type Figure, renderChart } from "./figures/chart.js";
import { drawFigures } from "./figures/index.js";
import { drawMap } from "./figures/map.js";
import { type PageFigure, type PageSection, renderPage } from "./page.js";

type Rows = readonly Record<string, unknown>[];
type TextFile = { name: string; text: string };

/** A list is joined by semicolons, and counts by year are written as `2019: 3; 2020: 1`. */
function toCell(value: unknown): Cell {
  if (Array.isArray(value)) return value.join("; ");
  if (typeof value !== "object" || value === null) return value as Cell;
  return Object.entries(value)
    .map((entry) => entry.join(": "))
    .join("; ");
}

function renderCsv(key: string, rows: Rows): TextFile {
  const keys = distinct(rows.flatMap(Object.keys));
  return {
    name: `report-${key}.csv`,
    text: BOM + [keys, ...rows.map((row) => keys.map((each) => toCell(row[each])))].map(csvRow).join(""),
  };
}

const renderFigures = (key: string, title: string, figures: readonly Figure[]): PageFigure[] =>
  figures.map(({ suffix, caption, chart }) => ({
    name: `report-${key}${suffix ? `-${suffix}` : ""}.svg`,
    text: renderChart(chart, title),
    caption,
  }));

const FACT_COLUMNS: Column[] = [
  ["measure", "Measure", "text"],
  ["value", "Value"],
];

function prepareSection(section: ReportSection): PageSection {
  const {
    key,
    description: { title, method, columns },
    result,
    rows,
  } = section;
  const { parameters, coverage, count, notes } = result;
  const { figures, reason } = drawFigures(section);
  const facts = section.facts.filter(([, value]) => value !== null).map(([measure, value]) => ({ measure, value }));
  // Each fact has its own unit, so a count gets no decimals from the mean beside it.
  const shownFacts = facts.map(({ measure, value }) => ({ measure, value: formatValue(value) }));
  const inCsv = rows.length < count ? `${formatNumber(rows.length)} (--limit all for more)` : "all";
  const extent =
    result.rows.length < count
      ? `${formatNumber(result.rows.length)} of ${formatNumber(count)} rows${rows.length > result.rows.length ? `; the CSV file has ${inCsv}` : ""}.`
      : "";
  return {
    key,
    title,
    notes,
    reason,
    method: `${method} ${describeParameters(parameters)} ${describeCoverage(coverage, parameters)}`,
    figures: renderFigures(key, title, figures),
    tables: [
      { ...renderCsv(`${key}-summary`, facts), columns: FACT_COLUMNS, rows: shownFacts, caption: "Summary." },
      { ...renderCsv(key, rows), columns, rows: result.rows, caption: extent },
    ].filter((table) => table.rows.length > 0),
  };
}

const NODE_COLUMNS: Column[] = [
  ["label", "Name", "text"],
  ["cluster", "Cluster"],
  ["occurrences", "Occurrences"],
  ["strength", "Total link strength"],
  ["mean_year", "Mean year", "year"],
];
const MAP_TITLES: Partial<Record<NetworkKind, string>> = {
  keyword_cooccurrence: "Keyword co-occurrence",
  institution_collab: "Collaboration between institutions",
  country_collab: "Collaboration between countries",
};

function prepareMap({ kind, network, nodeCount, parameters, coverage, notes, reason }: ReportMap): PageSection {
  const key = `map-${kind.replaceAll("_", "-")}`;
  const title = `Map of ${(MAP_TITLES[kind] ?? WORDING[kind].title).toLowerCase()}`;
  const rows = (network?.nodes ?? [])
    .map(({ id, label, community, occurrences, strength, mean_year }) => ({
      id,
      label,
      cluster: community,
      occurrences,
      strength,
      mean_year,
    }))
    .sort((a, b) => (a.cluster ?? 0) - (b.cluster ?? 0) || b.occurrences - a.occurrences);
  const extent =
    rows.length < nodeCount ? `the ${rows.length} largest of ${formatNumber(nodeCount)}` : `all ${nodeCount}`;
  const shown = network ? ` The map has ${extent} linked ${WORDING[kind].nodes}.` : "";
  return {
    key,
    title,
    notes,
    reason,
    method:
      `The network is that of b2g build with the same choices: full counting of ${WORDING[kind].link}, and Leiden clusters ` +
      `(Traag, Waltman and van Eck 2019).${shown} ${describeParameters(parameters)} ${describeCoverage(coverage, parameters)}`,
    figures: renderFigures(key, title, network ? drawMap(network) : []),
    tables: network ? [{ ...renderCsv(key, rows), columns: NODE_COLUMNS, rows, caption: "The nodes of the map." }] : [],
  };
}

export function writeReport(report: Report): TextFile[] {
  const sections = [...report.sections.map(prepareSection), ...report.maps.map(prepareMap)];
  const files = sections.flatMap(({ figures, tables }): TextFile[] => [...figures, ...tables]);
  return [{ name: "report.html", text: renderPage(report, sections) }, ...files];
}
