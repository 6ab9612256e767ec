import type { SnapshotWriter } from "../../service/ports/snapshots.js";
import type { Sql } from "../sql.js";
import { differences } from "./differences.js";
import { restoreSnapshot } from "./restore.js";
import { stageSnapshot } from "./stage.js";

export const snapshotsOn = (sql: Sql): SnapshotWriter => ({
  differences: (from, to) => differences(sql, from, to),
  stage: (folder, maker) => stageSnapshot(sql, folder, maker),
  restore: (snapshot) => restoreSnapshot(sql, snapshot),
});
