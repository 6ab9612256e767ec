import { lazy } from "../domain/common/lazy.js";
import type { Library } from "../service/ports.js";
import type { Sql } from "./database/sql.js";
import { createPaperReader } from "./papers/papers.js";
import { createProvenanceReader } from "./papers/provenance.js";
import { createPaperStats } from "./papers/stats.js";
import { createLogStore } from "./workspace/log.js";

/** The library's ports over one connection. The larger ones load at their first use, to keep start-up quick. */
export const createLibraryPorts = (sql: Sql, mode: "read" | "write"): Library => ({
  analyses: lazy(async () => (await import("./analyses/analyses.js")).createAnalysisReader(sql)),
  bulk: lazy(async () => (await import("./export/bulk.js")).createBulkReader(sql)),
  chaining: lazy(async () => (await import("./chaining/chaining.js")).createChainingStore(sql)),
  corpus: lazy(async () => (await import("./networks/corpus.js")).createCorpusReader(sql)),
  screening: lazy(async () => (await import("./screening/screening.js")).createScreeningStore(sql)),
  votes: lazy(async () => (await import("./screening/votes.js")).createVoteReader(sql)),
  duplicates: lazy(async () => (await import("./duplicates/duplicates.js")).createDuplicateStore(sql)),
  prisma: lazy(async () => (await import("./prisma/counts.js")).createPrismaReader(sql)),
  search: lazy(async () => (await import("./search/import-records.js")).createImportStore(sql)),
  integrity: lazy(async () => (await import("./workspace/integrity.js")).createIntegrityChecks(sql)),
  log: createLogStore(sql),
  papers: { ...createPaperReader(sql), ...createProvenanceReader(sql), ...createPaperStats(sql) },
  buildChecks: lazy(async () => (await import("./networks/build-checks.js")).createBuildChecks(sql)),
  ranking: lazy(async () => (await import("./ranking/ranking.js")).createRankingReader(sql)),
  python: lazy(async () => (await import("./python/import.js")).createPythonImport(sql)),
  snapshots: lazy(async () => (await import("./snapshots/index.js")).createSnapshotStore(sql)),
  studies: lazy(async () => (await import("./studies/studies.js")).createStudyStore(sql)),

  async readBoth(first, second) {
    const own = createLibraryPorts(sql, mode);
    // Another connection would not see the transaction's changes.
    if (mode === "write") return [await first(own), await second(own)];
    const reads = [first(own), sql.withOtherConnection((other) => second(createLibraryPorts(other, mode)))] as const;
    // The file is closed after a failure, which must not happen while the other read is still running.
    await Promise.allSettled(reads);
    return Promise.all(reads);
  },
});
