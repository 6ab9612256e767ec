// Bundles src/ into dist/. With --types it also writes the library's type declarations.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { collectNotices } from "./build/notices.mjs";
import { bundleViewer } from "./build/viewer.mjs";

const root = join(dirname(fileURLToPath(import.meta.url)), "..");
const dist = join(root, "dist");
const require = createRequire(import.meta.url);
const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

// What every command loads is bundled, since one file starts far faster than many. So are ESM-only packages.
const BUNDLED = [
  "@duckdb/node-api",
  "commander",
  "entities",
  "fastest-levenshtein",
  "iso-639-2",
  "p-limit",
  "p-retry",
  "zod",
];

const forNode = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20",
  // CommonJS starts faster than ES modules, and plain require() is how a lazy import stays cheap.
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.dirname": "__dirname", "import.meta.filename": "__filename" },
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 400,
  logLevel: "warning",
};

/** Runs the command declarations once, now, and puts the result in place of the module that describes them. */
async function precomputedCatalog() {
  await build({ ...forNode, entryPoints: { catalog: "src/service/catalog.ts" } });
  const path = join(dist, "catalog.cjs");
  const catalog = JSON.stringify(await require(path).loadCatalog());
  rmSync(path);
  const contents = `let catalog; export const loadCatalog = async () => (catalog ??= JSON.parse(${JSON.stringify(catalog)}));`;
  return {
    name: "catalog",
    setup: (bundler) => bundler.onLoad({ filter: /service[\\/]catalog\.ts$/ }, () => ({ contents })),
  };
}

// The package ships all of dist/, so nothing from an earlier build may stay there.
rmSync(dist, { recursive: true, force: true });
const plugins = [await precomputedCatalog()];
const [main] = await Promise.all([
  build({ ...forNode, plugins, entryPoints: { main: "src/cli/main.ts" }, metafile: true }),
  build({ ...forNode, entryPoints: { b2g: "src/cli/launch.ts" }, banner: { js: "#!/usr/bin/env node" } }),
  build({ ...forNode, entryPoints: { "cluster-worker": "src/cli/cluster-worker.ts" } }),
  build({ ...forNode, plugins, entryPoints: { library: "src/cli/library.ts" } }),
  bundleViewer().then((viewer) => writeFileSync(join(dist, "viewer.json"), JSON.stringify(viewer))),
]);
writeFileSync(join(dist, "NOTICES.txt"), collectNotices(main.metafile));
chmodSync(join(dist, "b2g.cjs"), 0o755);

if (process.argv.includes("--types")) {
  const flags = "--noEmit false --declaration --emitDeclarationOnly --incremental false --outDir dist/types".split(" ");
  execFileSync(process.execPath, [require.resolve("typescript/bin/tsc"), ...flags], { cwd: root, stdio: "inherit" });
}
