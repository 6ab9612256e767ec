// The binary's entry point. It ships no V8 code cache: V8 accepts a cache made by a neighbouring Node release
// and then crashes. Node 22.8 and later keep their own cache, which is checked against the exact version.
import module from "node:module";

(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();

// Imported here, because the compile cache covers only what is loaded after it is enabled.
void import("./main.js").then(({ main }) => main(process.argv.slice(2)));
