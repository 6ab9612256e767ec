// The worker thread that cluster-threads.ts starts. It clusters each network that it can claim, and ends at a `null`.
import { parentPort } from "node:worker_threads";
import { clusterGraph } from "../domain/networks/clustered-graph.js";
import { claim, type Job, readTask, shareGraph } from "./cluster-jobs.js";

parentPort?.on("message", (job: Job | null) => {
  if (!job) parentPort?.close();
  else if (claim(job)) parentPort?.postMessage([job.number, shareGraph(clusterGraph(readTask(job)))]);
});
