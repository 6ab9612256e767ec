import { EventEmitter, on } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { sumOf } from "../domain/collections.js";
import { effortOf, type Structure, type StructureTask, structureOf } from "../graph/structure.js";

type Done = [task: number, structure: Structure];

/** More would add little: two networks take most of the time, and each thread needs memory of its own. */
const MOST_THREADS = 3;
/** Starting a thread costs about this much effort. */
const WORTH_A_THREAD = 2_000_000;

/** Deals the tasks out, heaviest first, each to the thread with least to do. */
function deal(tasks: readonly StructureTask[], threads: number): number[][] {
  const efforts = tasks.map(effortOf);
  const hands = Array.from({ length: threads }, (): number[] => []);
  const load = (hand: number[]): number => sumOf(hand, (task) => efforts[task]);
  for (const task of [...tasks.keys()].sort((a, b) => efforts[b] - efforts[a])) {
    if (efforts[task] >= WORTH_A_THREAD) hands.reduce((a, b) => (load(b) < load(a) ? b : a)).push(task);
  }
  return hands.filter((hand) => hand.length > 0);
}

/** Leaves this thread free to name clusters and write files, and to answer Ctrl-C. */
export async function* structuresOnThreads(tasks: readonly StructureTask[], signal: AbortSignal): AsyncGenerator<Done> {
  const hands = deal(tasks, Math.min(availableParallelism(), MOST_THREADS));
  const dealt = new Set(hands.flat());
  const inbox = new EventEmitter();
  const results = on(inbox, "done", { signal });
  const workers = hands.map((hand) => {
    const worker = new Worker(join(import.meta.dirname, "structure-worker.cjs"), { execArgv: [] });
    worker.on("message", (done: Done) => inbox.emit("done", ...done));
    worker.on("error", (error) => inbox.listenerCount("error") > 0 && inbox.emit("error", error));
    for (const task of hand) worker.postMessage([task, tasks[task]]);
    return worker;
  });
  try {
    for (const [at, task] of tasks.entries()) if (!dealt.has(at)) yield [at, structureOf(task)];
    for (let waiting = dealt.size; waiting > 0; waiting--) yield (await results.next()).value as Done;
  } finally {
    await results.return?.();
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
