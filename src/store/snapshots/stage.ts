import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { flushFile, stagingPath, sweepStaging } from "../../disk/atomic.js";
import { sumOf } from "../../domain/collections.js";
import type { SnapshotWriter, StagedSnapshot } from "../../service/ports/snapshots.js";
import { logOn } from "../log.js";
import { FORMAT } from "../migrations.js";
import { papersOn } from "../papers.js";
import { writeParquet } from "../parquet.js";
import { TABLES } from "../schema.js";
import type { Sql } from "../sql.js";
import { talliesOn } from "../tallies.js";
import { CORPUS_TABLE } from "./corpus-table.js";
import { checksumOf, FILES } from "./folders.js";
import { CORPUS, MANIFEST, type SnapshotManifest, summaryOf, tableFile } from "./manifest.js";

type Maker = Parameters<SnapshotWriter["stage"]>[1];

async function writeInto(sql: Sql, folder: string, maker: Maker): Promise<SnapshotManifest> {
  mkdirSync(join(folder, "tables"), { recursive: true });
  await writeParquet(sql, CORPUS_TABLE, join(folder, CORPUS));
  for (const table of TABLES) await writeParquet(sql, `FROM ${table}`, join(folder, tableFile(table)));
  const census = await talliesOn(sql).census();
  const manifest: SnapshotManifest = {
    schema_version: String(FORMAT),
    ...maker,
    corpus_hash: await papersOn(sql).corpusHash(),
    total_papers: sumOf(census, ({ papers }) => papers),
    counts_by_status: Object.fromEntries(census.map(({ status, papers }) => [status, papers])),
    ...(await logOn(sql).cycle()),
    files: {},
  };
  for (const name of FILES) manifest.files[name] = await checksumOf(join(folder, name));
  writeFileSync(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  // After a restore, a snapshot is the only copy of what was undone, so it must outlast a power cut.
  for (const name of [...FILES, MANIFEST]) flushFile(join(folder, name));
  return manifest;
}

/** Writes the whole library beside `folder`. One rename then makes it a snapshot, so none is ever half there. */
export async function stageSnapshot(sql: Sql, folder: string, maker: Maker): Promise<StagedSnapshot> {
  mkdirSync(dirname(folder), { recursive: true });
  sweepStaging(dirname(folder));
  const staged = stagingPath(folder);
  const discard = (): void => rmSync(staged, { recursive: true, force: true });
  try {
    const summary = summaryOf(folder, await writeInto(sql, staged, maker));
    return { summary, publish: () => renameSync(staged, folder), discard };
  } catch (error) {
    discard();
    throw error;
  }
}
