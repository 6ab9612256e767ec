import type { Agents } from "./agents.js";
import type { BuildInputs, Builds, ClusterGraphs } from "./builds.js";
import type { Example } from "./example.js";
import type { Exports } from "./exports.js";
import type { Host } from "./host.js";
import type { PythonFiles } from "./python.js";
import type { ReadRecordFiles } from "./record-files.js";
import type { Sheets } from "./sheets.js";
import type { SnapshotFolders } from "./snapshots.js";
import type { WorkIndexes } from "./work-index.js";
import type { Workspaces } from "./workspace.js";

/** Everything outside the service. `cli/adapters.ts` supplies it. */
export interface Ports {
  agents: Agents;
  buildInputs: BuildInputs;
  builds: Builds;
  example: Example;
  exports: Exports;
  clusterGraphs: ClusterGraphs;
  host: Host;
  python: PythonFiles;
  readRecordFiles: ReadRecordFiles;
  /** A YAML file's content, by its absolute path. */
  readYaml(path: string): Promise<unknown>;
  workIndexes: WorkIndexes;
  sheets: Sheets;
  snapshots: SnapshotFolders;
  workspaces: Workspaces;
}
