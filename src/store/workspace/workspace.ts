import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { removeStaleStagedFiles, stagingPath, writeAtomically } from "../../disk/atomic.js";
import { renamePath } from "../../disk/rename.js";
import { B2gError, getErrorMessage, subcodeError, usageError } from "../../domain/common/errors.js";
import type { FolderContent, Manifest, OpenOptions, Transaction, Workspace, Workspaces } from "../../service/ports.js";
import type { LockOptions } from "../database/connection.js";
import { assertWritablePath } from "../database/path-check.js";
import type { LibraryFile } from "./library-file.js";

const MANIFEST = "workspace.json";
const LIBRARY = "library.duckdb";
const FOLDERS = ["networks", "snapshots", "exports"];

export type WorkspaceOptions = LockOptions & { directory: string; namedByEnvironment: string | undefined };

/** Loads DuckDB only for the commands that open a library. */
async function loadLibraryFile(): Promise<typeof import("./library-file.js")> {
  try {
    return await import("./library-file.js");
  } catch (cause) {
    const advice = `Reinstall bib2graph on this machine (${process.platform}-${process.arch}), without --omit=optional.`;
    throw new B2gError(
      "DEPENDENCY_ERROR",
      `DuckDB will not load (${getErrorMessage(cause).split("\n")[0]}). ${advice}`,
      {
        cause,
      },
    );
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
    throw subcodeError(
      "STORE_CORRUPT",
      `${path} is not a workspace's manifest (${getErrorMessage(cause)}). ${advice}`,
      { cause },
    );
  }
}

/** Links are resolved, because calls in one process queue for the library by this path. */
export const libraryPath = (root: string): string => join(realpathSync(root), LIBRARY);

const isWorkspace = (folder: string): boolean => existsSync(join(folder, MANIFEST));

function openWorkspace(root: string, source: Workspace["source"], options: LockOptions & OpenOptions): Workspace {
  let file: LibraryFile | undefined;
  const openFile = async (): Promise<LibraryFile> => {
    const { LibraryFile } = await loadLibraryFile();
    file ??= new LibraryFile(libraryPath(root), options);
    return file;
  };
  return {
    root,
    source,
    manifest: readManifest(root),
    path: (...parts) => resolve(root, ...parts),
    read: async (use) => (await openFile()).read(use),
    begin: async () => (await openFile()).begin(),
    close: () => file?.close(),
  };
}

async function inspect(root: string, lockOptions: LockOptions): Promise<FolderContent> {
  assertWritablePath(resolve(root));
  if (existsSync(root) && !statSync(root).isDirectory()) throw usageError(`${root} is a file. Name a folder.`);
  if (!existsSync(join(root, LIBRARY))) return isWorkspace(root) ? "workspace" : "nothing";
  try {
    await (await loadLibraryFile()).checkLibrary(libraryPath(root), lockOptions);
  } catch (error) {
    if (error instanceof B2gError && error.subcode === "STORE_NOT_ADOPTED") return "python-workspace";
    throw error;
  }
  return isWorkspace(root) ? "workspace" : "library";
}

/** With `setOldLibraryAside`, the new library replaces an existing one after that function has run. */
export async function createWorkspace(
  root: string,
  manifest: Manifest,
  files: Record<string, string>,
  lockOptions: LockOptions,
  setOldLibraryAside?: () => Promise<void>,
): Promise<Transaction> {
  for (const folder of FOLDERS) mkdirSync(join(root, folder), { recursive: true });
  removeStaleStagedFiles(root);
  const path = libraryPath(root);
  const { LibraryFile, createLibrary } = await loadLibraryFile();
  // A library without a manifest is what an interrupted init leaves. It is kept.
  const staging = existsSync(path) && !setOldLibraryAside ? undefined : stagingPath(path);
  if (staging) mkdirSync(staging);
  const transaction = await (staging
    ? createLibrary(join(staging, LIBRARY), lockOptions)
    : new LibraryFile(path, { ...lockOptions, preview: false, warn() {} }).begin());
  return {
    library: transaction.library,
    async commit() {
      for (const [name, content] of Object.entries(files)) writeAtomically(join(root, name), content);
      await transaction.commit();
      await setOldLibraryAside?.();
      if (staging && (setOldLibraryAside || !existsSync(path))) {
        // A write-ahead log is left only if the checkpoint failed, and then it holds the commit.
        if (existsSync(join(staging, `${LIBRARY}.wal`))) renamePath(join(staging, `${LIBRARY}.wal`), `${path}.wal`);
        renamePath(join(staging, LIBRARY), path);
      }
      writeAtomically(join(root, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`, { durable: true });
    },
    async close() {
      await transaction.close();
      if (staging) rmSync(staging, { recursive: true, force: true });
    },
  };
}

function findRoot(
  flag: string | undefined,
  { directory, namedByEnvironment }: WorkspaceOptions,
): Pick<Workspace, "root" | "source"> | { missing: string | undefined } {
  const named = flag ?? namedByEnvironment;
  if (named !== undefined) {
    const root = resolve(directory, named);
    return isWorkspace(root) ? { root, source: flag === undefined ? "env" : "flag" } : { missing: root };
  }
  for (let folder = directory; ; folder = dirname(folder)) {
    if (isWorkspace(folder)) return { root: folder, source: "cwd" };
    if (dirname(folder) === folder) return { missing: undefined };
  }
}

export const createWorkspaces = (options: WorkspaceOptions): Workspaces => ({
  async find(flag, openOptions) {
    const found = findRoot(flag, options);
    return "root" in found ? openWorkspace(found.root, found.source, { ...options, ...openOptions }) : found;
  },
  async openAhead(flag) {
    try {
      const found = findRoot(flag, options);
      if (!("root" in found)) return undefined;
      const { openAhead, closeAhead } = await import("../database/connection.js");
      await openAhead(libraryPath(found.root));
      return closeAhead;
    } catch {
      // The command meets the same failure, such as a missing DuckDB, and explains it.
      return undefined;
    }
  },
  inspect: (root) => inspect(root, options),
  create: (root, manifest, files) => createWorkspace(root, manifest, files, options),
});
