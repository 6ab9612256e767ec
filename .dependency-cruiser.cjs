// The import rules of src/. docs/source-map.md describes each folder.

/** For each layer: the folders that all of it may import, then what each of its own folders may import besides. */
const LAYERS = {
  domain: {
    all: ["domain/common", "domain/records"],
    folders: {
      analyses: ["authors", "keywords", "networks"],
      authors: ["keywords"],
      duplicates: ["authors", "keywords"],
      networks: ["keywords", "query"],
      prisma: ["screening", "studies"],
      ranking: ["keywords"],
      references: ["authors", "duplicates", "keywords"],
      screening: ["query"],
      studies: ["authors", "screening"],
    },
  },
  service: {
    all: ["domain", "service/pipeline", "service/selection", "service/[a-z/]*ports\\.ts"],
    folders: {
      agents: ["\\w+"],
      analyses: ["networks"],
      chaining: ["fetching", "papers", "ranking"],
      duplicates: ["papers"],
      export: ["networks", "prisma", "analyses"],
      papers: ["networks", "ranking"],
      prisma: ["networks", "papers", "studies"],
      screening: ["papers", "ranking", "networks", "duplicates"],
      python: ["papers"],
      search: ["fetching", "papers", "ranking"],
      selection: ["networks"],
      snapshots: ["networks", "prisma", "analyses", "python"],
      studies: ["papers"],
      workspace: ["\\w+"],
    },
  },
  store: { all: ["domain", "disk", "service/[a-z/]*ports\\.ts", "store"] },
  sources: {
    all: ["domain", "disk", "service/[a-z/]*ports\\.ts"],
    folders: {
      example: ["formats"],
      files: ["formats"],
      crossref: ["http", "formats"],
      openalex: ["http", "formats"],
      pubmed: ["http", "formats"],
      "semantic-scholar": ["http", "formats"],
      sheets: ["files", "formats"],
    },
  },
  exports: {
    all: ["domain", "disk", "service/[a-z/]*ports\\.ts", "exports/common"],
    folders: { report: ["map", "prisma"] },
  },
  web: { all: ["domain", "service/[a-z/]*ports\\.ts", "exports/(common|map|prisma)", "web/common"] },
  server: { all: ["domain", "service", "server"] },
  disk: { all: ["domain/common", "disk"] },
};

const rule = (name, from, to) => ({ name, severity: "error", from, to });
const outside = (allowed) => ({ path: "^src/", pathNot: `^src/(${allowed.join("|")})(/|$)` });

function layerRules([layer, { all, folders = {} }]) {
  const listed = Object.keys(folders).map((folder) => `^src/${layer}/${folder}/`);
  return [
    // Files at the top of a layer join its folders, so they may import any of them.
    rule(`${layer}-top`, { path: `^src/${layer}/[^/]+$` }, outside([...all, layer])),
    rule(layer, { path: `^src/${layer}/([^/]+)/`, pathNot: listed }, outside([...all, `${layer}/$1`])),
    ...Object.entries(folders).map(([folder, others]) =>
      rule(
        `${layer}-${folder}`,
        { path: `^src/${layer}/${folder}/` },
        outside([...all, ...[folder, ...others].map((name) => `${layer}/${name}`)]),
      ),
    ),
  ];
}

/** The packages that `domain` and `service` may use. None of them does I/O. */
const PURE_PACKAGES = ["entities", "fastest-levenshtein", "graphology[^/]*", "i18n-iso-countries", "iso-639-2", "zod"];

module.exports = {
  forbidden: [
    ...Object.entries(LAYERS).flatMap(layerRules),
    rule("domain-common", { path: "^src/domain/common/" }, outside(["domain/common"])),
    rule("store-database", { path: "^src/store/database/" }, { path: "^src/store/", pathNot: "^src/store/database/" }),
    rule("ports", { path: "^src/service/[a-z/]*ports\\.ts" }, outside(["domain", "service/[a-z/]*ports\\.ts"])),
    rule("no-io", { path: "^src/(domain|service)/" }, { dependencyTypes: ["core"], pathNot: "^(node:)?crypto$" }),
    rule(
      "pure-core-packages",
      { path: "^src/(domain|service)/" },
      { path: "node_modules/", pathNot: PURE_PACKAGES.map((name) => `node_modules/${name}/`) },
    ),
    rule("no-node-in-the-browser", { path: "^src/web/" }, { dependencyTypes: ["core"] }),
    rule("only-the-store-uses-duckdb", { pathNot: "^src/store/" }, { path: "node_modules/@duckdb/" }),
    rule("no-circles", {}, { circular: true }),
    rule("resolvable", {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
