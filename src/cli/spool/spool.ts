// Keeps the records of a large import in a temporary folder, and reads JSON Lines into it on several cores.
import { mkdirSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { removeStaleStagedFiles, stagingPath } from "../../disk/atomic.js";
import { getErrorMessage, storeError } from "../../domain/common/errors.js";
import type { InputFiles } from "../../service/pipeline/ports.js";
import type { Batch, Spool } from "../../sources/files/batch.js";
import type { LineBlock } from "../../sources/files/open-file.js";
import { readRecordFiles } from "../../sources/files/read.js";
import type { Entry } from "../../sources/formats/format.js";
import { SpoolWriter } from "../../store/search/spool-files.js";
import { type LinesTask, spoolEntries } from "./batch.js";

/** Each thread needs about 100 MB, and past this number storing the records takes longer than reading them. */
const MAX_THREADS = 4;
/** A thread has its next block waiting, so that it never idles. */
const BLOCKS_PER_THREAD = 2;

function explainUnwritable(cause: unknown): never {
  if ((cause as NodeJS.ErrnoException).syscall === undefined) throw cause;
  throw storeError(
    `A large import needs temporary files about as large as its own, and ${tmpdir()} did not take them ` +
      `(${getErrorMessage(cause)}). Free some space, or name another folder in TMPDIR (TEMP on Windows).`,
    { cause },
  );
}

/** Also removes the folders of imports that were killed, which may be gigabytes. */
function createFolder(): string {
  const folder = stagingPath(join(tmpdir(), "import"));
  mkdirSync(folder, { mode: 0o700 });
  try {
    removeStaleStagedFiles(tmpdir());
  } catch {
    // Another user's folder is theirs to remove.
  }
  return folder;
}

/** A worker thread that answers its tasks in order. */
class SpoolThread {
  private readonly worker = new Worker(join(import.meta.dirname, "spool-worker.cjs"), { execArgv: [] });
  readonly waiting: { resolve(batch: Batch): void; reject(error: unknown): void }[] = [];
  private failure: unknown;

  constructor() {
    this.worker.on("message", (batch: Batch) => this.waiting.shift()?.resolve(batch));
    this.worker.on("error", (error) => {
      this.failure = error;
      for (const { reject } of this.waiting.splice(0)) reject(error);
    });
  }

  run(task: LinesTask): Promise<Batch> {
    const done = new Promise<Batch>((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.waiting.push({ resolve, reject });
      this.worker.postMessage(task);
    });
    // The caller awaits tasks in order, so this one can fail before it is awaited.
    done.catch(() => {});
    return done;
  }

  stop = (): Promise<number> => this.worker.terminate();
}

class TemporarySpool implements Spool {
  private folder: string | undefined;
  private writer: SpoolWriter | undefined;
  private batches = 0;
  private readonly threads: SpoolThread[] = [];

  private nextPath(): string {
    try {
      this.folder ??= createFolder();
    } catch (error) {
      explainUnwritable(error);
    }
    return join(this.folder, String(++this.batches));
  }

  add(entries: Iterable<Entry>): Batch {
    try {
      this.writer ??= new SpoolWriter();
      return spoolEntries(this.writer, entries, this.nextPath());
    } catch (error) {
      explainUnwritable(error);
    }
  }

  async *readJsonLines(blocks: AsyncIterable<LineBlock>): AsyncGenerator<Batch> {
    const { threads } = this;
    while (threads.length < Math.min(availableParallelism(), MAX_THREADS)) threads.push(new SpoolThread());
    const running: Promise<Batch>[] = [];
    for await (const block of blocks) {
      const leastBusy = threads.reduce((a, b) => (b.waiting.length < a.waiting.length ? b : a));
      running.push(leastBusy.run({ ...block, path: this.nextPath() }));
      const oldest = running.length > threads.length * BLOCKS_PER_THREAD && running.shift();
      if (oldest) yield await oldest.catch(explainUnwritable);
    }
    for (const batch of running) yield await batch.catch(explainUnwritable);
  }

  /** Ends the threads, which frees their memory for the rest of the import. */
  async stopThreads(): Promise<void> {
    await Promise.all(this.threads.splice(0).map((thread) => thread.stop()));
  }

  remove(): void {
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }
}

export const readAndSpool: InputFiles["readRecordFiles"] = async (paths, { defer, ...options }) => {
  const spool = new TemporarySpool();
  defer(() => spool.remove());
  try {
    return await readRecordFiles(paths, options, options.resolving ? undefined : spool);
  } finally {
    await spool.stopThreads();
  }
};
