import { type B2gError, usageError } from "../../domain/common/errors.js";
import type { Trace } from "../../domain/common/trace.js";
import type { Request } from "../agents/ports.js";
import type { LibraryReader, Ports, Transaction, Workspace } from "../ports.js";
import type { Command, Commit } from "./command.js";
import { commandLine } from "./command-line.js";
import type { Commands, Context } from "./context.js";
import type { CommonData } from "./envelope.js";
import type { Usage } from "./ports.js";

const NOTHING_SPENT: Usage = { requests: 0, retries: 0, reused: 0, credits: { value: 0, quality: "reported" } };

/** The state of one call as it passes through the pipeline's steps. Commands see only its `Context` members. */
export class Call implements Context {
  readonly warnings: string[] = [];
  readonly cleanUps: ((succeeded: boolean) => void | Promise<void>)[] = [];
  found: Workspace | { missing: string | undefined } = { missing: undefined };
  input: Record<string, unknown> = {};
  budget: number | undefined;
  /** The result of the `fetch` step, and then of `compute`, for the next step to use. */
  stepResult: unknown;
  /** Set by the `lock` step. */
  open: { transaction: Transaction; commit: Commit } | undefined;
  data: object = {};
  /** False from the start of the commit, when an interrupt can no longer leave the library unchanged. */
  isInterruptible = true;
  private usage = (): Usage => NOTHING_SPENT;

  constructor(
    readonly command: Command,
    readonly request: Request,
    readonly ports: Ports,
    readonly commands: Commands,
    readonly trace: Trace | undefined,
  ) {}

  get hasWorkspace(): boolean {
    return "root" in this.found;
  }

  get namedWorkspace(): string | undefined {
    return this.request.workspace;
  }

  get workspace(): Workspace {
    if ("root" in this.found) return this.found;
    throw this.noWorkspace();
  }

  noWorkspace(): B2gError {
    const named = "missing" in this.found ? this.found.missing : undefined;
    if (named !== undefined) {
      return usageError(`${named} is not a workspace: it has no workspace.json. Check the path, or create one there.`, {
        fix: ["init", named],
      });
    }
    const advice = "Create one with b2g init, or name one with --workspace or B2G_WORKSPACE.";
    return usageError(`There is no workspace in ${this.ports.host.directory} or above it. ${advice}`, {
      fix: ["init"],
    });
  }

  get common(): CommonData {
    return {
      ...("root" in this.found && { workspace: { root: this.found.root, source: this.found.source } }),
      ...(this.command.effects.network !== "never" && { usage: this.usage() }),
    };
  }

  read<Result>(use: (library: LibraryReader) => Promise<Result>): Promise<Result> {
    return this.open ? use(this.open.transaction.library) : this.workspace.read(use);
  }

  warn(message: string): void {
    if (!this.warnings.includes(message)) this.warnings.push(message);
  }

  commandLine(...args: string[]): string {
    return commandLine(args, this.ports.host, "root" in this.found ? this.found : undefined);
  }

  trackUsage(usage: () => Usage): void {
    this.usage = usage;
  }

  defer(cleanUp: (succeeded: boolean) => void | Promise<void>): void {
    this.cleanUps.push(cleanUp);
  }
}
