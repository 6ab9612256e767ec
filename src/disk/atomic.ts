import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync, rmSync, writeSync } from "node:fs";
import { basename, dirname, join } from "node:path";

export type Content = string | Uint8Array | Iterable<string | Uint8Array>;

const STAGED = /^\..+\.(\d+)-\w+\.b2g-tmp$/;

/** A hidden name beside `path` that no other call uses. It carries our process id, so leftovers can be told apart. */
export const stagingPath = (path: string): string =>
  join(dirname(path), `.${basename(path)}.${process.pid}-${Math.random().toString(36).slice(2, 10)}.b2g-tmp`);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Removes what killed processes were staging in `folder`. */
export function sweepStaging(folder: string): void {
  for (const name of readdirSync(folder)) {
    const owner = STAGED.exec(name)?.[1];
    if (owner && !isRunning(Number(owner))) rmSync(join(folder, name), { recursive: true, force: true });
  }
}

/** Writes `content` beside `path` and returns the staged name, for the caller to rename or remove. */
export function stageFile(path: string, content: Content, { durable = false } = {}): string {
  mkdirSync(dirname(path), { recursive: true });
  const staged = stagingPath(path);
  const file = openSync(staged, "wx");
  try {
    for (const chunk of typeof content === "string" || content instanceof Uint8Array ? [content] : content) {
      const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
      for (let written = 0; written < bytes.length; ) written += writeSync(file, bytes, written);
    }
    if (durable) fsyncSync(file);
  } catch (error) {
    closeSync(file);
    rmSync(staged, { force: true });
    throw error;
  }
  closeSync(file);
  return staged;
}

/** Waits until a file that something else wrote is on the disk. */
export function flushFile(path: string): void {
  const file = openSync(path, "r+");
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Whatever stops the process, `path` holds either its old content or all of the new. */
export function writeAtomically(path: string, content: Content, options: { durable?: boolean } = {}): void {
  const staged = stageFile(path, content, options);
  try {
    renameSync(staged, path);
  } catch (error) {
    rmSync(staged, { force: true });
    throw error;
  }
}
