import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { flushFile, removeStaleStagedFiles, stagingPath } from "../../disk/atomic.js";
import { renamePath } from "../../disk/rename.js";
import { sumBy } from "../../domain/common/collections.js";
import { countsByStatus } from "../../domain/records/decision.js";
import type { SnapshotOrigin, StagedSnapshot } from "../../service/snapshots/ports.js";
import { writeParquet } from "../database/parquet.js";
import { FORMAT, TABLES } from "../database/schema.js";
import type { Sql } from "../database/sql.js";
import { createPaperReader } from "../papers/papers.js";
import { createPaperStats } from "../papers/stats.js";
import { createLogStore } from "../workspace/log.js";
import { CORPUS_TABLE } from "./corpus-table.js";
import { computeChecksum, FILES } from "./folders.js";
import { type Checksum, CORPUS, MANIFEST, type SnapshotFacts, summarize, tableFile } from "./manifest.js";

export async function describeLibrary(sql: Sql, time: string): Promise<SnapshotFacts> {
  const counts = await createPaperStats(sql).countByStatus();
  return {
    schema_version: String(FORMAT),
    created_at: time,
    corpus_hash: await createPaperReader(sql).corpusHash(),
    total_papers: sumBy(counts, ({ papers }) => papers),
    counts_by_status: countsByStatus(counts),
    ...(await createLogStore(sql).cycle()),
  };
}

async function writeInto(sql: Sql, folder: string, description: SnapshotFacts & SnapshotOrigin): Promise<void> {
  mkdirSync(join(folder, "tables"), { recursive: true });
  await writeParquet(sql, CORPUS_TABLE, join(folder, CORPUS));
  for (const table of TABLES) await writeParquet(sql, `FROM ${table}`, join(folder, tableFile(table)));
  const files: Record<string, Checksum> = {};
  for (const name of FILES) files[name] = await computeChecksum(join(folder, name));
  writeFileSync(join(folder, MANIFEST), `${JSON.stringify({ ...description, files }, null, 2)}\n`);
  // After a restore, a snapshot is the only copy of what was undone, so it must outlast a power cut.
  for (const name of [...FILES, MANIFEST]) flushFile(join(folder, name));
}

/** Writes the whole library beside `folder`. A single rename publishes it, so a half-written snapshot is never seen. */
export async function stageSnapshot(
  sql: Sql,
  folder: string,
  time: string,
  origin: SnapshotOrigin,
): Promise<StagedSnapshot> {
  mkdirSync(dirname(folder), { recursive: true });
  removeStaleStagedFiles(dirname(folder));
  const staged = stagingPath(folder);
  const discard = (): void => rmSync(staged, { recursive: true, force: true });
  try {
    const facts = await describeLibrary(sql, time);
    await writeInto(sql, staged, { ...facts, ...origin });
    return { summary: summarize(folder, facts), publish: () => renamePath(staged, folder), discard };
  } catch (error) {
    discard();
    throw error;
  }
}
