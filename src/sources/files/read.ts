import { realpath, stat } from "node:fs/promises";
import { basename, relative } from "node:path";
import { setImmediate } from "node:timers/promises";
import { dataError, getErrorMessage } from "../../domain/common/errors.js";
import { formatCount, formatList } from "../../domain/common/text.js";
import { hashExport } from "../../domain/duplicates/same-export.js";
import type { ReadOptions, RecordFile } from "../../service/pipeline/ports.js";
import type { Entry } from "../formats/format.js";
import { type Batch, Contents, createBatch, type Spool } from "./batch.js";
import { listFiles } from "./folders.js";
import { openRecordFile } from "./open.js";
import type { OpenFile } from "./open-file.js";
import { CappedWarnings, RecordWarnings, warnOfEncoding, warnOfMissingFields } from "./warnings.js";

const ENTRIES_IN_A_BATCH = 1000;
/** Records past this number are spooled. Each takes about 10 KB of memory until the import ends. */
const RECORDS_IN_MEMORY = 20_000;

const SYSTEM_ERRORS = new Map(
  Object.entries({
    ENOENT: "does not exist. Check the path.",
    ENOTDIR: "does not exist. Check the path.",
    EACCES: "may not be read. Check its permissions.",
    EPERM: "may not be read. Check its permissions.",
    EBUSY: "is locked by another program. Close it there and try again.",
  }),
);

/** Returns a `catch` handler that turns a file system error about `path` into a data error with advice. */
export const explainUnreadable =
  (path: string) =>
  (cause: NodeJS.ErrnoException): never => {
    if (cause?.syscall === undefined) throw cause;
    const fault = SYSTEM_ERRORS.get(cause.code ?? "") ?? `cannot be read: ${getErrorMessage(cause)}`;
    throw dataError(`${cause.path ?? path} ${fault}`, { cause });
  };

async function* splitIntoBatches({ batches }: OpenFile): AsyncGenerator<Entry[]> {
  let entries: Entry[] = [];
  for await (const given of batches) {
    for (const entry of given) {
      if (entries.push(entry) < ENTRIES_IN_A_BATCH) continue;
      yield entries;
      entries = [];
    }
  }
  yield entries;
}

/** Reads files and folders one after another, and collects their records and warnings. */
class RecordFileReader {
  readonly files: (RecordFile & { contents: Contents })[] = [];
  readonly warnings: string[] = [];
  private readonly seen = new Set<string>();
  private records = 0;

  constructor(
    private readonly options: ReadOptions,
    private readonly spool: Spool | undefined,
  ) {}

  async addPath(path: string): Promise<void> {
    const kind = await stat(path);
    if (kind.isDirectory()) return this.addFolder(path);
    const unreadable = kind.isFile()
      ? await this.addFile(path, basename(path))
      : "is not a regular file. Save the records in one.";
    if (unreadable) throw dataError(`${path} ${unreadable}`);
  }

  private async addFolder(folder: string): Promise<void> {
    const { files, ignored } = await listFiles(folder);
    const unread = new CappedWarnings(
      (more) => `Passed over ${formatCount(more, "more file")} of other kinds in ${folder}.`,
    );
    for (const path of files) {
      const name = relative(folder, path);
      const unreadable = await this.addFile(path, name);
      if (unreadable) unread.add(`Passed over a file: ${name} ${unreadable}`);
    }
    if (unread.count === files.length) {
      throw dataError([`${folder} holds no file of records.`, ...unread.list().slice(0, 1)].join(" "));
    }
    const names = ignored.map((path) => relative(folder, path));
    if (names.length > 0)
      this.warnings.push(`Passed over hidden or unrelated files in ${folder}: ${formatList(names)}.`);
    this.warnings.push(...unread.list());
  }

  /** Reads one file, unless it was read already. If it has no records, returns the reason. */
  private async addFile(path: string, name: string): Promise<string | undefined> {
    this.options.signal.throwIfAborted();
    const real = await realpath(path);
    if (this.seen.has(real)) return undefined;
    const opened = await openRecordFile(path, this.options.parquet);
    if ("unreadable" in opened) return opened.unreadable;

    const { format, encoding, unit = "line" } = opened;
    const file: Pick<RecordFile, "records" | "spooled" | "count"> = { records: [], spooled: [], count: 0 };
    const contents = new Contents();
    const skips = new CappedWarnings((more) => `${name}: skipped ${formatCount(more, "more record")}.`);
    const recordWarnings = new RecordWarnings(name, unit);
    for await (const { records, spooled, faults, ...batch } of this.readBatches(opened)) {
      const entriesBefore = file.count + skips.count;
      for (const { index, record } of records) file.records.push({ index: entriesBefore + index, record });
      if (spooled?.indexes.length)
        file.spooled.push({ ...spooled, indexes: spooled.indexes.map((index) => entriesBefore + index) });
      for (const { line, fault } of faults) skips.add(`${name}, ${unit} ${line}: skipped the record because ${fault}.`);
      for (const { line, warning } of batch.warnings) recordWarnings.add(line, warning);
      contents.add(batch.contents);
      const count = (spooled?.indexes ?? records).length;
      file.count += count;
      this.records += count;
      await this.pause();
    }
    if (file.count === 0) {
      const cause = skips.list()[0] ?? "Check that the export finished and that the search had results.";
      return `has no records (read as ${format}). ${cause}`;
    }
    this.seen.add(real);
    const [sourceName] = contents.registers;
    const isRegister = contents.registers.size === 1 && sourceName !== undefined;
    this.files.push({
      path,
      format,
      encoding,
      ...file,
      skipped: skips.count,
      identity: hashExport(format, contents.entryHashes),
      database: contents.database,
      contents,
      ...(isRegister && { countedAs: "register", sourceName }),
    });
    if (opened.warning) this.warnings.push(`${name}: ${opened.warning}`);
    if (opened.doubtful) this.warnings.push(warnOfEncoding(name, opened.encoding));
    this.warnings.push(...skips.list(), ...recordWarnings.list());
    return undefined;
  }

  private async *readBatches(opened: OpenFile): AsyncGenerator<Batch> {
    const { spool } = this;
    if (spool && opened.jsonLines) return yield* spool.readJsonLines(opened.jsonLines);
    for await (const entries of splitIntoBatches(opened))
      yield spool && this.records >= RECORDS_IN_MEMORY ? spool.add(entries) : createBatch(entries);
  }

  /** Reports progress and yields to the event loop, so that Ctrl-C works during a long read. */
  private async pause(): Promise<void> {
    this.options.onProgress(this.records);
    await setImmediate();
    this.options.signal.throwIfAborted();
  }
}

/** Reads the records of export files and of the files in folders. `paths` must be absolute. Without `spool`, all stay in memory. */
export async function readRecordFiles(
  paths: string[],
  options: ReadOptions,
  spool?: Spool,
): Promise<{ files: RecordFile[]; warnings: string[] }> {
  const reading = new RecordFileReader(options, spool);
  for (const path of paths) await reading.addPath(path).catch(explainUnreadable(path));
  const notes = options.resolving ? [] : warnOfMissingFields(reading.files);
  return { files: reading.files, warnings: [...reading.warnings, ...notes] };
}
