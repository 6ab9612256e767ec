// Opens a library's file and checks its format. A file that is newer, damaged or not ours is refused untouched.
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { subcodeError } from "../../domain/common/errors.js";
import { type Database, type LockOptions, openDatabase } from "../database/connection.js";
import { damaged, tooNew } from "../database/errors.js";
import { FORMAT } from "../database/schema.js";
import type { Sql } from "../database/sql.js";

export type OpenLibrary = Database & { format: number };

async function readFormat(sql: Sql, path: string): Promise<number> {
  let format: number | undefined;
  try {
    format = await sql.value("SELECT format FROM b2g_format");
  } catch (error) {
    const tables = await sql.column<string>("SELECT table_name FROM duckdb_tables()");
    if (tables.includes("b2g_format")) throw error;
    if (tables.includes("corpus")) {
      const advice = "b2g init adopts it, with its papers and decisions, and keeps the old database as a backup.";
      throw subcodeError("STORE_NOT_ADOPTED", `${dirname(path)} is a workspace of the Python bib2graph. ${advice}`, {
        fix: ["init", dirname(path)],
      });
    }
  }
  if (format === undefined || format < 1) throw damaged(path, "is a DuckDB database, but not a b2g library");
  if (format > FORMAT) throw tooNew(path);
  return format;
}

export async function openLibrary(path: string, mode: "read" | "write", options: LockOptions): Promise<OpenLibrary> {
  // DuckDB would create an empty one in its place. `existsSync` would also deny a file that may not be read.
  if (!statSync(path, { throwIfNoEntry: false })) throw damaged(path, "is missing");
  // Opening to write moves a leftover write-ahead log into the file, so check first that the file will not be refused.
  if (mode === "write" && existsSync(`${path}.wal`)) (await openLibrary(path, "read", options)).close();
  const database = await openDatabase(path, mode, options);
  try {
    return { ...database, format: await readFormat(database.sql, path) };
  } catch (error) {
    database.close();
    throw error;
  }
}
