import { parentPort } from "node:worker_threads";
import { type StructureTask, structureOf } from "../graph/structure.js";

parentPort?.on("message", ([at, task]: [number, StructureTask]) => {
  const structure = structureOf(task);
  const { source, target, weight } = structure.edges;
  parentPort?.postMessage([at, structure], [source.buffer, target.buffer, weight.buffer] as ArrayBuffer[]);
});
