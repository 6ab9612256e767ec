// A workspace's library.duckdb, for the length of one command.
import { accessSync, constants, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { storeError } from "../../domain/common/errors.js";
import type { LibraryReader, OpenOptions, Transaction } from "../../service/ports.js";
import { type Database, type LockOptions, openDatabase } from "../database/connection.js";
import { FORMAT, NEW_LIBRARY } from "../database/schema.js";
import { createLibraryPorts } from "../library.js";
import { openLibrary } from "./open-library.js";

const ANYONE_MAY_WRITE = 0o222;

/** The mode is checked too, because the system lets root write to a file that its owner has made read-only. */
function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return (statSync(path).mode & ANYONE_MAY_WRITE) !== 0;
  } catch {
    return false;
  }
}

async function beginTransaction({ sql, close }: Database, firstStatements = ""): Promise<Transaction> {
  try {
    await sql.run(`BEGIN; ${firstStatements}`);
  } catch (error) {
    close();
    throw error;
  }
  return {
    library: createLibraryPorts(sql, "write"),
    async commit() {
      await sql.run("COMMIT");
      close();
    },
    close: async () => close(),
  };
}

/** Starts a library in a file that does not exist yet. */
export const createLibrary = async (path: string, options: LockOptions): Promise<Transaction> =>
  beginTransaction(await openDatabase(path, "write", options), NEW_LIBRARY);

/** Throws if the file is not a library that this release can open. */
export const checkLibrary = async (path: string, options: LockOptions): Promise<void> =>
  (await openLibrary(path, "read", options)).close();

/** A library of an older format is upgraded when it is first opened. If it must not change, a copy is read instead. */
export class LibraryFile {
  private upgradedCopy: string | undefined;

  constructor(
    private readonly path: string,
    private readonly options: LockOptions & OpenOptions,
  ) {}

  async read<Result>(use: (library: LibraryReader) => Promise<Result>): Promise<Result> {
    const { sql, format, close } = await openLibrary(this.upgradedCopy ?? this.path, "read", this.options);
    try {
      if (format === FORMAT) return await use(createLibraryPorts(sql, "read"));
    } finally {
      close();
    }
    if (this.options.preview || !this.canUpgrade()) {
      this.upgradedCopy = await (await import("./upgrade-file.js")).upgradeCopy(this.path, this.options);
    } else await this.upgrade(format);
    return this.read(use);
  }

  async begin(): Promise<Transaction> {
    const library = await openLibrary(this.path, "write", this.options);
    if (library.format === FORMAT) return beginTransaction(library);
    library.close();
    if (!this.canUpgrade())
      throw storeError(
        `${this.path} is read-only. Check the permissions of the file and its folder, or copy the workspace.`,
      );
    await this.upgrade(library.format);
    return this.begin();
  }

  /** Removes the temporary copy, if one was made. */
  close(): void {
    if (this.upgradedCopy) rmSync(dirname(this.upgradedCopy), { recursive: true, force: true });
  }

  private canUpgrade(): boolean {
    return [this.path, dirname(this.path)].every(isWritable);
  }

  private async upgrade(from: number): Promise<void> {
    const backup = await (await import("./upgrade-file.js")).upgradeInPlace(this.path, this.options);
    if (backup === undefined) return;
    this.options.warn(
      `Upgraded the library from format ${from} to format ${FORMAT}, which earlier releases cannot open. The old file is ` +
        `kept as ${backup}. Importing your export files again fills in the fields that format ${from} did not keep.`,
    );
  }
}
