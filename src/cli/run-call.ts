import { isatty } from "node:tty";
import { B2gError } from "../domain/common/errors.js";
import type { Envelope } from "../service/pipeline/envelope.js";
import { runCommand } from "../service/run.js";
import { createPorts } from "./adapters.js";
import type { CallOptions } from "./host.js";
import type { Parsed } from "./parse.js";

const OLDEST_NODE = [20, 19];

function checkNode(): void {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major > OLDEST_NODE[0] || (major === OLDEST_NODE[0] && minor >= OLDEST_NODE[1])) return;
  throw new B2gError(
    "DEPENDENCY_ERROR",
    `b2g needs Node ${OLDEST_NODE.join(".")} or later, and this is ${process.versions.node}. Upgrade Node.`,
  );
}

/** Replaces the `-` of `--ids -` with the lines of standard input. */
async function readPipedIds(input: Record<string, unknown>): Promise<Record<string, unknown>> {
  if (!Array.isArray(input.ids) || !input.ids.includes("-")) return input;
  const { text: readAll } = await import("node:stream/consumers");
  const lines = (await readAll(process.stdin))
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  return { ...input, ids: input.ids.flatMap((id) => (id === "-" ? lines : id)) };
}

/** Runs a parsed command in this process, with Ctrl-C handling and a progress bar. */
export async function runCall(
  { command, input, workspace }: Parsed & { kind: "call" },
  options: CallOptions,
): Promise<Envelope> {
  checkNode();
  const request = { command, input: await readPipedIds(input), workspace };
  const interrupt = new AbortController();
  // The first Ctrl-C stops the command cleanly. A second ends the process at once, which the library also survives.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interrupt.abort());
  const progress = isatty(2) ? new (await import("./progress.js")).ProgressLine(process.stderr) : undefined;
  const ports = await createPorts({
    ...options,
    workspace,
    signal: interrupt.signal,
    onProgress: (update) => progress?.show(update),
  });
  return runCommand(request, ports).finally(() => progress?.clear());
}
