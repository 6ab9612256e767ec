// Describing the commands means loading every one of them and converting its schemas, which is too slow for each start.
// So the build does it once, and replaces the two modules that would do it with their results.
import { rmSync, writeFileSync } from "node:fs";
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

/**
 * Writes a value to a JSON file in dist/, which V8 reads faster than the same value in a script, and returns a module that
 * exports a function to load it.
 */
function storeAsJson(dist, file, loader, value) {
  // A file that is all ASCII is also quicker to decode.
  const toEscape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(join(dist, file), JSON.stringify(value).replace(/[^ -~]/g, toEscape));
  return `
    import { readFileSync } from "node:fs";
    import { join } from "node:path";
    let value;
    export const ${loader} = async () => (value ??= JSON.parse(readFileSync(join(import.meta.dirname, "${file}"), "utf8")));`;
}

/** An esbuild plugin that puts the results in place of service/catalog.ts and cli/command-list.ts. */
export async function precomputeCatalog(dist) {
  const { catalog, commandList } = await evaluateDeclarations(dist);
  return {
    name: "catalog",
    setup(bundler) {
      const replace = (filter, contents) => bundler.onLoad({ filter }, () => ({ contents }));
      replace(/cli[\\/]command-list\.ts$/, storeAsJson(dist, "commands.json", "loadCommandList", commandList));
      replace(/service[\\/]catalog\.ts$/, storeAsJson(dist, "catalog.json", "loadCatalog", catalog));
    },
  };
}
