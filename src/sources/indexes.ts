// Connects the port of the indexes to each index's folder. Each loads on first use, so that `status` and a local search
// do not load the HTTP client.

import type { IndexName } from "../domain/records/indexes.js";
import type { ParquetWorks } from "../service/fetching/parquet/ports.js";
import type { WorkIndexes } from "../service/fetching/ports.js";
import { replaceFailures } from "../service/fetching/ports.js";
import type { Adapter } from "./http/adapter.js";
import type { Environment } from "./http/settings.js";

const ADAPTERS: Record<IndexName, () => Promise<Adapter>> = {
  openalex: () => import("./openalex/adapter.js"),
  pubmed: () => import("./pubmed/adapter.js"),
  crossref: () => import("./crossref/adapter.js"),
  "semantic-scholar": () => import("./semantic-scholar/adapter.js"),
};

/** The commands check that an index can search before they ask for this. */
const loadSearchable = (index: IndexName): Promise<Required<Adapter>> =>
  ADAPTERS[index]() as Promise<Required<Adapter>>;

export const createWorkIndexes = (environment: Environment, parquet: ParquetWorks): WorkIndexes => ({
  readSearch: async (index, typed) => (await loadSearchable(index)).readSearch(typed),
  planSearch: async (index, ...args) => (await loadSearchable(index)).planSearch(...args),
  estimate: async (...args) => (await import("./openalex/plan.js")).estimate(...args),
  async online(request) {
    const run = new (await import("./http/run.js")).FetchRun(request, environment);
    return {
      startedAt: run.startedAt,
      open: async (index, context) =>
        replaceFailures((await ADAPTERS[index]()).open(run, context), (thrown) => run.explainFailure(thrown)),
      usage: () => run.usage(),
      close: (outcome) => run.close(outcome),
    };
  },
  local: async (...args) => (await import("./openalex/local.js")).openLocal(...args, parquet),
  unfinishedRuns: async (cache) => (await import("./http/run-folders.js")).listUnfinishedRuns(cache),
});
