// Copies a DuckDB file byte for byte. Never call these while this process has the file open: that drops its lock.
import { chmodSync, copyFileSync, existsSync, rmSync, statSync } from "node:fs";
import { flushFile, stagingPath } from "../../disk/atomic.js";
import { renamePath } from "../../disk/rename.js";

const OWNER_MAY_WRITE = 0o200;

/** The write-ahead log, which holds committed changes that are not in the file yet. */
export const walPath = (path: string): string => `${path}.wal`;

/** Changes whenever the database or its write-ahead log does. It opens neither, so it is safe under the lock. */
export const fingerprint = (path: string): string =>
  [path, walPath(path)]
    .map((file) => statSync(file, { throwIfNoEntry: false }))
    .map((stats) => `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`)
    .join();

function copyWhole(from: string, to: string): void {
  const staged = stagingPath(to);
  try {
    copyFileSync(from, staged);
    chmodSync(staged, statSync(from).mode | OWNER_MAY_WRITE);
    flushFile(staged);
    renamePath(staged, to);
  } finally {
    rmSync(staged, { force: true });
  }
}

/** The write-ahead log is copied first, so that a copy which exists is complete. */
export function copyDatabase(path: string, copy: string): void {
  rmSync(walPath(copy), { force: true });
  if (existsSync(walPath(path))) copyWhole(walPath(path), walPath(copy));
  copyWhole(path, copy);
}
