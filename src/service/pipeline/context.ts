import type { Request } from "../agents/ports.js";
import type { LibraryReader, Ports, Workspace } from "../ports.js";
import type { Catalog } from "./help.js";
import type { Usage } from "./ports.js";

export const PRESENCES = ["active", "conditional", "dormant", "skipped"] as const;

/** Whether a step of the pipeline will run for a call, and why. */
export type StepPlan = { presence: (typeof PRESENCES)[number]; reason: string };

export type CallPlan = { command: string; actor: string | null; steps: (StepPlan & { step: string })[] };

/** The other commands, for `schema` and `schema plan`. Importing the registry instead would make an import circle. */
export interface Commands {
  catalog(): Promise<Catalog>;
  /** Validates the request and says which steps it would run. */
  plan(request: Request): Promise<CallPlan>;
}

/** What a command can reach while it runs. */
export interface Context {
  readonly ports: Ports;
  readonly commands: Commands;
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
