import type { Trace } from "../../domain/common/trace.js";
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

/** What a command can use while it runs. */
export interface Context {
  readonly ports: Ports;
  readonly commands: Commands;
  /** Throws the usage error for a missing workspace. */
  readonly workspace: Workspace;
  readonly hasWorkspace: boolean;
  /** The value of `--workspace`, whether or not that folder is a workspace. */
  readonly namedWorkspace: string | undefined;
  /** The credits that this call may spend, once the `budget` step has set them. */
  readonly budget: number | undefined;
  /** Absent unless the call is traced. */
  readonly trace: Trace | undefined;
  /** Opens the library for as long as `use` runs. Do not nest calls. */
  read<Result>(use: (library: LibraryReader) => Promise<Result>): Promise<Result>;
  warn(message: string): void;
  /** Formats a command line for this workspace from the arguments after `b2g`. It can be run as printed. */
  commandLine(...args: string[]): string;
  /** Registers the function that gives `data.usage`. It is called when the call ends, even in failure. */
  trackUsage(usage: () => Usage): void;
  /** Registers a clean-up to run when the call ends. It is told whether the call succeeded. */
  defer(cleanUp: (succeeded: boolean) => void | Promise<void>): void;
}
