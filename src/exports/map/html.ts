import { formatCount, formatNumber } from "../../domain/common/text.js";
import { escapeMarkup } from "../common/escape.js";
import { toEmbeddedJson, toHashSource } from "../common/html.js";
import type { PageData } from "./page-data.js";

/** The browser code and its styles, bundled. */
export type ViewerBundle = { script: string; styles: string };

/** A Content Security Policy that makes the browser block every request, and every script but ours. */
const buildSecurityPolicy = (script: string): string =>
  `default-src 'none'; script-src ${toHashSource(script)}; style-src 'unsafe-inline'; img-src data:; base-uri 'none'`;

function formatSummary({ overview: { papers, accepted, years } }: PageData): string {
  const span = [...new Set([years[0]?.year, years.at(-1)?.year])].join("–");
  return [formatCount(papers, "paper"), accepted > 0 && `${formatNumber(accepted)} accepted`, span]
    .filter(Boolean)
    .join(" · ");
}

/** Writes the interactive map as one self-contained HTML file. */
export function renderHtml(data: PageData, { script, styles }: ViewerBundle): string {
  const title = escapeMarkup(data.title);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${buildSecurityPolicy(script)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}: literature map</title>
<style>${styles}</style>
</head>
<body>
<noscript><p>This page needs JavaScript. For a still picture, run <code>b2g export --format svg</code>.</p></noscript>
<main>
<div id="map">
  <header>
    <h1 dir="auto">${title}</h1>
    <span class="faint">${formatSummary(data)}</span>
    <nav aria-label="Sections">
      <a href="#clusters">Clusters</a> <a href="#reading">Reading order</a> <a href="#overview">Overview</a>
    </nav>
  </header>
  <div class="controls">
    <div id="networks" class="tabs" role="group" aria-label="Network"></div>
    <label class="faint" for="colour">Colour by</label>
    <select id="colour"></select>
    <input id="search" type="search" aria-label="Search this map" placeholder="Search this map" autocomplete="off">
  </div>
  <figure>
    <div class="layers">
      <canvas id="cluster-areas" aria-hidden="true"></canvas>
      <div id="stage" tabindex="0" role="application" aria-label="Map. Arrow keys move it; plus and minus zoom."></div>
      <canvas id="labels" aria-hidden="true"></canvas>
      <div id="tip" dir="auto" hidden></div>
      <div id="zoom" class="zoom">
        <button type="button" value="+" aria-label="Zoom in">+</button>
        <button type="button" value="-" aria-label="Zoom out">−</button>
        <button type="button" value="0" aria-label="Fit the whole map">Fit</button>
      </div>
      <p id="no-webgl" hidden>This browser cannot draw the map, because WebGL is missing or switched off. Search and
        the tables below still work, and <code>b2g export --format svg</code> gives the map as a picture.</p>
    </div>
    <figcaption><span id="caption"></span><span id="key"></span></figcaption>
  </figure>
  <section id="panel" aria-label="Details" tabindex="0"></section>
</div>
<section id="clusters"><h2 tabindex="-1">Clusters</h2><div id="cluster-table"></div></section>
<section id="reading"><h2 tabindex="-1">Reading order</h2><div id="reading-table"></div></section>
<section id="overview"><h2 tabindex="-1">Overview</h2><div id="overview-cards"></div></section>
</main>
<footer class="faint">Made with bib2graph. Clusters by Leiden, each laid out by ForceAtlas2. The distance between two
clusters is not a measure.</footer>
<script id="data" type="application/json">${toEmbeddedJson(data)}</script>
<script>${script}</script>
</body>
</html>
`;
}
