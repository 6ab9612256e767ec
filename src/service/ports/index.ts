import type { Agents } from "./agents.js";
import type { Example } from "./example.js";
import type { Host } from "./host.js";
import type { ReadRecordFiles } from "./record-files.js";
import type { Workspaces } from "./workspace.js";

/** Everything outside the service. `cli/adapters.ts` supplies it. */
export interface Ports {
  agents: Agents;
  example: Example;
  host: Host;
  readRecordFiles: ReadRecordFiles;
  workspaces: Workspaces;
}
