import type { SourceRecord } from "../../domain/record.js";

export type RecordFile = {
  path: string;
  format: string;
  encoding: string;
  /** `index` is the record's place in the file, from 1, skipped records counting. */
  records: { index: number; record: SourceRecord }[];
  skipped: number;
};

export type ReadOptions = { signal: AbortSignal; onProgress(records: number): void };

/** Reads exports of any known format. `paths` are absolute, and name files or folders. */
export type ReadRecordFiles = (
  paths: string[],
  options: ReadOptions,
) => Promise<{ files: RecordFile[]; warnings: string[] }>;
