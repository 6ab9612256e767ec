import { isatty } from "node:tty";
import { B2gError, EXIT_CODES } from "../domain/common/errors.js";
import { loadCatalog } from "../service/catalog.js";
import { commandLine } from "../service/pipeline/command-line.js";
import { classified, type Envelope, failed, succeeded } from "../service/pipeline/envelope.js";
import { runCommand } from "../service/run.js";
import { createPorts } from "./adapters.js";
import { type CallOptions, createHost, VERSION } from "./host.js";
import { asksForJson, type Parsed, parseCommandLine } from "./parse.js";
import { getColumns, printForPeople, printJson } from "./print.js";
import { ProgressLine } from "./progress.js";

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

async function runCall(
  { command, input, workspace }: Parsed & { kind: "call" },
  options: CallOptions,
): Promise<Envelope> {
  checkNode();
  const request = { command, input: await readPipedIds(input), workspace };
  const interrupt = new AbortController();
  // The first Ctrl-C stops the command cleanly. A second ends the process at once, which the library also survives.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interrupt.abort());
  const progress = isatty(2) ? new ProgressLine(process.stderr) : undefined;
  const ports = await createPorts({
    ...options,
    workspace,
    signal: interrupt.signal,
    onProgress: (update) => progress?.show(update),
  });
  return runCommand(request, ports).finally(() => progress?.clear());
}

/** Parses the command line, runs the command, prints the result and sets the exit code. */
export async function main(argv: string[]): Promise<void> {
  // EPIPE is not an error: a reader such as `head` closes the pipe once it has enough.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = EXIT_CODES.STORE_ERROR;
  });
  const options: CallOptions = {
    directory: process.cwd(),
    env: process.env,
    signal: new AbortController().signal,
    onProgress() {},
  };
  const host = createHost(options, undefined);
  const json = asksForJson(argv, process.env.B2G_JSON);
  const parsed = parseCommandLine(argv, await loadCatalog(), Math.min(getColumns(process.stdout), 110));
  const command = parsed.kind === "version" ? "" : parsed.command;

  const finish = async (envelope: Envelope): Promise<void> => {
    process.exitCode = envelope.exit_code;
    // `skill serve` uses standard output for MCP messages, so it prints no envelope when it ends.
    if (json && !(envelope.ok && parsed.kind === "call" && command === "skill serve")) printJson(envelope);
    else await printForPeople(envelope, host);
  };
  const fail = (thrown: unknown): Promise<void> =>
    finish(failed(command, classified(thrown), (...args) => commandLine(args, host)));
  const printText = async (text: string, data: object): Promise<void> => {
    if (json) await finish(succeeded(command, data));
    else process.stdout.write(text);
  };

  process.once("uncaughtException", (thrown) => fail(thrown).finally(() => process.exit()));
  if (parsed.kind === "version") return printText(`b2g, version ${VERSION}\n`, { version: VERSION });
  if (parsed.kind === "help") return printText(parsed.text, { help: parsed.text });
  if (parsed.kind === "error") return fail(parsed.error);
  return runCall(parsed, options).then(finish).catch(fail);
}
