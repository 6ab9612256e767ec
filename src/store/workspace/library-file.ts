import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { failure } from "../../domain/common/errors.js";
import type { LibraryReader, Transaction } from "../../service/ports.js";
import { type Database, type LockOptions, openDatabase } from "../database/connection.js";
import { damaged, tooNew } from "../database/errors.js";
import { FORMAT, migrate } from "../database/migrations.js";
import type { Sql } from "../database/sql.js";
import { createLibraryPorts } from "../library.js";

const tablesOf = (sql: Sql): Promise<string[]> => sql.column("SELECT table_name FROM duckdb_tables()");

async function formatOf(sql: Sql, path: string): Promise<number> {
  let format: number | undefined;
  try {
    format = await sql.value("SELECT format FROM b2g_format");
  } catch (error) {
    const tables = await tablesOf(sql);
    if (tables.includes("b2g_format")) throw error;
    if (tables.includes("corpus")) {
      const advice = "b2g init adopts it, with its papers and decisions, and keeps the old database as a backup.";
      throw failure("STORE_NOT_ADOPTED", `${dirname(path)} is a workspace of the Python bib2graph. ${advice}`, {
        fix: ["init", dirname(path)],
      });
    }
  }
  if (format === undefined || format < 1) throw damaged(path, "is a DuckDB database, but not a b2g library");
  if (format > FORMAT) throw tooNew(path);
  return format;
}

async function openLibrary(
  path: string,
  mode: "read" | "write",
  lockOptions: LockOptions,
): Promise<Database & { format: number }> {
  // DuckDB would create an empty one in its place.
  if (!existsSync(path)) throw damaged(path, "is missing");
  // Opening to write folds a leftover log into the file, which a refused file must be spared.
  if (mode === "write" && existsSync(`${path}.wal`)) (await openLibrary(path, "read", lockOptions)).close();
  const database = await openDatabase(path, mode, lockOptions);
  try {
    return { ...database, format: await formatOf(database.sql, path) };
  } catch (error) {
    database.close();
    throw error;
  }
}

async function transactionOn({ sql, close }: Database, format: number): Promise<Transaction> {
  try {
    await sql.run("BEGIN");
    if (format < FORMAT) await migrate(sql, format);
  } catch (error) {
    close();
    throw error;
  }
  return {
    library: createLibraryPorts(sql),
    async commit() {
      await sql.run("COMMIT");
      close();
    },
    close: async () => close(),
  };
}

export async function beginLibrary(path: string, lockOptions: LockOptions): Promise<Transaction> {
  const database = await openLibrary(path, "write", lockOptions);
  return transactionOn(database, database.format);
}

/** Starts a library in a file that does not exist yet. */
export async function createLibrary(path: string, lockOptions: LockOptions): Promise<Transaction> {
  return transactionOn(await openDatabase(path, "write", lockOptions), 0);
}

export async function readLibrary<Result>(
  path: string,
  lockOptions: LockOptions,
  use: (library: LibraryReader) => Promise<Result>,
): Promise<Result> {
  const database = await openLibrary(path, "read", lockOptions);
  try {
    if (database.format === FORMAT) return await use(createLibraryPorts(database.sql));
  } finally {
    database.close();
  }
  const upgrade = await beginLibrary(path, lockOptions);
  await upgrade.commit().finally(upgrade.close);
  return readLibrary(path, lockOptions, use);
}
