import type { Ports } from "./ports/index.js";
import type { LibraryReader } from "./ports/library.js";
import type { Usage } from "./ports/log.js";
import type { Workspace } from "./ports/workspace.js";

/** What a command can reach while it runs. */
export interface Context {
  readonly ports: Ports;
  /** Throws the usage error for a missing workspace. */
  readonly workspace: Workspace;
  readonly hasWorkspace: boolean;
  /** What `--workspace` says, whether or not there is one there. */
  readonly namedWorkspace: string | undefined;
  /** The credits that this call may spend, once the `budget` step has set them. */
  readonly budget: number | undefined;
  /** Opens the library for `use` alone. Do not nest calls. */
  read<Result>(use: (library: LibraryReader) => Promise<Result>): Promise<Result>;
  warn(message: string): void;
  /** A line that runs as printed, in this workspace, from the arguments after `b2g`. */
  commandLine(...args: string[]): string;
  /** Names the source of `data.usage`, which is read when the call ends, however it ends. */
  meter(usage: () => Usage): void;
  /** Runs once the call has ended, and is told whether it succeeded. */
  defer(cleanUp: (succeeded: boolean) => void | Promise<void>): void;
}
