import { lazy } from "../service/ports/lazy.js";
import type { Library } from "../service/ports/library.js";
import { decisionsOn } from "./decisions.js";
import { logOn } from "./log.js";
import { papersOn } from "./papers.js";
import { proposalsOn } from "./proposals.js";
import { prospectsOn } from "./prospects.js";
import { provenanceOn } from "./provenance.js";
import { scentOn } from "./scent.js";
import type { Sql } from "./sql.js";
import { talliesOn } from "./tallies.js";

/** Subjects that bring much code with them load at their first use. */
export const libraryOn = (sql: Sql): Library => ({
  chaining: lazy(async () => (await import("./chaining.js")).chainingOn(sql)),
  corpus: lazy(async () => (await import("./corpus.js")).corpusOn(sql)),
  decisions: decisionsOn(sql),
  duplicates: lazy(async () => (await import("./duplicates.js")).duplicatesOn(sql)),
  flow: lazy(async () => (await import("./flow.js")).flowOn(sql)),
  intake: lazy(async () => (await import("./intake.js")).intakeOn(sql)),
  integrity: lazy(async () => (await import("./integrity.js")).integrityOn(sql)),
  log: logOn(sql),
  papers: papersOn(sql),
  prospects: prospectsOn(sql),
  proposals: proposalsOn(sql),
  provenance: provenanceOn(sql),
  scent: scentOn(sql),
  python: lazy(async () => (await import("./python/intake.js")).pythonIntakeOn(sql)),
  snapshots: lazy(async () => (await import("./snapshots/index.js")).snapshotsOn(sql)),
  tallies: talliesOn(sql),
});
