import { B2gError, getErrorMessage, usageError } from "../domain/common/errors.js";
import { suggestChoice } from "../domain/common/suggestion.js";
import { Trace } from "../domain/common/trace.js";
import type { Request } from "./agents/ports.js";
import { loadCatalog } from "./catalog.js";
import { Call } from "./pipeline/call.js";
import type { Command } from "./pipeline/command.js";
import { commandLine } from "./pipeline/command-line.js";
import type { Commands } from "./pipeline/context.js";
import { type Envelope, type Failure, failureEnvelope, successEnvelope, toB2gError } from "./pipeline/envelope.js";
import { pageEnvelope } from "./pipeline/paging.js";
import { planCall, STEPS } from "./pipeline/steps.js";
import type { Ports } from "./ports.js";
import { COMMAND_NAMES, type CommandName, isCommandName, loadCommand } from "./registry.js";

/** The commands that keep running until they are stopped. */
export const SERVERS = ["skill serve", "curate serve"];

/** The envelope to print if the process must end now. There is none once the call has begun to commit, or has ended. */
export type DescribeInterrupt = () => Failure | undefined;
type OnStart = (describeInterrupt: DescribeInterrupt) => void;

const interruptedError = (): B2gError =>
  new B2gError(
    "INTERRUPTED",
    "Interrupted. The library is unchanged, and the same command goes on from any saved replies.",
    {
      retryable: true,
    },
  );

/** Runs, in order, each pipeline step that applies to the call. */
async function runSteps(call: Call): Promise<void> {
  const { log, signal } = call.ports.host;
  for (const step of STEPS) {
    const { presence } = step.plan({ command: call.command, input: call.input, logging: log !== undefined });
    if (presence === "dormant" || presence === "skipped") continue;
    // Once the work is committed, an interrupt has come too late to change the outcome.
    if (step.name !== "log") signal.throwIfAborted();
    log?.debug({ step: step.name }, "step");
    await (call.trace?.timeStep(step.name, () => step.run(call)) ?? step.run(call));
  }
}

/** Runs what the call registered with `defer`, last first. A failure there is only a warning. */
async function cleanUp(call: Call, ok: boolean): Promise<void> {
  for (const release of call.cleanUps.splice(0).reverse()) {
    try {
      await release(ok);
    } catch (error) {
      call.warn(`Could not tidy up: ${getErrorMessage(error)}`);
    }
  }
}

const describeFailure = (call: Call, error: B2gError): Failure =>
  failureEnvelope(call.command.name, error, (...args) => call.commandLine(...args), call.common, call.warnings);

async function runCall(call: Call): Promise<Envelope> {
  const { name, listing } = call.command;
  const { signal, log } = call.ports.host;
  try {
    await runSteps(call);
    await cleanUp(call, true);
    const envelope = successEnvelope(name, { ...call.data, ...call.common }, call.warnings);
    return listing ? pageEnvelope(envelope, listing, call.input) : envelope;
  } catch (thrown) {
    await cleanUp(call, false);
    const error = signal.aborted ? interruptedError() : toB2gError(thrown);
    log?.error({ command: name, code: error.code, err: error }, "failed");
    return describeFailure(call, error);
  }
}

/**
 * Runs one command, for the command line, MCP or the programming interface. It never throws: a failure is returned in
 * the envelope.
 */
export async function runCommand(request: Request, ports: Ports, onStart?: OnStart): Promise<Envelope> {
  const { host } = ports;
  if (!isCommandName(request.command)) {
    const message = `There is no command ${request.command}. ${suggestChoice(request.command, COMMAND_NAMES, "commands")}`;
    return failureEnvelope(request.command, usageError(message, { fix: ["schema"] }), (...args) =>
      commandLine(args, host),
    );
  }
  return runDeclaration(await loadCommand(request.command), request, ports, onStart);
}

/** Runs a declared command, which need not be in the registry. It never throws. */
export async function runDeclaration(
  declaration: Command,
  request: Request,
  ports: Ports,
  onStart?: OnStart,
): Promise<Envelope> {
  const { host } = ports;
  const commands: Commands = {
    catalog: loadCatalog,
    plan: async ({ command, input }) =>
      planCall(await loadCommand(command as CommandName), input, host.log !== undefined),
  };
  const trace = host.sendTrace && new Trace(host.now);
  const call = new Call(declaration, request, ports, commands, trace);
  onStart?.(() => (call.isInterruptible ? describeFailure(call, interruptedError()) : undefined));
  const envelope = await runCall(call);
  call.isInterruptible = false;
  // Tracing must never change a call's result, so a failure is only logged.
  if (trace) {
    const root = trace.finish(request.command, envelope.exit_code, envelope.error);
    await host.sendTrace?.(root).catch((error) => host.log?.error({ err: error }, "trace not sent"));
  }
  return envelope;
}
