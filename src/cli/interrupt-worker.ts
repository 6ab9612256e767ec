// The worker thread that interrupt.ts starts. Node runs a signal's handler only when the thread is idle, so this thread
// listens too, and uses the inspector to get the attention of a main thread that is busy. No port is opened.
import { Session } from "node:inspector";
import { createRequire } from "node:module";
import { isMainThread, workerData } from "node:worker_threads";
import type { WatchRequest } from "./interrupt.js";

/** The time that a command has to stop by itself, and so to remove its temporary files. */
const GRACE_MS = 500;

function watch({ signals, event }: WatchRequest): void {
  // Node has no public way to give a worker thread signals. This is the function that gives them to the main thread.
  const { startListeningIfSignal } = createRequire(import.meta.url)("internal/process/signal");
  const keepAlive = setInterval(() => {}, 2 ** 30);
  const reportOverdue = (): void => {
    const session = new Session();
    session.connectToMainThread();
    session.post("Runtime.evaluate", { expression: `process.emit(${JSON.stringify(event)})` }, () => {
      session.disconnect();
      clearInterval(keepAlive);
    });
  };
  for (const signal of signals) {
    startListeningIfSignal(signal);
    process.once(signal, () => setTimeout(reportOverdue, GRACE_MS));
  }
}

if (!isMainThread) watch(workerData);
