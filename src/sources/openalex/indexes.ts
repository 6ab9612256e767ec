import type { WorkIndexes } from "../../service/fetching/ports.js";
import type { Environment } from "./http/settings.js";

/**
 * The entry point to OpenAlex. Each module loads on first use, so that `status` and a local search do not load the HTTP
 * client.
 */
export const createWorkIndexes = (environment: Environment): WorkIndexes => ({
  planSearch: async (...args) => (await import("./plan.js")).planSearch(...args),
  estimate: async (...args) => (await import("./plan.js")).estimate(...args),
  online: async (request, context) => (await import("./online.js")).openOnline(request, context, environment),
  local: async (...args) => (await import("./local.js")).openLocal(...args),
  unfinishedRuns: async (cache) => (await import("./runs.js")).unfinishedRuns(cache),
});
