// The pipeline: the steps that every call passes through. `STEPS` gives their order.

import { enterState, type State } from "../../domain/records/cycle.js";
import type { Call } from "./call.js";
import type { Command } from "./command.js";
import type { CallPlan, StepPlan } from "./context.js";
import { validateInput } from "./input.js";
import { widenLimit } from "./paging.js";

/** What is known about a call before any step runs. */
type Invocation = { command: Command; input: Record<string, unknown>; logging: boolean };

/**
 * `plan` says whether the step will run for a call. The pipeline and `schema plan` both use it, so they cannot
 * disagree.
 */
export type Step = { name: string; plan(invocation: Invocation): StepPlan; run(call: Call): Promise<void> };

const active = (reason: string): StepPlan => ({ presence: "active", reason });
const dormant = (reason: string): StepPlan => ({ presence: "dormant", reason });
const skipped = (reason: string): StepPlan => ({ presence: "skipped", reason });

const OFFLINE = dormant("This command never uses the network.");
const PREVIEWED = skipped("--preview stops the call before this step.");

const needsWorkspace = ({ command, input }: Omit<Invocation, "logging">): boolean =>
  command.needsWorkspace?.(input) ?? command.effects.workspace !== "none";

const getTargetState = ({ command, input }: Omit<Invocation, "logging">): State | null =>
  command.transition ? command.transition(input) : command.effects.transition;

const getActor = (input: Record<string, unknown>): string | null => (typeof input.by === "string" ? input.by : null);

/** The plan for a fetching step if this call fetches nothing, else undefined. */
function planIfNotFetching({ command, input }: Invocation): StepPlan | undefined {
  if (!command.fetch) return OFFLINE;
  if (input.preview) return PREVIEWED;
  return command.fetches?.(input) === false
    ? skipped("No flag of this call asks for anything to be fetched.")
    : undefined;
}

/** The plan for a writing step if this call commits nothing, else undefined. */
function planIfNotCommitting({ command, input }: Invocation): StepPlan | undefined {
  if (!command.execute) return dormant("This command never writes to the library.");
  if (input.preview) return PREVIEWED;
  return command.commits?.(input) === false ? skipped("With these flags the call stores nothing.") : undefined;
}

function requireOpen(call: Call): NonNullable<Call["open"]> {
  if (!call.open) throw new Error("The library is not locked");
  return call.open;
}

const resolve: Step = {
  name: "resolve",
  plan: ({ command }) =>
    active(
      command.effects.workspace === "none" || command.lock
        ? "Finds the command, which needs no workspace."
        : "Finds the command, and the workspace by --workspace, B2G_WORKSPACE or the current directory.",
    ),
  async run(call) {
    if (call.command.effects.workspace === "none" || call.command.lock) return;
    call.found = await call.ports.workspaces.find(call.request.workspace, {
      preview: (call.request.input as { preview?: unknown } | null)?.preview === true,
      warn: (message) => call.warn(message),
    });
    if (call.hasWorkspace) call.defer(() => call.workspace.close());
    if (call.hasWorkspace && call.workspace.source === "cwd") call.warn(implicitWorkspaceWarning(call.workspace.root));
  },
};

export const implicitWorkspaceWarning = (root: string): string =>
  `Using the workspace ${root}, found from the current directory. --workspace or B2G_WORKSPACE names one explicitly.`;

const validate: Step = {
  name: "validate",
  plan: () => active("Checks the input against the command's schema."),
  async run(call) {
    call.input = await validateInput(call.command, call.request.input);
    if (needsWorkspace(call) && !call.hasWorkspace) throw call.noWorkspace();
  },
};

const preview: Step = {
  name: "preview",
  plan({ command, input }) {
    if (!command.preview) return dormant("This command writes nothing, so there is nothing to preview.");
    return input.preview ? active("Reports what the call would do, and stops.") : skipped("--preview was not given.");
  },
  async run(call) {
    call.data = { preview: true, ...((await call.command.preview?.(call.input, call)) as object) };
  },
};

const budget: Step = {
  name: "budget",
  plan: (invocation) =>
    planIfNotFetching(invocation) ??
    (typeof invocation.input.max_credits === "number"
      ? active(`Admits requests while they fit in ${invocation.input.max_credits} credits.`)
      : skipped("--max-credits sets no limit.")),
  async run(call) {
    call.budget = call.input.max_credits as number;
  },
};

