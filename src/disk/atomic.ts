// Writes files atomically: the content goes to a temporary ("staged") file, which is then renamed into place.
import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync, rmSync, writeSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { StreamedContent } from "./background-write.js";
import { renamePath } from "./rename.js";

export type Content = string | Uint8Array | Iterable<string | Uint8Array>;

const STAGED_NAME = /^\..+\.(\d+)-\w+\.b2g-tmp$/;

/** The folders in which this process has staged files. */
const usedFolders = new Set<string>();

/** A unique hidden name beside `path`. It includes the process id, so that a dead process's files can be recognised. */
export function stagingPath(path: string): string {
  usedFolders.add(dirname(path));
  return join(dirname(path), `.${basename(path)}.${process.pid}-${Math.random().toString(36).slice(2, 10)}.b2g-tmp`);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function removeStagedFiles(folder: string, isUnwanted: (pid: number) => boolean): void {
  for (const name of readdirSync(folder)) {
    const pid = STAGED_NAME.exec(name)?.[1];
    if (pid && isUnwanted(Number(pid))) rmSync(join(folder, name), { recursive: true, force: true });
  }
}

/** Removes the staged files in `folder` whose process is no longer running. */
export const removeStaleStagedFiles = (folder: string): void => removeStagedFiles(folder, (pid) => !isRunning(pid));

/** Removes this process's staged files, when it is about to end without its usual clean-up. */
export function removeOwnStagedFiles(): void {
  for (const folder of usedFolders) {
    try {
      removeStagedFiles(folder, (pid) => pid === process.pid);
    } catch {
      // The folder is gone, or a file is still open. A later command removes what is left.
    }
  }
}

/** Writes `content` to a staged file beside `path` and returns its path. The caller renames or removes it. */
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

/** As `stageFile`, for content that is large or arrives over time. */
export async function stageStream(path: string, content: StreamedContent): Promise<string> {
  const { writeInBackground } = await import("./background-write.js");
  const staged = stageFile(path, []);
  try {
    await writeInBackground(staged, content);
  } catch (error) {
    rmSync(staged, { force: true });
    throw error;
  }
  return staged;
}

/** Flushes to disk a file that other code has written. */
export function flushFile(path: string): void {
  const file = openSync(path, "r+");
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Writes a file so that, even if the process is killed, it has either its old content or all of the new. */
export function writeAtomically(path: string, content: Content, options: { durable?: boolean } = {}): void {
  const staged = stageFile(path, content, options);
  try {
    renamePath(staged, path);
  } catch (error) {
    rmSync(staged, { force: true });
    throw error;
  }
}
