import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { stagingPath, sweepStaging, writeAtomically } from "../../disk/atomic.js";
import { B2gError, failure, messageOf, usageError } from "../../domain/common/errors.js";
import type { FolderContent, Manifest, Transaction, Workspace, Workspaces } from "../../service/ports.js";
import type { LockOptions } from "../database/connection.js";

const MANIFEST = "workspace.json";
const LIBRARY = "library.duckdb";
const FOLDERS = ["networks", "snapshots", "exports"];

export type WorkspaceOptions = LockOptions & { directory: string; namedByEnvironment: string | undefined };

async function libraryFile(): Promise<typeof import("./library-file.js")> {
  try {
    return await import("./library-file.js");
  } catch (cause) {
    const advice = `Reinstall bib2graph on this machine (${process.platform}-${process.arch}), without --omit=optional.`;
    throw new B2gError("DEPENDENCY_ERROR", `DuckDB will not load (${messageOf(cause).split("\n")[0]}). ${advice}`, {
      cause,
    });
  }
}

function readManifest(root: string): Manifest {
  const path = join(root, MANIFEST);
  const text = readFileSync(path, "utf8").replace(/^\ufeff/, "");
  try {
    const manifest = JSON.parse(text);
    if (typeof manifest.name !== "string") throw new Error("it has no name");
    return manifest;
  } catch (cause) {
    const advice = "Correct it, or move it away and run b2g init there: the library is kept.";
    throw failure("STORE_CORRUPT", `${path} is not a workspace's manifest (${messageOf(cause)}). ${advice}`, { cause });
  }
}

// One file must have one name within a process, or its queue would not keep calls apart.
export const libraryPath = (root: string): string => join(realpathSync(root), LIBRARY);

const isWorkspace = (folder: string): boolean => existsSync(join(folder, MANIFEST));

function workspaceAt(root: string, source: Workspace["source"], lockOptions: LockOptions): Workspace {
  const path = libraryPath(root);
  return {
    root,
    source,
    manifest: readManifest(root),
    path: (...parts) => resolve(root, ...parts),
    read: async (use) => (await libraryFile()).readLibrary(path, lockOptions, use),
    begin: async () => (await libraryFile()).beginLibrary(path, lockOptions),
  };
}

async function inspect(root: string, lockOptions: LockOptions): Promise<FolderContent> {
  if (existsSync(root) && !statSync(root).isDirectory()) throw usageError(`${root} is a file. Name a folder.`);
  if (!existsSync(join(root, LIBRARY))) return isWorkspace(root) ? "workspace" : "nothing";
  try {
    await (await libraryFile()).readLibrary(libraryPath(root), lockOptions, async () => {});
  } catch (error) {
    if (error instanceof B2gError && error.subcode === "STORE_NOT_ADOPTED") return "python-workspace";
    throw error;
  }
  return isWorkspace(root) ? "workspace" : "library";
}

/** With `makeWay`, the new library takes the place of the one that is there, once that has run. */
export async function createWorkspace(
  root: string,
  manifest: Manifest,
  files: Record<string, string>,
  lockOptions: LockOptions,
  makeWay?: () => Promise<void>,
): Promise<Transaction> {
  for (const folder of FOLDERS) mkdirSync(join(root, folder), { recursive: true });
  sweepStaging(root);
  const path = libraryPath(root);
  const { beginLibrary, createLibrary } = await libraryFile();
  // A library without a manifest is what an interrupted init leaves. It is kept.
  const aside = existsSync(path) && !makeWay ? undefined : stagingPath(path);
  if (aside) mkdirSync(aside);
  const transaction = await (aside
    ? createLibrary(join(aside, LIBRARY), lockOptions)
    : beginLibrary(path, lockOptions));
  return {
    library: transaction.library,
    async commit() {
      for (const [name, content] of Object.entries(files)) writeAtomically(join(root, name), content);
      await transaction.commit();
      await makeWay?.();
      if (aside && (makeWay || !existsSync(path))) {
        // Only a failed checkpoint leaves a log, and then it holds the commit.
        if (existsSync(join(aside, `${LIBRARY}.wal`))) renameSync(join(aside, `${LIBRARY}.wal`), `${path}.wal`);
        renameSync(join(aside, LIBRARY), path);
      }
      writeAtomically(join(root, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`, { durable: true });
    },
    async close() {
      await transaction.close();
      if (aside) rmSync(aside, { recursive: true, force: true });
    },
  };
}

export const createWorkspaces = (surroundings: WorkspaceOptions): Workspaces => ({
  async find(flag) {
    const { directory, namedByEnvironment } = surroundings;
    const named = flag ?? namedByEnvironment;
    if (named !== undefined) {
      const root = resolve(directory, named);
      return isWorkspace(root)
        ? workspaceAt(root, flag === undefined ? "env" : "flag", surroundings)
        : { missing: root };
    }
    for (let folder = directory; ; folder = dirname(folder)) {
      if (isWorkspace(folder)) return workspaceAt(folder, "cwd", surroundings);
      if (dirname(folder) === folder) return { missing: undefined };
    }
  },
  inspect: (root) => inspect(root, surroundings),
  create: (root, manifest, files) => createWorkspace(root, manifest, files, surroundings),
});
