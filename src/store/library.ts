import { lazy } from "../domain/common/lazy.js";
import type { Library } from "../service/ports.js";
import type { Sql } from "./database/sql.js";
import { createBuildChecks } from "./networks/build-checks.js";
import { createPaperReader } from "./papers/papers.js";
import { createProvenanceReader } from "./papers/provenance.js";
import { createPaperStats } from "./papers/stats.js";
import { createRankingReader } from "./ranking/ranking.js";
import { createDecisionStore } from "./screening/decisions.js";
import { createProposalStore } from "./screening/proposals.js";
import { createProtocolStore } from "./screening/protocols.js";
import { createLogStore } from "./workspace/log.js";

/** The library's ports over one connection. The larger ones load at their first use, to keep start-up quick. */
export const createLibraryPorts = (sql: Sql): Library => ({
  analyses: lazy(async () => (await import("./analyses/analyses.js")).createAnalysisReader(sql)),
  bulk: lazy(async () => (await import("./export/bulk.js")).createBulkReader(sql)),
  chaining: lazy(async () => (await import("./chaining/chaining.js")).createChainingStore(sql)),
  corpus: lazy(async () => (await import("./networks/corpus.js")).createCorpusReader(sql)),
  screening: { ...createDecisionStore(sql), ...createProposalStore(sql), ...createProtocolStore(sql) },
  votes: lazy(async () => (await import("./screening/votes.js")).createVoteReader(sql)),
  duplicates: lazy(async () => (await import("./duplicates/duplicates.js")).createDuplicateStore(sql)),
  prisma: lazy(async () => (await import("./prisma/counts.js")).createPrismaReader(sql)),
  search: lazy(async () => (await import("./search/import-records.js")).createImportStore(sql)),
  integrity: lazy(async () => (await import("./workspace/integrity.js")).createIntegrityChecks(sql)),
  log: createLogStore(sql),
  papers: { ...createPaperReader(sql), ...createProvenanceReader(sql), ...createPaperStats(sql) },
  buildChecks: createBuildChecks(sql),
  ranking: createRankingReader(sql),
  python: lazy(async () => (await import("./python/import.js")).createPythonImport(sql)),
  snapshots: lazy(async () => (await import("./snapshots/index.js")).createSnapshotStore(sql)),
  studies: lazy(async () => (await import("./studies/studies.js")).createStudyStore(sql)),
});
