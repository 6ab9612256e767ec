// Redraws docs/map.svg and docs/trends.svg from the example. Run `npm run build` first.
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { b2g, root } from "./b2g.mjs";

const KIND = "bibliographic_coupling";
const folder = mkdtempSync(join(tmpdir(), "b2g-picture-"));
const steps = [
  ["init", "--example"],
  ["seed", "--from-file", "example/works.jsonl"],
  ["build", "--kind", KIND],
  ["export", "--format", "svg"],
  ["export", "--format", "report"],
];
for (const step of steps) b2g(folder, step, { silent: true });

// A README shows no tooltips, so remove them to make the file smaller.
const figure = readFileSync(join(folder, "exports", KIND, "map.svg"), "utf8");
writeFileSync(join(root, "docs", "map.svg"), figure.replace(/><title>[^<]*<\/title><\/circle>/g, "/>"));
copyFileSync(join(folder, "exports", "report-trends.svg"), join(root, "docs", "trends.svg"));
rmSync(folder, { recursive: true });
console.log("Wrote docs/map.svg and docs/trends.svg");
