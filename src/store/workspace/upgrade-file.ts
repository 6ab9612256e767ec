// Upgrades a library's file after copying it aside, or upgrades a temporary copy where the file must not change.
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { removeStaleStagedFiles, stagingPath } from "../../disk/atomic.js";
import { renamePath } from "../../disk/rename.js";
import { getErrorMessage, storeError } from "../../domain/common/errors.js";
import { type LockOptions, whileClosed } from "../database/connection.js";
import { copyDatabase, fingerprint, walPath } from "../database/file-copy.js";
import { FORMAT } from "../database/schema.js";
import { type OpenLibrary, openLibrary } from "./open-library.js";
import { upgradeLibrary } from "./upgrade.js";

/**
 * Copies the library and then opens it. Reading the file while holding its lock would drop the lock, so the copy is
 * made first, and made again if another program wrote to the library meanwhile.
 */
async function copyAndOpen(
  path: string,
  copy: string,
  mode: "read" | "write",
  options: LockOptions,
): Promise<OpenLibrary> {
  for (;;) {
    options.signal.throwIfAborted();
    const asCopied = await whileClosed(path, () => {
      const before = fingerprint(path);
      try {
        copyDatabase(path, copy);
      } catch (cause) {
        const advice = "It was left as it is. Free some disk space or check the folder's permissions, and try again.";
        if (fingerprint(path) === before)
          throw storeError(`${path} cannot be copied before its upgrade (${getErrorMessage(cause)}). ${advice}`, {
            cause,
          });
      }
      return before;
    });
    const library = await openLibrary(path, mode, options);
    if (fingerprint(path) === asCopied) return library;
    library.close();
  }
}

/** `library.format-1.duckdb`, or with a number if an upgrade that did not finish has left that name. */
function chooseBackupPath(path: string, format: number): string {
  for (let number = 1; ; number++) {
    const backup = path.replace(/\.duckdb$/, `.format-${format}${number > 1 ? `.${number}` : ""}.duckdb`);
    if (!existsSync(backup)) return backup;
  }
}

/** Returns the path of the old file's copy, or nothing if another command upgraded the library first. */
export async function upgradeInPlace(path: string, options: LockOptions): Promise<string | undefined> {
  removeStaleStagedFiles(dirname(path));
  const staging = stagingPath(path);
  const copy = join(staging, basename(path));
  mkdirSync(staging);
  let library: OpenLibrary | undefined;
  try {
    library = await copyAndOpen(path, copy, "write", options);
    if (library.format === FORMAT) return undefined;
    const backup = chooseBackupPath(path, library.format);
    if (existsSync(walPath(copy))) renamePath(walPath(copy), walPath(backup));
    renamePath(copy, backup);
    await upgradeLibrary(library.sql);
    return backup;
  } finally {
    library?.close();
    rmSync(staging, { recursive: true, force: true });
  }
}

/** An upgraded copy in a new temporary folder, which the caller removes. */
export async function upgradeCopy(path: string, options: LockOptions): Promise<string> {
  const copy = join(mkdtempSync(join(tmpdir(), "b2g-")), basename(path));
  try {
    (await copyAndOpen(path, copy, "read", options)).close();
    const library = await openLibrary(copy, "write", options);
    await upgradeLibrary(library.sql).finally(library.close);
    return copy;
  } catch (error) {
    rmSync(dirname(copy), { recursive: true, force: true });
    throw error;
  }
}
