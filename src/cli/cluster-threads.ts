import { EventEmitter, on } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { sumBy } from "../domain/common/collections.js";
import {
  type ClusteredGraph,
  type ClusterTask,
  clusterGraph,
  estimateEffort,
} from "../domain/networks/clustered-graph.js";

type Result = [taskIndex: number, graph: ClusteredGraph];

/** More threads would gain little: two networks take most of the time, and each thread needs memory of its own. */
const MAX_THREADS = 3;
/** The estimated effort at which the first worker thread, and each further one, is worth its start-up time. */
const FIRST_THREAD_EFFORT = 500_000;
const FURTHER_THREAD_EFFORT = 10_000_000;

/** Returns the task indexes for each thread, balanced by effort. Small jobs get no thread. */
function assignTasks(tasks: readonly ClusterTask[]): number[][] {
  const efforts = tasks.map(estimateEffort);
  const sumEffort = (assigned: Iterable<number>): number => sumBy(assigned, (task) => efforts[task]);
  const total = sumEffort(tasks.keys());
  if (total < FIRST_THREAD_EFFORT) return [];
  // One core is left for the main thread, which labels the clusters and writes the files.
  const spareCores = Math.max(1, availableParallelism() - 1);
  const threads = Math.min(spareCores, MAX_THREADS, tasks.length, Math.ceil(total / FURTHER_THREAD_EFFORT));
  const assignments = Array.from({ length: threads }, (): number[] => []);
  // The citation network goes first. It is quick to cluster and slow to write, so the main thread can write it
  // while the workers cluster the others.
  const order = [...tasks.keys()].sort((a, b) => +tasks[b].directed - +tasks[a].directed || efforts[b] - efforts[a]);
  for (const task of order) {
    assignments.reduce((a, b) => (sumEffort(b) < sumEffort(a) ? b : a)).push(task);
  }
  return assignments;
}

/** Clusters networks on worker threads, so that the main thread can write files and respond to Ctrl-C meanwhile. */
export async function* clusterOnThreads(tasks: readonly ClusterTask[], signal: AbortSignal): AsyncGenerator<Result> {
  const assignments = assignTasks(tasks);
  if (assignments.length === 0) return yield* tasks.map((task, at): Result => [at, clusterGraph(task)]);
  const events = new EventEmitter();
  const results = on(events, "done", { signal });
  const workers = assignments.map((assigned) => {
    const worker = new Worker(join(import.meta.dirname, "cluster-worker.cjs"), { execArgv: [] });
    worker.on("message", (done: Result) => events.emit("done", ...done));
    worker.on("error", (error) => events.listenerCount("error") > 0 && events.emit("error", error));
    for (const task of assigned) worker.postMessage([task, tasks[task]]);
    return worker;
  });
  try {
    for (let waiting = tasks.length; waiting > 0; waiting--) yield (await results.next()).value as Result;
  } finally {
    await results.return?.();
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
