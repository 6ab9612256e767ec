// The binary. It loads the bundle with the code that V8 compiled at build time, which saves a third of a short command.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

export const CACHE = join(import.meta.dirname, "main.cache");

/** V8 ignores a cache that another version of Node made. */
export function loadBundle(): { script: Script } & typeof import("./main.js") {
  const filename = join(import.meta.dirname, "main.cjs");
  const source = `(function (module, require, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData: existsSync(CACHE) ? readFileSync(CACHE) : undefined });
  const bundle = { exports: {} as typeof import("./main.js") };
  script.runInThisContext()(bundle, require, import.meta.dirname);
  return { script, main: bundle.exports.main };
}

if (require.main === module) void loadBundle().main(process.argv.slice(2));
