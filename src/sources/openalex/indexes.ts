import type { WorkIndexes } from "../../service/fetching/ports.js";
import type { Environment } from "./http/settings.js";

/** Each part loads at its first use: `status` and a local search never pay for the HTTP client. */
export const workIndexes = (environment: Environment): WorkIndexes => ({
  planSearch: async (...args) => (await import("./plan.js")).planSearch(...args),
  estimate: async (...args) => (await import("./plan.js")).estimate(...args),
  online: async (request, surroundings) => (await import("./online.js")).openOnline(request, surroundings, environment),
  local: async (...args) => (await import("./local.js")).openLocal(...args),
  unfinishedRuns: async (cache) => (await import("./runs.js")).unfinishedRuns(cache),
});
