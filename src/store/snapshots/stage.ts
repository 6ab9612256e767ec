import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { flushFile, removeStaleStagedFiles, stagingPath } from "../../disk/atomic.js";
import { renamePath } from "../../disk/rename.js";
import { sumBy } from "../../domain/common/collections.js";
import { countsByStatus } from "../../domain/records/decision.js";
import type { SnapshotOrigin, StagedSnapshot } from "../../service/snapshots/ports.js";
import { FORMAT } from "../database/schema.js";
import type { Sql } from "../database/sql.js";
import { createPaperReader } from "../papers/papers.js";
import { createPaperStats } from "../papers/stats.js";
import { createLogStore } from "../workspace/log.js";
import { MANIFEST, type SnapshotFacts, summarize } from "./manifest.js";
import { writeFiles } from "./write-files.js";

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
    const manifest = { ...facts, ...origin, files: await writeFiles(sql, staged) };
    writeFileSync(join(staged, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
    flushFile(join(staged, MANIFEST));
    return { summary: summarize(folder, facts), stagedAt: staged, publish: () => renamePath(staged, folder), discard };
  } catch (error) {
    discard();
    throw error;
  }
}
