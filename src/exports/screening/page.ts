// The HTML of the screening page. The served page and the offline file differ only in their script and data.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { PageSetup } from "../../service/screening/page/ports.js";
import { escapeMarkup } from "../common/escape.js";
import { toEmbeddedJson, toHashSource } from "../common/html.js";

/** Returns the page and its Content Security Policy, which allows only our own script and styles. */
export function renderScreeningPage(kind: "online" | "offline", setup: PageSetup): { html: string; policy: string } {
  const { script, styles } = JSON.parse(readFileSync(join(import.meta.dirname, `screening-${kind}.json`), "utf8"));
  const policy = [
    "default-src 'none'",
    `script-src ${toHashSource(script)}`,
    `style-src ${toHashSource(styles)}`,
    `connect-src ${kind === "online" ? "'self'" : "'none'"}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>${escapeMarkup(setup.title)}: screening</title>
<style>${styles}</style>
</head>
<body>
<noscript><p>This page needs JavaScript. If you see it in a preview, save the file and open it in a browser.</p></noscript>
<div id="app"></div>
<script id="data" type="application/json">${toEmbeddedJson(setup)}</script>
<script>${script}</script>
</body>
</html>
`;
  return { html, policy };
}
