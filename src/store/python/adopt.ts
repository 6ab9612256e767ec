import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { backupPath } from "../../disk/output-folder.js";
import { renamePath } from "../../disk/rename.js";
import { subcodeError } from "../../domain/common/errors.js";
import { DEFAULT_KINDS } from "../../domain/networks/network.js";
import type { PythonFiles, PythonWorkspace } from "../../service/ports.js";
import { type LockOptions, openDatabase } from "../database/connection.js";
import { copyDatabase, fingerprint, walPath } from "../database/file-copy.js";
import { createWorkspace, libraryPath } from "../workspace/workspace.js";
import { readPythonLibrary, readPythonParquet } from "./read.js";

/** `build` and `export` never replace a file that they did not write, so the Python tool's files are renamed. */
function setOutputsAside(root: string): void {
  const networks = join(root, "networks");
  const isBuilt = existsSync(networks) && readdirSync(networks).length > 0;
  const outputs = DEFAULT_KINDS.map((kind) => join(root, "exports", kind, "network.graphml")).filter(existsSync);
  for (const path of [...(isBuilt ? [networks] : []), ...outputs]) renamePath(path, backupPath(path));
  mkdirSync(networks, { recursive: true });
}

async function readWorkspace(root: string, lockOptions: LockOptions): Promise<PythonWorkspace> {
  const path = libraryPath(root);
  const asRead = fingerprint(path);
  const corpus = await readPythonLibrary(path, lockOptions);
  const backup = backupPath(path);

  // A kill at any point in here leaves a whole workspace of the Python tool, which init adopts when run again.
  const setOldLibraryAside = async (): Promise<void> => {
    if (fingerprint(path) !== asRead) {
      throw subcodeError(
        "STORE_LOCKED",
        `Another program changed ${path} while it was being adopted. Run b2g init again.`,
      );
    }
    copyDatabase(path, backup);
    // A write-ahead log left here would be applied to the new library, so move its changes into the old file first.
    if (existsSync(walPath(path))) {
      const old = await openDatabase(path, "write", lockOptions);
      await old.sql.run("CHECKPOINT").finally(old.close);
    }
    setOutputsAside(root);
  };
  return { corpus, backup, adopt: (manifest) => createWorkspace(root, manifest, {}, lockOptions, setOldLibraryAside) };
}

export const pythonFiles = (lockOptions: LockOptions): PythonFiles => ({
  readCorpus: (path) => readPythonParquet(path, lockOptions),
  readWorkspace: (root) => readWorkspace(root, lockOptions),
});
