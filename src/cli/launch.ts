// The binary. It loads the bundle with the code that V8 compiled at build time, which saves a third of a short command.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** A cache takes time by its size, so each holds only what these verbs run. */
const CACHE_OF_VERB: Record<string, string> = {
  status: "read",
  read: "read",
  curate: "read",
  seed: "seed",
  chain: "seed",
  build: "build",
  export: "build",
};

export function cacheFor(argv: readonly string[]): string {
  const verb = argv.find((word) => Object.hasOwn(CACHE_OF_VERB, word));
  return join(import.meta.dirname, `${verb ? CACHE_OF_VERB[verb] : "start"}.cache`);
}

/** V8 ignores a cache that another version of Node made. */
export function loadBundle(cache: string): { script: Script } & typeof import("./main.js") {
  const filename = join(import.meta.dirname, "main.cjs");
  // The build writes it in ASCII, which needs no decoding.
  const source = readFileSync(filename, "latin1");
  const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });
  const bundle = { exports: {} as typeof import("./main.js") };
  script.runInThisContext()(bundle, require, import.meta.dirname);
  return { script, main: bundle.exports.main };
}

if (require.main === module) {
  const argv = process.argv.slice(2);
  void loadBundle(cacheFor(argv)).main(argv);
}
