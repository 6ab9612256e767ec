import { realpath, stat } from "node:fs/promises";
import { basename, relative } from "node:path";
import { setImmediate } from "node:timers/promises";
import { dataError, getErrorMessage } from "../../domain/common/errors.js";
import { formatCount, formatList } from "../../domain/common/text.js";
import type { ReadOptions, RecordFile } from "../../service/pipeline/ports.js";
import { listFiles } from "./folders.js";
import { openRecordFile } from "./open.js";
import { CappedWarnings, RecordWarnings, warnOfEncoding, warnOfMissingFields } from "./warnings.js";

const RECORDS_BETWEEN_PAUSES = 1000;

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

/** Reads files and folders one after another, and collects their records and warnings. */
class RecordFileReader {
  readonly files: RecordFile[] = [];
  readonly warnings: string[] = [];
  private readonly seen = new Set<string>();
  private entries = 0;
  private records = 0;

  constructor(private readonly options: ReadOptions) {}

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

    const file: RecordFile = { path, format: opened.format, encoding: opened.encoding, records: [], skipped: 0 };
    const { unit = "line" } = opened;
    const skips = new CappedWarnings((more) => `${name}: skipped ${formatCount(more, "more record")}.`);
    const recordWarnings = new RecordWarnings(name, unit);
    const registers = new Set<string | undefined>();
    for await (const batch of opened.batches) {
      for (const entry of batch) {
        if ("fault" in entry) skips.add(`${name}, ${unit} ${entry.line}: skipped the record because ${entry.fault}.`);
        else {
          file.records.push({ index: file.records.length + skips.count + 1, record: entry.record });
          this.records++;
          registers.add(entry.register);
          for (const warning of entry.warnings ?? []) recordWarnings.add(entry.line, warning);
        }
        if (++this.entries % RECORDS_BETWEEN_PAUSES === 0) await this.pause();
      }
    }
    if (file.records.length === 0) {
      const cause = skips.list()[0] ?? "Check that the export finished and that the search had results.";
      return `has no records (read as ${file.format}). ${cause}`;
    }
    this.seen.add(real);
    const [sourceName] = registers;
    const isRegister = registers.size === 1 && sourceName !== undefined;
    this.files.push({ ...file, skipped: skips.count, ...(isRegister && { countedAs: "register", sourceName }) });
    if (opened.warning) this.warnings.push(`${name}: ${opened.warning}`);
    if (opened.doubtful) this.warnings.push(warnOfEncoding(name, opened.encoding));
    this.warnings.push(...skips.list(), ...recordWarnings.list());
    await this.pause();
    return undefined;
  }

  /** Reports progress and yields to the event loop, so that Ctrl-C works during a long read. */
  private async pause(): Promise<void> {
    this.options.onProgress(this.records);
    await setImmediate();
    this.options.signal.throwIfAborted();
  }
}

/** Reads the records of export files and of the files in folders. `paths` must be absolute. */
export async function readRecordFiles(
  paths: string[],
  options: ReadOptions,
): Promise<{ files: RecordFile[]; warnings: string[] }> {
  const reading = new RecordFileReader(options);
  for (const path of paths) await reading.addPath(path).catch(explainUnreadable(path));
  const notes = options.resolving ? [] : warnOfMissingFields(reading.files);
  return { files: reading.files, warnings: [...reading.warnings, ...notes] };
}
