import { lazy } from "../service/ports/lazy.js";
import type { Library } from "../service/ports/library.js";
import { createDecisionStore } from "./decisions.js";
import { createLogStore } from "./log.js";
import { createPaperReader } from "./papers.js";
import { createProposalStore } from "./proposals.js";
import { createBuildChecks } from "./prospects.js";
import { createProvenanceReader } from "./provenance.js";
import { createRankingReader } from "./scent.js";
import type { Sql } from "./sql.js";
import { createPaperStats } from "./tallies.js";

/** Subjects that bring much code with them load at their first use. */
export const createLibraryPorts = (sql: Sql): Library => ({
  chaining: lazy(async () => (await import("./chaining.js")).createChainingStore(sql)),
  corpus: lazy(async () => (await import("./corpus.js")).createCorpusReader(sql)),
  screening: { ...createDecisionStore(sql), ...createProposalStore(sql) },
  duplicates: lazy(async () => (await import("./duplicates.js")).createDuplicateStore(sql)),
  prisma: lazy(async () => (await import("./flow.js")).createPrismaReader(sql)),
  search: lazy(async () => (await import("./intake.js")).createImportStore(sql)),
  integrity: lazy(async () => (await import("./integrity.js")).createIntegrityChecks(sql)),
  log: createLogStore(sql),
  papers: { ...createPaperReader(sql), ...createProvenanceReader(sql), ...createPaperStats(sql) },
  buildChecks: createBuildChecks(sql),
  ranking: createRankingReader(sql),
  python: lazy(async () => (await import("./python/intake.js")).createPythonImport(sql)),
  snapshots: lazy(async () => (await import("./snapshots/index.js")).createSnapshotStore(sql)),
});
