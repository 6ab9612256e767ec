import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { flushFile, stagingPath } from "../../disk/atomic.js";
import { backupPath } from "../../disk/output-folder.js";
import { failure } from "../../domain/common/errors.js";
import { NETWORK_KINDS } from "../../domain/networks/network.js";
import type { PythonFiles, PythonWorkspace } from "../../service/ports.js";
import { type LockOptions, openDatabase } from "../database/connection.js";
import { createWorkspace, libraryPath } from "../workspace/workspace.js";
import { readPythonLibrary, readPythonParquet } from "./read.js";

const OWNER_MAY_WRITE = 0o200;

const walOf = (path: string): string => `${path}.wal`;

/** Changes whenever the database or its write-ahead log does. */
const fingerprint = (path: string): string =>
  [path, walOf(path)]
    .map((file) => statSync(file, { throwIfNoEntry: false }))
    .map((stats) => `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`)
    .join();

function copyWhole(from: string, to: string, staged: string): void {
  copyFileSync(from, staged);
  chmodSync(staged, statSync(from).mode | OWNER_MAY_WRITE);
  flushFile(staged);
  renameSync(staged, to);
}

/** The log goes first, so that a backup which exists is complete. */
function backUp(path: string, backup: string): void {
  rmSync(walOf(backup), { force: true });
  if (existsSync(walOf(path))) copyWhole(walOf(path), walOf(backup), stagingPath(backup));
  copyWhole(path, backup, stagingPath(backup));
}

/** `build` and `export` never replace a file that they did not write, so the Python tool's step aside. */
function setOutputsAside(root: string): void {
  const networks = join(root, "networks");
  const isBuilt = existsSync(networks) && readdirSync(networks).length > 0;
  const outputs = NETWORK_KINDS.map((kind) => join(root, "exports", kind, "network.graphml")).filter(existsSync);
  for (const path of [...(isBuilt ? [networks] : []), ...outputs]) renameSync(path, backupPath(path));
  mkdirSync(networks, { recursive: true });
}

async function readWorkspace(root: string, lockOptions: LockOptions): Promise<PythonWorkspace> {
  const path = libraryPath(root);
  const asRead = fingerprint(path);
  const corpus = await readPythonLibrary(path, lockOptions);
  const backup = backupPath(path);

  // A kill at any point in here leaves a whole workspace of the Python tool, which init adopts when run again.
  const makeWay = async (): Promise<void> => {
    if (fingerprint(path) !== asRead) {
      throw failure("STORE_LOCKED", `Another program changed ${path} while it was being adopted. Run b2g init again.`);
    }
    backUp(path, backup);
    // The log must not be left beside the new library, nor leave the old one before it is folded in.
    if (existsSync(walOf(path))) {
      const old = await openDatabase(path, "write", lockOptions);
      await old.sql.run("CHECKPOINT").finally(old.close);
    }
    setOutputsAside(root);
  };
  return { corpus, backup, adopt: (manifest) => createWorkspace(root, manifest, {}, lockOptions, makeWay) };
}

export const pythonFiles = (lockOptions: LockOptions): PythonFiles => ({
  readCorpus: (path) => readPythonParquet(path, lockOptions),
  readWorkspace: (root) => readWorkspace(root, lockOptions),
});
