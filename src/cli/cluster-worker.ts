import { parentPort } from "node:worker_threads";
import { type ClusterTask, clusterGraph } from "../domain/networks/clustered-graph.js";

parentPort?.on("message", ([at, task]: [number, ClusterTask]) => {
  const structure = clusterGraph(task);
  const { source, target, weight } = structure.edges;
  parentPort?.postMessage([at, structure], [source.buffer, target.buffer, weight.buffer] as ArrayBuffer[]);
});
