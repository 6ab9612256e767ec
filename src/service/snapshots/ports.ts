import type { State } from "../../domain/records/cycle.js";
import type { Stage, Status } from "../../domain/records/decision.js";

/** The main facts of a snapshot, from its manifest. */
export type SnapshotSummary = {
  name: string;
  snapshot_dir: string;
  created_at: string;
  schema_version: string;
  corpus_hash: string;
  total_papers: number;
  counts_by_status: Partial<Record<Status, number>>;
  state: State | null;
  round: number;
};

/**
 * The part of a manifest that describes how the library was made. It is for people and other tools; a restore ignores
 * it.
 */
export type SnapshotOrigin = {
  lib_version: string;
  openalex_version: null;
  equations: object[];
  chaining: object | null;
  preprocessors: [];
  filters: object[];
  enrichers: object[];
};

export type SnapshotList = { snapshots: SnapshotSummary[]; problems: string[] };

export type PaperStatus = { id: string; title: string | null; year: number | null; status: Status };

export type DecisionChange = {
  id: string;
  title: string | null;
  from: Status;
  to: Status;
  from_stage: Stage | null;
  to_stage: Stage | null;
};

/** A paper on one side of a comparison that corresponds to the papers `ids` on the other. */
export type PaperParts = { id: string; title: string | null; ids: string[] };

export type Differences = {
  added: PaperStatus[];
  removed: PaperStatus[];
  merged: PaperParts[];
  split: PaperParts[];
  decisions_changed: DecisionChange[];
  /** Other papers on both sides whose content or id differs. */
  updated: number;
};

export type DifferenceCounts = Record<Exclude<keyof Differences, "updated">, number>;

/** A snapshot that is fully written, under a hidden name until it is published. */
export type StagedSnapshot = { summary: SnapshotSummary; stagedAt: string; publish(): void; discard(): void };

/** Snapshot folders. Paths are absolute. */
export interface SnapshotFolders {
  /** Lists the snapshots in `parent`, oldest first. It reads only their manifests. */
  list(parent: string): Promise<SnapshotList>;
  exists(folder: string): Promise<boolean>;
  /** Checks every file against its checksum. A damaged or newer snapshot is a store error. */
  verify(folder: string): Promise<SnapshotSummary>;
}

/** Compares the library with snapshots. Verify a snapshot before passing it here. */
export interface SnapshotReader {
  /** Compares two snapshot folders. `undefined` on either side means the library. */
  differences(from: string | undefined, to: string | undefined): Promise<Differences>;
  /** How many papers a restore of this snapshot would add, remove and so on. */
  countDifferences(to: string): Promise<DifferenceCounts>;
  /** The summary that a snapshot of the library would have, without writing one. */
  previewSummary(folder: string, time: string): Promise<SnapshotSummary>;
}

export interface SnapshotWriter extends SnapshotReader {
  /** Writes the library as it was last committed, so call it before the transaction changes anything. */
  stage(folder: string, time: string, origin: SnapshotOrigin): Promise<StagedSnapshot>;
  /**
   * Replaces everything but the log, to which the snapshot's missing runs are added. Call `log.nextRun` again
   * afterwards. `present` is a snapshot of the library as it is now.
   */
  restore(snapshot: SnapshotSummary, present: StagedSnapshot): Promise<void>;
}
