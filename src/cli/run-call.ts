import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import { B2gError } from "../domain/common/errors.js";
import { type Envelope, type Failure, formatEnvelope } from "../service/pipeline/envelope.js";
import { type DescribeInterrupt, runCommand, SERVERS } from "../service/run.js";
import { createPorts } from "./adapters.js";
import type { CallOptions } from "./host.js";
import { watchSignals } from "./interrupt.js";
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

/** Prints the failure of a command that is ended by force. Nothing asynchronous can run any more. */
function printAtOnce(envelope: Failure, json: boolean): void {
  try {
    if (json) writeSync(1, formatEnvelope(envelope));
    else writeSync(2, `Error: ${envelope.error.message}\n`);
  } catch {
    // Ctrl-C also ends the other programs of a shell pipeline, so the reader may be gone.
  }
}

/** Runs a parsed command in this process, with Ctrl-C handling and a progress bar. */
export async function runCall(
  { command, input, workspace, effects }: Parsed & { kind: "call" },
  options: CallOptions,
  json: boolean,
): Promise<Envelope> {
  checkNode();
  const request = { command, input: await readPipedIds(input), workspace };
  const progress = isatty(2) ? new (await import("./progress.js")).ProgressLine(process.stderr) : undefined;
  let describeInterrupt: DescribeInterrupt | undefined;
  const signal = watchSignals(() => {
    // A signal is the normal end of a server. A request that it cuts short is either committed or not.
    if (SERVERS.includes(command)) return Number(process.exitCode ?? 0);
    const envelope = describeInterrupt?.();
    if (!envelope) return undefined;
    progress?.clear();
    printAtOnce(envelope, json);
    return envelope.exit_code;
  });
  const ports = await createPorts({ ...options, workspace, signal, onProgress: (update) => progress?.show(update) });
  const onlyReads = effects.workspace === "read" && !SERVERS.includes(command);
  const closeAhead = onlyReads ? await ports.workspaces.openAhead(workspace) : undefined;
  return runCommand(request, ports, (describe) => {
    describeInterrupt = describe;
  }).finally(() => {
    progress?.clear();
    return closeAhead?.();
  });
}
