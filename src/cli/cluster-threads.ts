import { EventEmitter, on } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { sumOf } from "../domain/common/collections.js";
import {
  type ClusteredGraph,
  type ClusterTask,
  clusterGraph,
  estimateEffort,
} from "../domain/networks/clustered-graph.js";

type Done = [task: number, structure: ClusteredGraph];

/** More would add little: two networks take most of the time, and each thread needs memory of its own. */
const MOST_THREADS = 3;
/** The efforts that pay for starting one thread, and for each further one. */
const FIRST_THREAD = 500_000;
const FURTHER_THREAD = 10_000_000;

/** Deals the tasks out, each to the thread with least to do. Little work needs no thread. */
function deal(tasks: readonly ClusterTask[]): number[][] {
  const efforts = tasks.map(estimateEffort);
  const load = (hand: Iterable<number>): number => sumOf(hand, (task) => efforts[task]);
  const total = load(tasks.keys());
  if (total < FIRST_THREAD) return [];
  // The main thread has as much to do as any, and keeps a core.
  const spare = Math.max(1, availableParallelism() - 1);
  const threads = Math.min(spare, MOST_THREADS, tasks.length, Math.ceil(total / FURTHER_THREAD));
  const hands = Array.from({ length: threads }, (): number[] => []);
  // Citations are quick to cluster and slow to write, so they give the main thread work while it would wait.
  const order = [...tasks.keys()].sort((a, b) => +tasks[b].directed - +tasks[a].directed || efforts[b] - efforts[a]);
  for (const task of order) {
    hands.reduce((a, b) => (load(b) < load(a) ? b : a)).push(task);
  }
  return hands;
}

/** Leaves this thread free to name clusters and write files, and to answer Ctrl-C. */
export async function* clusterOnThreads(tasks: readonly ClusterTask[], signal: AbortSignal): AsyncGenerator<Done> {
  const hands = deal(tasks);
  if (hands.length === 0) return yield* tasks.map((task, at): Done => [at, clusterGraph(task)]);
  const inbox = new EventEmitter();
  const results = on(inbox, "done", { signal });
  const workers = hands.map((hand) => {
    const worker = new Worker(join(import.meta.dirname, "cluster-worker.cjs"), { execArgv: [] });
    worker.on("message", (done: Done) => inbox.emit("done", ...done));
    worker.on("error", (error) => inbox.listenerCount("error") > 0 && inbox.emit("error", error));
    for (const task of hand) worker.postMessage([task, tasks[task]]);
    return worker;
  });
  try {
    for (let waiting = tasks.length; waiting > 0; waiting--) yield (await results.next()).value as Done;
  } finally {
    await results.return?.();
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
