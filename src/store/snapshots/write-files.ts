// Writes the Parquet files of a snapshot.
import { mkdirSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { withLittleMemory } from "../database/memory.js";
import { runInParallel, type Task } from "../database/parallel.js";
import { writeParquet } from "../database/parquet.js";
import { TABLES } from "../database/schema.js";
import type { Sql } from "../database/sql.js";
import { withCorpusTable } from "./corpus-table.js";
import { computeChecksum, FILES } from "./folders.js";
import { type Checksum, CORPUS, tableFile } from "./manifest.js";

const WITH_LONG_ROWS = [CORPUS, ...["records", "former_records", "descriptions", "paper_terms"].map(tableFile)];

/** Writes every file but the manifest, from the library as it was last committed, and returns their checksums. */
export async function writeFiles(sql: Sql, folder: string): Promise<Record<string, Checksum>> {
  mkdirSync(join(folder, "tables"), { recursive: true });
  const checksums = new Map<string, Checksum>();
  const writeFile =
    (name: string, query: string): Task =>
    async (connection) => {
      const path = join(folder, name);
      await writeParquet(connection, query, path, { hasLongRows: WITH_LONG_ROWS.includes(name) });
      // After a restore, a snapshot is the only copy of what was undone, so it must outlast a power cut.
      const file = await open(path, "r+");
      const [checksum] = await Promise.all([computeChecksum(path), file.sync()]).finally(() => file.close());
      checksums.set(name, checksum);
    };
  const writeTable = (table: string): Task => writeFile(tableFile(table), `FROM ${table}`);
  const tables = TABLES.filter((table) => table !== "records").map(writeTable);
  await sql.withOtherConnection((other) =>
    withLittleMemory(other, () =>
      withCorpusTable(other, writeTable("records"), (query) =>
        runInParallel(other, [writeFile(CORPUS, query), ...tables]),
      ),
    ),
  );
  return Object.fromEntries(FILES.map((name) => [name, checksums.get(name) as Checksum]));
}
