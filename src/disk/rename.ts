import { renameSync } from "node:fs";

/** What Windows answers while a virus scanner, a search indexer or a sync client has the file open. */
const IN_USE = ["EPERM", "EBUSY", "EACCES"];
/** The pauses between attempts, about three seconds in all. That is no help if the file is open in Excel. */
const PAUSES_MS = [10, 20, 40, 80, 150, 300, 400, 500, 500, 500, 500];

/**
 * Renames a file or folder, and on Windows tries again while it is in use. graceful-fs does this only for asynchronous
 * renames.
 */
export function renamePath(from: string, to: string): void {
  for (const pause of process.platform === "win32" ? PAUSES_MS : []) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!IN_USE.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  renameSync(from, to);
}
