import type { Progress } from "../service/pipeline/ports.js";
import type { Ports } from "../service/ports.js";

/** What `cli` gives a server. Each request is one command, with ports of its own. */
export type ServerOptions = {
  version: string;
  /** The workspace for a request that names none, as `--workspace` gave it. */
  workspace: string | undefined;
  /** Stops the server. */
  signal: AbortSignal;
  createPorts(request: { signal: AbortSignal; onProgress(update: Progress): void }): Promise<Ports>;
};
