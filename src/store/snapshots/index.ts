import type { SnapshotWriter } from "../../service/snapshots/ports.js";
import type { Sql } from "../database/sql.js";
import { differences } from "./differences.js";
import { summaryOf } from "./manifest.js";
import { restoreSnapshot } from "./restore.js";
import { factsOf, stageSnapshot } from "./stage.js";

export const createSnapshotStore = (sql: Sql): SnapshotWriter => ({
  differences: (from, to) => differences(sql, from, to),
  previewSummary: async (folder, time) => summaryOf(folder, await factsOf(sql, time)),
  stage: (folder, time, origin) => stageSnapshot(sql, folder, time, origin),
  restore: (snapshot) => restoreSnapshot(sql, snapshot),
});
