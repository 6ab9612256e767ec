import { lazy } from "../domain/common/lazy.js";
import type { ServerOptions } from "../server/options.js";
import type { ParquetWorks } from "../service/fetching/parquet/ports.js";
import type { InputFiles } from "../service/pipeline/ports.js";
import type { Ports } from "../service/ports.js";
import { createWorkIndexes } from "../sources/indexes.js";
import { createWorkspaces } from "../store/workspace/workspace.js";
import { type CallOptions, createHost, createLogger, VERSION } from "./host.js";

const LOCK_TIMEOUT_SECONDS = 30;

/** Reads `B2G_LOCK_TIMEOUT`. A missing or invalid value gives the default. */
function parseLockTimeout(value: string | undefined): number {
  const seconds = Number(value?.trim() || Number.NaN);
  return seconds >= 0 ? seconds : LOCK_TIMEOUT_SECONDS;
}

const createParquetWorks = (signal: AbortSignal): ParquetWorks => ({
  countWorks: async (path) => (await import("../store/openalex/parquet-works.js")).countWorks(path, signal),
  async *readWorks(path, filter) {
    yield* (await import("../store/openalex/parquet-works.js")).readWorks(path, filter, signal);
  },
});

const inputFiles: InputFiles = {
  readRecordFiles: async (paths, options) =>
    (await import("./spool/spool.js")).readAndSpool(paths, { ...options, parquet: createParquetWorks(options.signal) }),
  readYaml: async (path) => (await import("../sources/files/yaml.js")).readYaml(path),
  readStrategy: async (path) => (await import("../sources/files/strategy.js")).readStrategy(path),
  readNetworksFile: async (path) => (await import("../sources/files/build-inputs.js")).readNetworksFile(path),
  readThesaurus: async (path) => (await import("../sources/files/build-inputs.js")).readThesaurus(path),
  async readExampleWorks() {
    const { exampleWorks } = await import("../sources/example/works.js");
    return exampleWorks()
      .map((work) => `${JSON.stringify(work)}\n`)
      .join("");
  },
  readExampleEquation: async () => (await import("../sources/example/works.js")).EXAMPLE_EQUATION,
};

/** Connects each port of the service layer to its implementation. Each is loaded when it is first used. */
export async function createPorts(options: CallOptions): Promise<Ports> {
  const { directory, env, signal } = options;
  const lockOptions = { signal, lockTimeoutSeconds: parseLockTimeout(env.B2G_LOCK_TIMEOUT) };
  const server: ServerOptions = {
    version: VERSION,
    workspace: options.workspace,
    signal,
    createPorts: (request) => createPorts({ ...options, ...request }),
  };
  return {
    agents: lazy(async () => (await import("./agents.js")).createAgents(options, server)),

    builds: {
      stage: async (...args) => (await import("../exports/networks/staged-build.js")).stageBuild(...args),
      last: async (folder) => (await import("../exports/networks/saved-build.js")).readSavedBuild(folder),
    },

    exports: {
      writers: async () => (await import("../exports/writers.js")).writers,
      folder: async (...args) => (await import("../exports/common/folder.js")).openExportFolder(...args),
    },

    openClusterQueue: async () => new (await import("./cluster-threads.js")).ClusterThreads(signal),

    host: createHost(options, await createLogger(env)),

    inputFiles,

    python: lazy(async () => (await import("../store/python/adopt.js")).pythonFiles(lockOptions)),

    screeningPage: lazy(async () => {
      const { renderScreeningPage } = await import("../exports/screening/page.js");
      return {
        async serve(request) {
          const { serveScreeningPage } = await import("../server/screening/serve.js");
          return serveScreeningPage(request, renderScreeningPage("online", request.setup), server);
        },
        renderOffline: async (setup) => renderScreeningPage("offline", setup).html,
      };
    }),

    snapshots: lazy(async () => (await import("../store/snapshots/folders.js")).snapshotFolders),

    workIndexes: createWorkIndexes(env, createParquetWorks(signal)),
    sheets: lazy(async () => ({
      read: (await import("../sources/sheets/read.js")).readSheet,
      ...(await import("../exports/sheets/sheet.js")).sheetWriter,
    })),

    workspaces: createWorkspaces({ ...lockOptions, directory, namedByEnvironment: env.B2G_WORKSPACE || undefined }),
  };
}
