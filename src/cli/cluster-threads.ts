import { EventEmitter, on } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { sumBy } from "../domain/common/collections.js";
import { type ClusterTask, clusterGraph, estimateEffort } from "../domain/networks/clustered-graph.js";
import type { ClusterQueue, ClusterResult } from "../service/networks/ports.js";
import { isClaimed, type Job, toJob } from "./cluster-jobs.js";

/** More threads would gain little: two networks take most of the time, and each thread needs memory of its own. */
const MAX_THREADS = 3;
/** The estimated effort at which the first worker thread, and each further one, is worth its start-up time. */
const FIRST_THREAD_EFFORT = 500_000;
const FURTHER_THREAD_EFFORT = 10_000_000;
/** After the main thread has waited this long for a result, its core may go to another worker. */
const IDLE_MILLISECONDS = 100;

/**
 * Clusters networks on worker threads, so that the main thread can meanwhile read the library, write files and respond to
 * Ctrl-C. Every worker is sent every job, and skips those that another has claimed. So no worker ever waits for the main
 * thread to hand out work. Small builds get no thread.
 */
export class ClusterThreads implements ClusterQueue {
  private readonly jobs = new Map<number, Job & { effort: number }>();
  private readonly workers: Worker[] = [];
  private readonly events = new EventEmitter();
  private readonly finished: AsyncIterator<unknown[]>;

  constructor(signal: AbortSignal) {
    this.finished = on(this.events, "done", { signal });
  }

  add(tasks: ReadonlyMap<number, ClusterTask>): void {
    const added = [...tasks].map(([number, task]) => ({ ...toJob(number, task), effort: estimateEffort(task) }));
    // The citation network goes first. It is quick to cluster and slow to write, so the main thread can write it
    // while the workers cluster the others.
    for (const job of added.sort((a, b) => +b.task.directed - +a.task.directed || b.effort - a.effort)) {
      this.jobs.set(job.number, job);
      for (const worker of this.workers) worker.postMessage(job);
    }
    const effort = sumBy(this.jobs.values(), (job) => job.effort);
    if (effort < FIRST_THREAD_EFFORT) return;
    const spareCores = Math.max(1, availableParallelism() - 1);
    const wanted = Math.min(spareCores, MAX_THREADS, this.jobs.size, Math.ceil(effort / FURTHER_THREAD_EFFORT));
    while (this.workers.length < wanted) this.startWorker();
  }

  async *results(): AsyncGenerator<ClusterResult> {
    if (this.workers.length === 0) {
      for (const { number, task } of this.jobs.values()) yield [number, clusterGraph(task)];
      return;
    }
    for (const worker of this.workers) worker.postMessage(null);
    while (this.jobs.size > 0) {
      const idle = setTimeout(() => this.useIdleCore(), IDLE_MILLISECONDS);
      const { value } = await this.finished.next().finally(() => clearTimeout(idle));
      this.jobs.delete(value[0]);
      yield value;
    }
  }

  async close(): Promise<void> {
    await this.finished.return?.();
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  /** Where links are pruned, the main thread soon has as much to do as a worker, and another would only add memory. */
  private useIdleCore(): void {
    const jobs = [...this.jobs.values()];
    const waiting = sumBy(jobs, (job) => (isClaimed(job) ? 0 : job.effort));
    const keepsEveryLink = jobs.some(({ task }) => task.rules.maxEdges === Infinity);
    const isCoreFree = this.workers.length < Math.min(availableParallelism(), MAX_THREADS);
    if (keepsEveryLink && isCoreFree && waiting >= FURTHER_THREAD_EFFORT) this.startWorker().postMessage(null);
  }

  private startWorker(): Worker {
    const { events } = this;
    const worker = new Worker(join(import.meta.dirname, "cluster-worker.cjs"), { execArgv: [] });
    worker.on("message", (done: ClusterResult) => events.emit("done", ...done));
    worker.on("error", (error) => events.listenerCount("error") > 0 && events.emit("error", error));
    for (const job of this.jobs.values()) worker.postMessage(job);
    this.workers.push(worker);
    return worker;
  }
}
