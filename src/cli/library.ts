// The entry point for programs: `import { run } from "bib2graph"`.
import { resolve } from "node:path";
import type { Envelope } from "../service/pipeline/envelope.js";
import type { Progress } from "../service/pipeline/ports.js";
import type { CommandName, DataOf, InputOf } from "../service/registry.js";
import { runCommand } from "../service/run.js";
import { createPorts } from "./adapters.js";

export type { CommandName, DataOf, Envelope, InputOf, Progress };

export type RunOptions = {
  /** The same as `--workspace`. */
  workspace?: string;
  /** Where relative paths and the search for a workspace start. By default, the current directory. */
  cwd?: string;
  /** By default, `process.env`. */
  env?: Record<string, string | undefined>;
  signal?: AbortSignal;
  onProgress?(update: Progress): void;
};

/** Runs one command and returns the envelope that `--json` would print. A failure is an envelope too. */
export async function run<Name extends CommandName>(
  command: Name,
  input?: InputOf<Name>,
  options: RunOptions = {},
): Promise<Envelope<DataOf<Name>>> {
  const ports = await createPorts({
    workspace: options.workspace,
    directory: resolve(options.cwd ?? "."),
    env: options.env ?? process.env,
    signal: options.signal ?? new AbortController().signal,
    onProgress: options.onProgress ?? (() => {}),
  });
  return (await runCommand({ command, input: input ?? {}, workspace: options.workspace }, ports)) as Envelope<
    DataOf<Name>
  >;
}
