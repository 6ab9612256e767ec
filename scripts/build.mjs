// Bundles src/ into dist/. With --types it also writes the library's type declarations.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { bundleForNode } from "./build/bundle.mjs";
import { precomputeCatalog } from "./build/catalog.mjs";
import { collectNotices } from "./build/notices.mjs";
import { bundlePage, PAGES } from "./build/pages.mjs";

const root = resolve(import.meta.dirname, "..");
const dist = join(root, "dist");

/** Each is written to dist/ under its key, with the extension .cjs. */
const ENTRY_POINTS = {
  b2g: "src/cli/launch.ts",
  library: "src/cli/library.ts",
  "cluster-worker": "src/cli/cluster-worker.ts",
  "interrupt-worker": "src/cli/interrupt-worker.ts",
  "spool-worker": "src/cli/spool/worker.ts",
  "spreadsheet-process": "src/sources/formats/spreadsheet-process.ts",
};

// The package ships all of dist/, so nothing from an earlier build may stay there.
rmSync(dist, { recursive: true, force: true });
const [metafile, ...pages] = await Promise.all([
  precomputeCatalog(dist).then((plugin) => bundleForNode(ENTRY_POINTS, [plugin])),
  ...Object.values(PAGES).map(bundlePage),
]);
for (const [at, name] of Object.keys(PAGES).entries())
  writeFileSync(join(dist, `${name}.json`), JSON.stringify(pages[at]));
writeFileSync(join(dist, "NOTICES.txt"), collectNotices(metafile));

const binary = join(dist, "b2g.cjs");
writeFileSync(binary, `#!/usr/bin/env node\n${readFileSync(binary, "utf8")}`);
chmodSync(binary, 0o755);

if (process.argv.includes("--types")) {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const flags = "--noEmit false --declaration --emitDeclarationOnly --incremental false --outDir dist/types".split(" ");
  execFileSync(process.execPath, [compiler, ...flags], { cwd: root, stdio: "inherit" });
}
