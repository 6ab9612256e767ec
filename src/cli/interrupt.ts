// Ctrl-C and SIGTERM. A signal asks the command to stop, and the process ends by force if it has not done so in time.
import { closeSync } from "node:fs";
import { join } from "node:path";
import { removeOwnStagedFiles } from "../disk/atomic.js";

const SIGNALS = ["SIGINT", "SIGTERM"];
/** The event by which interrupt-worker.ts reports that the time to stop is up. */
const OVERDUE = "b2g:overdue";
/** A command that ends sooner than this does not pay for the worker thread. */
const WORKER_DELAY_MS = 300;

export type WatchRequest = { signals: string[]; event: string };

async function startWorker(): Promise<void> {
  const { Worker } = await import("node:worker_threads");
  const workerData: WatchRequest = { signals: SIGNALS, event: OVERDUE };
  new Worker(join(import.meta.dirname, "interrupt-worker.cjs"), {
    execArgv: ["--expose-internals"],
    env: {},
    workerData,
  })
    // Without the worker, a command still stops, at its next query or pipeline step.
    .on("error", () => {})
    .unref();
}

/**
 * Returns a signal that Ctrl-C and SIGTERM abort. If the process still runs half a second later, `onOverdue` is called,
 * even in the middle of a loop. It returns the exit code to end with, or undefined to let the command finish.
 */
export function watchSignals(onOverdue: () => number | undefined): AbortSignal {
  const interrupt = new AbortController();
  const abort = (): void => {
    // A further signal then ends the process at once, which the library also survives.
    for (const signal of SIGNALS) process.off(signal, abort);
    interrupt.abort();
  };
  for (const signal of SIGNALS) process.on(signal, abort);
  (process as NodeJS.EventEmitter).once(OVERDUE, () => {
    // This also cancels a running query, which the exit would wait for.
    abort();
    const code = onOverdue();
    if (code === undefined) return;
    removeOwnStagedFiles();
    // Node would otherwise print that it is waiting for a debugger, meaning the worker's inspector session.
    closeSync(2);
    process.exit(code);
  });
  setTimeout(() => startWorker().catch(() => {}), WORKER_DELAY_MS).unref();
  return interrupt.signal;
}
