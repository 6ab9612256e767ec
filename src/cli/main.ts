// Only what `--help` needs is imported here. The rest is loaded with import() when a command runs.
import { EXIT_CODES } from "../domain/common/errors.js";
import { commandLine } from "../service/pipeline/command-line.js";
import { type Envelope, failureEnvelope, successEnvelope, toB2gError } from "../service/pipeline/envelope.js";
import { loadCommandList } from "./command-list.js";
import { type CallOptions, createHost, VERSION } from "./host.js";
import { getColumns, printJson } from "./output.js";
import { asksForJson, parseCommandLine } from "./parse.js";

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
  const parsed = parseCommandLine(argv, await loadCommandList(), Math.min(getColumns(process.stdout), 110));
  const command = parsed.kind === "version" ? "" : parsed.command;

  const finish = async (envelope: Envelope): Promise<void> => {
    process.exitCode = envelope.exit_code;
    // `skill serve` uses standard output for MCP messages, so it prints no envelope when it ends.
    if (json && !(envelope.ok && parsed.kind === "call" && command === "skill serve")) printJson(envelope);
    else await (await import("./print.js")).printForPeople(envelope, host);
  };
  const fail = (thrown: unknown): Promise<void> =>
    finish(failureEnvelope(command, toB2gError(thrown), (...args) => commandLine(args, host)));
  const printText = async (text: string, data: object): Promise<void> => {
    if (json) await finish(successEnvelope(command, data));
    else process.stdout.write(text);
  };

  process.once("uncaughtException", (thrown) => fail(thrown).finally(() => process.exit()));
  if (parsed.kind === "version") return printText(`b2g, version ${VERSION}\n`, { version: VERSION });
  if (parsed.kind === "help") return printText(parsed.text, { help: parsed.text });
  if (parsed.kind === "error") return fail(parsed.error);
  const { runCall } = await import("./run-call.js");
  return runCall(parsed, options, json).then(finish).catch(fail);
}
