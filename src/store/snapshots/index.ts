import type { SnapshotWriter } from "../../service/snapshots/ports.js";
import type { Sql } from "../database/sql.js";
import { countDifferences, differences } from "./differences.js";
import { summarize } from "./manifest.js";
import { restoreSnapshot } from "./restore.js";
import { describeLibrary, stageSnapshot } from "./stage.js";

export const createSnapshotStore = (sql: Sql): SnapshotWriter => ({
  differences: (from, to) => differences(sql, from, to),
  countDifferences: (to) => countDifferences(sql, to),
  previewSummary: async (folder, time) => summarize(folder, await describeLibrary(sql, time)),
  stage: (folder, time, origin) => stageSnapshot(sql, folder, time, origin),
  restore: (snapshot, present) => restoreSnapshot(sql, snapshot, present.stagedAt),
});
