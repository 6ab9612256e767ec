import type { State } from "../../domain/records/cycle.js";
import type { Stage, Status } from "../../domain/records/decision.js";

/** What a snapshot's manifest says of it. */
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

/** What a manifest tells its readers besides. A restore reads none of it. */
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

/** A paper on one side that is the papers `ids` on the other. */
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

/** A snapshot that is complete on disk, under a hidden name. */
export type StagedSnapshot = { summary: SnapshotSummary; publish(): void; discard(): void };

/** Snapshot folders. Paths are absolute. */
export interface SnapshotFolders {
  /** Oldest first, from the manifests alone. */
  list(parent: string): Promise<SnapshotList>;
  exists(folder: string): Promise<boolean>;
  /** Checks every file against its checksum. A damaged or newer snapshot is a store error. */
  verify(folder: string): Promise<SnapshotSummary>;
}

/** The library against snapshots that have been verified. */
export interface SnapshotReader {
  /** From one snapshot to another; `undefined` stands for the library. */
  differences(from: string | undefined, to: string | undefined): Promise<Differences>;
  /** What a snapshot of the library would say of itself. */
  previewSummary(folder: string, time: string): Promise<SnapshotSummary>;
}

export interface SnapshotWriter extends SnapshotReader {
  stage(folder: string, time: string, origin: SnapshotOrigin): Promise<StagedSnapshot>;
  /** Replaces all but the log, which gains the snapshot's runs that it lacks. So ask for the next run anew. */
  restore(snapshot: SnapshotSummary): Promise<void>;
}
