// The worker thread that interrupt.ts starts. Node runs a signal's handler only when the thread is idle, so this thread
// listens too, and uses the inspector to get the attention of a main thread that is busy. No port is opened.
import { Session } from "node:inspector";
import { createRequire } from "node:module";
import { isMainThread, workerData } from "node:worker_threads";
import type { WatchRequest } from "./interrupt.js";

/** The time that a command has to stop by itself. */
const GRACE_MS = 500;

function watch({ signals, event }: WatchRequest): void {
  // Node has no public way to give a worker thread signals. These functions are what gives them to the main thread.
  const { startListeningIfSignal, stopListeningIfSignal } = createRequire(import.meta.url)("internal/process/signal");
  // This thread lives as long as the process: Node can abort if it ends while the main thread closes its session.
  setInterval(() => {}, 2 ** 30);
  for (const signal of signals) startListeningIfSignal(signal);

  const reportOverdue = (): void => {
    const session = new Session();
    session.connectToMainThread();
    session.post("Runtime.evaluate", { expression: `process.emit(${JSON.stringify(event)})` }, () => {
      // The command was left to finish. A further signal now has its default effect.
      for (const signal of signals) stopListeningIfSignal(signal);
      session.disconnect();
    });
  };
  const startGrace = (): void => {
    for (const signal of signals) process.off(signal, startGrace);
    setTimeout(reportOverdue, GRACE_MS);
  };
  for (const signal of signals) process.on(signal, startGrace);
}

if (!isMainThread) watch(workerData);