const fetch: Step = {
  name: "fetch",
  plan: (invocation) =>
    planIfNotFetching(invocation) ?? {
      presence: "conditional",
      reason: "Asks OpenAlex or the indexes in --index, unless saved replies or local works hold all that is needed.",
    },
  async run(call) {
    // Open the library once, so that a locked or damaged one fails the call before any credit is spent.
    if (needsWorkspace(call)) await call.read(async () => {});
    call.stepResult = await call.command.fetch?.(call.input, call);
  },
};

const compute: Step = {
  name: "compute",
  plan({ command, input }) {
    if (!command.compute) return dormant("This command prepares nothing before it executes.");
    return input.preview ? PREVIEWED : active("Does the slow work while other commands can use the library.");
  },
  async run(call) {
    call.stepResult = await call.command.compute?.(call.input, call, call.stepResult);
  },
};

const lock: Step = {
  name: "lock",
  plan: (invocation) => planIfNotCommitting(invocation) ?? active("Waits for the library and opens one transaction."),
  async run(call) {
    const transaction = await (call.command.lock?.(call.input, call, call.stepResult) ?? call.workspace.begin());
    call.defer(() => transaction.close());
    const { library } = transaction;
    const before = await library.log.cycle();
    const state = getTargetState(call);
    const after = state === null ? before : enterState(before, state);
    const runInfo = { run: await library.log.nextRun(), round: after.round, at: call.ports.host.now().toISOString() };
    call.open = { transaction, commit: { library, runInfo, before, after } };
  },
};

const execute: Step = {
  name: "execute",
  plan: ({ command, input }) => (input.preview ? PREVIEWED : active(`${command.summary}.`)),
  async run(call) {
    const { command, input, stepResult, open } = call;
    call.data = (await (open
      ? command.execute?.(input, call, open.commit, stepResult)
      : command.run?.(command.listing ? widenLimit(command.listing, input) : input, call, stepResult))) as object;
  },
};

const transition: Step = {
  name: "transition",
  plan(invocation) {
    const { command } = invocation;
    if (command.setsCycle)
      return planIfNotCommitting(invocation) ?? { presence: "conditional", reason: command.setsCycle };
    if (!command.effects.transition) return dormant("This command never moves the cycle.");
    const state = getTargetState(invocation);
    return (
      planIfNotCommitting(invocation) ??
      (state ? active(`Enters ${state}.`) : skipped("These flags leave the cycle as it is."))
    );
  },
  async run(call) {
    const { library, after } = requireOpen(call).commit;
    await library.log.setCycle(after);
  },
};

const audit: Step = {
  name: "audit",
  plan: (invocation) => planIfNotCommitting(invocation) ?? active("Adds the call to the library's log, and commits."),
  async run(call) {
    const { transaction, commit } = requireOpen(call);
    await commit.library.log.append({
      run: commit.runInfo.run,
      command: call.command.name,
      arguments: call.input,
      actor: getActor(call.input),
      at: commit.runInfo.at,
      usage: call.common.usage ?? null,
      corpus_hash: await commit.library.papers.corpusHash(),
      ...commit.after,
    });
    call.ports.host.signal.throwIfAborted();
    call.isInterruptible = false;
    await transaction.commit();
  },
};

const log: Step = {
  name: "log",
  plan: ({ logging }) => (logging ? active("Writes one line to standard error.") : skipped("B2G_LOG names no level.")),
  async run(call) {
    call.ports.host.log?.info({ command: call.command.name, ...call.common }, "done");
  },
};

export const STEPS: readonly Step[] = [
  resolve,
  validate,
  preview,
  budget,
  fetch,
  compute,
  lock,
  execute,
  transition,
  audit,
  log,
];

/** What `schema plan` prints: the plan of every step for this input. */
export async function planCall(command: Command, given: unknown, logging: boolean): Promise<CallPlan> {
  const input = await validateInput(command, given);
  const steps = STEPS.map((step) => ({ step: step.name, ...step.plan({ command, input, logging }) }));
  return { command: command.name, actor: getActor(input), steps };
}
