import { isatty } from "node:tty";
import { B2gError, EXIT_CODES } from "../domain/common/errors.js";
import { loadCatalog } from "../service/catalog.js";
import { commandLine } from "../service/pipeline/command-line.js";
import { classified, type Envelope, failed, succeeded } from "../service/pipeline/envelope.js";
import { runCommand } from "../service/run.js";
import { createPorts } from "./adapters.js";
import { type CallOptions, createHost, VERSION } from "./host.js";
import { asksForJson, type Parsed, parseCommandLine } from "./parse.js";
import { printForPeople, printJson, widthFor } from "./print.js";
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

/** `--ids -` stands for the lines of standard input. */
async function withPipedIds(input: Record<string, unknown>): Promise<Record<string, unknown>> {
  if (!Array.isArray(input.ids) || !input.ids.includes("-")) return input;
  const { text: readAll } = await import("node:stream/consumers");
  const lines = (await readAll(process.stdin))
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  return { ...input, ids: input.ids.flatMap((id) => (id === "-" ? lines : id)) };
}

async function call({ command, input, workspace }: Parsed & { kind: "call" }, setting: CallOptions): Promise<Envelope> {
  checkNode();
  const request = { command, input: await withPipedIds(input), workspace };
  const interrupt = new AbortController();
  // A second Ctrl-C ends the process at once, which is as safe as any kill.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interrupt.abort());
  const progress = isatty(2) ? new ProgressLine(process.stderr) : undefined;
  const ports = await createPorts({
    ...setting,
    workspace,
    signal: interrupt.signal,
    onProgress: (update) => progress?.show(update),
  });
  return runCommand(request, ports).finally(() => progress?.clear());
}

export async function main(argv: string[]): Promise<void> {
  // A reader that has seen enough, such as `head`, is not an error.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = EXIT_CODES.STORE_ERROR;
  });
  const setting: CallOptions = {
    directory: process.cwd(),
    env: process.env,
    signal: new AbortController().signal,
    onProgress() {},
  };
  const host = createHost(setting, undefined);
  const json = asksForJson(argv, process.env.B2G_JSON);
  const parsed = parseCommandLine(argv, await loadCatalog(), Math.min(widthFor(process.stdout), 110));
  const command = parsed.kind === "version" ? "" : parsed.command;

  const finish = async (envelope: Envelope): Promise<void> => {
    process.exitCode = envelope.exit_code;
    // An MCP client owns standard output.
    if (json && !(envelope.ok && parsed.kind === "call" && command === "skill serve")) printJson(envelope);
    else await printForPeople(envelope, host);
  };
  const fail = (thrown: unknown): Promise<void> =>
    finish(failed(command, classified(thrown), (...args) => commandLine(args, host)));
  const say = async (text: string, data: object): Promise<void> => {
    if (json) await finish(succeeded(command, data));
    else process.stdout.write(text);
  };

  process.once("uncaughtException", (thrown) => fail(thrown).finally(() => process.exit()));
  if (parsed.kind === "version") return say(`b2g, version ${VERSION}\n`, { version: VERSION });
  if (parsed.kind === "help") return say(parsed.text, { help: parsed.text });
  if (parsed.kind === "error") return fail(parsed.error);
  return call(parsed, setting).then(finish).catch(fail);
}
