// The worker thread that spool.ts starts. It reads and spools each block of lines that it is sent.
import { parentPort } from "node:worker_threads";
import { SpoolWriter } from "../../store/search/spool-files.js";
import { type LinesTask, spoolJsonLines } from "./batch.js";

const writer = new SpoolWriter();
parentPort?.on("message", (task: LinesTask) => parentPort?.postMessage(spoolJsonLines(writer, task)));
