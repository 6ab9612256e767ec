// The worker thread that cluster-threads.ts starts. It clusters each network that it is sent.
import { parentPort } from "node:worker_threads";
import { type ClusterTask, clusterGraph } from "../domain/networks/clustered-graph.js";

parentPort?.on("message", ([taskIndex, task]: [number, ClusterTask]) => {
  const graph = clusterGraph(task);
  const { source, target, weight } = graph.edges;
  parentPort?.postMessage([taskIndex, graph], [source.buffer, target.buffer, weight.buffer] as ArrayBuffer[]);
});
