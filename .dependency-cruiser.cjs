const only = (layer, allowed, comment) => ({
  name: `${layer}-layer`,
  comment,
  severity: "error",
  from: { path: `^src/${layer}/` },
  to: { path: "^src/", pathNot: `^src/(${[layer, ...allowed].join("|")})/` },
});

module.exports = {
  forbidden: [
    only("domain", [], "domain imports nothing of ours"),
    only("graph", ["domain"], "graph imports only domain"),
    only("service", ["domain", "graph"], "service reaches the outside through its ports"),
    ...["sources", "store", "exports"].map((layer) => ({
      ...only(layer, ["domain", "graph", "service/ports", "disk"], "adapters implement ports and never see commands"),
    })),
    only("disk", ["domain"], "disk holds the file helpers that adapters share"),
    {
      name: "pure-core",
      comment: "domain, graph and service do no I/O",
      severity: "error",
      from: { path: "^src/(domain|graph|service)/" },
      to: { dependencyTypes: ["core"], pathNot: "^(node:)?crypto$" },
    },
    {
      name: "pure-core-packages",
      severity: "error",
      from: { path: "^src/(domain|graph|service)/" },
      to: { path: "node_modules/", pathNot: "node_modules/(zod|fastest-levenshtein|graphology[^/]*)/" },
    },
    {
      name: "only-the-store-speaks-sql",
      severity: "error",
      from: { pathNot: "^src/store/" },
      to: { path: "node_modules/@duckdb/" },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only", "dynamic-import"] } },
    },
    { name: "resolvable", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
