// Describing the commands means loading every one of them and converting its schemas, which is too slow for each start.
// So the build does it once, and replaces the two modules that would do it with their results.
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { COMMONJS_OPTIONS, NODE_OPTIONS } from "./bundle.mjs";

async function evaluateDeclarations(dist) {
  const outfile = join(dist, "declarations.cjs");
  const contents = 'export * from "./src/service/catalog.ts"; export * from "./src/cli/command-list.ts";';
  const stdin = { contents, resolveDir: NODE_OPTIONS.absWorkingDir };
  await build({ ...NODE_OPTIONS, ...COMMONJS_OPTIONS, stdin, outfile });
  const { loadCatalog, loadCommandList } = createRequire(import.meta.url)(outfile);
  const results = { catalog: await loadCatalog(), commandList: await loadCommandList() };
  rmSync(outfile);
  return results;
}

/** V8 parses JSON faster than an object literal. */
const toExpression = (value) => `JSON.parse(${JSON.stringify(JSON.stringify(value))})`;

/** An esbuild plugin that puts the results in place of service/catalog.ts and cli/command-list.ts. */
export async function precomputeCatalog(dist) {
  const { catalog, commandList } = await evaluateDeclarations(dist);
  return {
    name: "catalog",
    setup(bundler) {
      const replace = (filter, contents) => bundler.onLoad({ filter }, () => ({ contents }));
      replace(/cli[\\/]command-list\.ts$/, `export const loadCommandList = async () => ${toExpression(commandList)};`);
      // The catalog is large and few commands need it, so it gets a file of its own.
      replace(
        /service[\\/]catalog\.ts$/,
        'export const loadCatalog = async () => (await import("catalog-data")).default;',
      );
      bundler.onResolve({ filter: /^catalog-data$/ }, ({ path }) => ({ path, namespace: "precomputed" }));
      replace(/^catalog-data$/, `export default ${toExpression(catalog)};`);
    },
  };
}
