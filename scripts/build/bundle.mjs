// Bundles the Node code into many small CommonJS files, so that a command reads only the code that it imports.
// esbuild splits code at import() only when it writes ES modules, and Node loads CommonJS faster. So this builds
// ES modules first, then converts each file. Every source module ends up in exactly one file.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";

const root = resolve(import.meta.dirname, "..", "..");
const dist = join(root, "dist");

/**
 * The packages that are loaded from node_modules. All others are bundled. List a package here if it has native code or
 * reads its own files. It must be in `dependencies`, and offer CommonJS.
 */
const EXTERNAL = [
  "@duckdb/node-bindings",
  "pino",
  // These two could be bundled, but are large, and serve only commands that run for long.
  "@modelcontextprotocol/server",
  "undici",
];

const COMPACT = { minifyWhitespace: true, legalComments: "none" };

/** The options that every bundle for Node shares. */
export const NODE_OPTIONS = {
  ...COMPACT,
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20.19",
  external: EXTERNAL,
  minifySyntax: true,
  logLevel: "warning",
};

/** The options that make esbuild write CommonJS. All files are in one folder, so `import.meta.dirname` is dist/. */
export const COMMONJS_OPTIONS = {
  format: "cjs",
  supported: { "dynamic-import": false },
  define: {
    "import.meta.dirname": "__dirname",
    "import.meta.filename": "__filename",
    // Bundled packages pass it to createRequire, which also takes a path.
    "import.meta.url": "__filename",
  },
};

/**
 * Rewrites the closing `export {…}` of a shared file as an object with one getter for each name. esbuild's own
 * conversion sends every access through one generic getter, which V8 cannot inline in a hot loop. Nor does it inline
 * the getters of an object literal, which it stores as a dictionary, so they are declared in a class.
 */
const exportAsGetters = (code) =>
  code.replace(/export\{([\w$, ]+)\};\s*$/, (_, list) => {
    const getters = list.split(",").map((item) => {
      const [local, exported = local] = item.split(" as ");
      return `get ${exported}(){return ${local}}`;
    });
    return `module.exports=new class{${getters.join("")}};`;
  });

/** When `import()` names a CommonJS package, esbuild exports only `default`. Node also gives the named exports. */
const ADD_NAMED_EXPORTS = "module.exports={...module.exports.default,default:module.exports.default,__esModule:true};";

/** Converts the files in one call, which takes a fraction of the time of one call for each. */
async function convertToCommonJs(sources) {
  const readFromMemory = {
    name: "memory",
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path }) => ({ path, namespace: "memory" }));
      bundler.onLoad({ filter: /./ }, ({ path }) => ({ contents: sources.get(path) }));
    },
  };
  const { outputFiles } = await build({
    ...COMPACT,
    ...COMMONJS_OPTIONS,
    entryPoints: [...sources.keys()].map((name) => ({ in: name, out: name })),
    plugins: [readFromMemory],
    platform: "node",
    lineLimit: 400,
    // A shared file that uses `import.meta` looks like an ES module, although `exportAsGetters` has converted it.
    logOverride: { "commonjs-variable-in-esm": "silent" },
    banner: { js: '"use strict";' },
    outdir: dist,
    write: false,
  });
  return new Map(outputFiles.map(({ path, text }) => [basename(path, ".js"), text]));
}

/** commander loads `node:child_process` for subcommands that are other programs. b2g has none, so that can wait. */
const deferChildProcess = {
  name: "defer-child-process",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules[\\/]commander[\\/]/.test(importer) ? { path, namespace: "deferred" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "deferred" }, ({ path }) => ({
      contents: `exports.spawn = (...args) => require("${path}").spawn(...args);`,
    }));
  },
};

/** Writes the entry points and all that they import into dist/. Returns esbuild's metafile. */
export async function bundleForNode(entryPoints, plugins) {
  const { outputFiles, metafile } = await build({
    ...NODE_OPTIONS,
    entryPoints,
    plugins: [...plugins, deferChildProcess],
    format: "esm",
    splitting: true,
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    metafile: true,
    write: false,
  });
  // A file has an entry point if it is one of `entryPoints` or the target of an import(). The others hold shared code.
  const files = outputFiles.map(({ path, text }) => {
    const { entryPoint } = metafile.outputs[`dist/${basename(path)}`];
    return { name: basename(path, ".cjs"), entryPoint, code: entryPoint ? text : exportAsGetters(text) };
  });
  const converted = await convertToCommonJs(new Map(files.map(({ name, code }) => [name, code])));
  mkdirSync(dist, { recursive: true });
  for (const { name, entryPoint } of files) {
    const footer = metafile.inputs[entryPoint]?.format === "cjs" ? ADD_NAMED_EXPORTS : "";
    writeFileSync(join(dist, `${name}.cjs`), converted.get(name) + footer);
  }
  return metafile;
}
