// The report's page. It has no script and loads nothing, so it works offline and can be sent alone.

import type { Column } from "../../domain/analyses/analysis.js";
import { formatColumns } from "../../domain/analyses/wording.js";
import { formatCount } from "../../domain/common/text.js";
import type { Report } from "../../service/analyses/ports.js";
import { escapeMarkup } from "../common/escape.js";
import { FAINT_INK, FONT, INK } from "../map/palette.js";

/** `name` and `text` are those of the file beside the page. */
export type PageFigure = { name: string; text: string; caption: string };
type PageTable = PageFigure & { columns: Column[]; rows: readonly Record<string, unknown>[] };

export type PageSection = {
  key: string;
  title: string;
  /** The method, parameters and coverage. */
  method: string;
  notes: string[];
  /** Why the data cannot support the analysis. */
  reason?: string;
  figures: PageFigure[];
  tables: PageTable[];
};

const STYLE = `
body { margin: 0 auto; max-width: 62rem; padding: 1.5rem 1rem 4rem; font: 15px/1.5 ${FONT}; color: ${INK}; background: #fff }
h1 { margin-bottom: 0 }
h2 { margin-top: 3rem; padding-top: 1rem; border-top: 1px solid #d5d9de }
a { color: #005f96 }
nav ol { columns: 19rem; column-gap: 3rem; padding-left: 2rem }
figure { display: flex; flex-wrap: wrap; gap: 0.5rem 2rem; align-items: flex-end; margin: 1rem 0; break-inside: avoid }
figure svg { width: 32rem; max-width: 100%; height: auto }
figcaption { flex: 1 1 18rem }
figcaption, caption, .method { color: ${FAINT_INK}; font-size: 0.9rem; text-align: left }
figcaption b, caption b { color: ${INK} }
.note, .reason { padding: 0.5rem 0.8rem; border-left: 4px solid #e69f00; background: #fdf6e7 }
.table { margin: 1.5rem 0; overflow-x: auto }
table { min-width: min(100%, 34rem); border-collapse: collapse; font-size: 0.9rem }
figcaption a, caption a { white-space: nowrap }
caption { padding-bottom: 0.4rem }
th, td { padding: 0.2rem 0.6rem; text-align: left; vertical-align: top }
th { border-block: 1px solid ${INK} }
tr:last-child td { border-bottom: 1px solid ${INK} }
tbody tr:nth-child(even) { background: #f5f6f8 }
.number { text-align: right; font-variant-numeric: tabular-nums }
@media print { nav { display: none } h2 { break-after: avoid } figure svg { width: 88mm } }`;

const linkTo = (name: string): string => `<a href="${name}">${name}</a>`;

function renderTable({ name, columns, rows }: PageTable, caption: string): string {
  const formatted = formatColumns(columns, rows);
  const renderRow = (tag: string, getText: (column: (typeof formatted)[number]) => string): string =>
    `<tr>${formatted.map((column) => `<${tag}${column.isNumeric ? ' class="number"' : ""}>${escapeMarkup(getText(column))}</${tag}>`).join("")}</tr>`;
  const body = rows.map((_, row) => renderRow("td", ({ cells }) => cells[row])).join("\n");
  return `<div class="table"><table><caption>${caption} ${linkTo(name)}</caption>\n<thead>${renderRow("th", ({ title }) => title)}</thead>\n<tbody>${body}</tbody></table></div>`;
}

export function renderPage({ title, version, papers }: Report, sections: readonly PageSection[]): string {
  const numbers = { Figure: 0, Table: 0 };
  function renderSection({ key, title, method, notes, reason, figures, tables }: PageSection): string {
    const writeCaption = (kind: keyof typeof numbers, caption: string): string =>
      `<b>${kind} ${++numbers[kind]}. ${escapeMarkup(title)}.</b> ${escapeMarkup(`${caption} ${method}`.trim())}`;
    const isEmpty = figures.length + tables.length === 0;
    return [
      `<section id="${key}"><h2>${escapeMarkup(title)}</h2>`,
      ...(reason ? [`<p class="reason"><b>Not drawn.</b> ${escapeMarkup(reason)}</p>`] : []),
      ...(isEmpty ? [`<p class="method">${escapeMarkup(method)}</p>`] : []),
      ...notes.map((note) => `<p class="note">${escapeMarkup(note)}</p>`),
      ...figures.map(
        ({ name, text, caption }) =>
          `<figure>${text.slice(text.indexOf("<svg"))}<figcaption>${writeCaption("Figure", caption)} ${linkTo(name)}</figcaption></figure>`,
      ),
      ...tables.map((table) => renderTable(table, writeCaption("Table", table.caption))),
      "</section>",
    ].join("\n");
  }
  const contents = sections.map(
    ({ key, title, reason }) => `<li><a href="#${key}">${escapeMarkup(title)}</a>${reason ? " (not drawn)" : ""}</li>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeMarkup(title)}: bibliometric report</title>
<style>${STYLE}
</style>
</head>
<body>
<h1>${escapeMarkup(title)}</h1>
<p>A bibliometric report on ${formatCount(papers, "paper")}, made with bib2graph ${escapeMarkup(version)}. Every number describes these papers alone. Each caption links to its table as CSV or its figure as SVG, 88 mm wide.</p>
<nav aria-label="Contents"><ol>
${contents.join("\n")}
</ol></nav>
<main>
${sections.map(renderSection).join("\n")}
</main>
</body>
</html>
`;
}
