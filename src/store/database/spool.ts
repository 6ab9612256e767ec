// Passes a result that is too large for memory through a temporary file. The library can be closed while it is read.
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import { removeStaleStagedFiles, stagingPath } from "../../disk/atomic.js";
import { readLines } from "../../disk/lines.js";
import type { Spooled } from "../../service/export/ports.js";
import { withLittleMemory } from "./memory.js";
import type { Sql } from "./sql.js";

/** Stores the rows of a query beside the library. Its one column is text without line breaks, such as JSON. */
export async function spoolLines(sql: Sql, query: string): Promise<Spooled<string>> {
  const path = stagingPath(await sql.value("SELECT path FROM duckdb_databases() WHERE path IS NOT NULL"));
  removeStaleStagedFiles(dirname(path));
  const discard = (): void => rmSync(path, { force: true });
  try {
    await withLittleMemory(sql, () =>
      sql.run(`COPY (${query}) TO $1 (FORMAT csv, HEADER false, QUOTE '', ESCAPE '', USE_TMP_FILE false)`, path),
    );
  } catch (error) {
    discard();
    throw error;
  }
  return { batches: readLines(path), discard };
}
