import type { SourceRecord } from "../../domain/record.js";

export type RecordFile = {
  path: string;
  format: string;
  encoding: string;
  /** `index` is the record's place in the file, from 1, skipped records counting. */
  records: { index: number; record: SourceRecord }[];
  skipped: number;
};

/** `resolving`: what the files lack is about to be fetched, and needs no warning. */
export type ReadOptions = { signal: AbortSignal; resolving?: boolean; onProgress(records: number): void };

/** Reads exports of any known format. `paths` are absolute, and name files or folders. */
export type ReadRecordFiles = (
  paths: string[],
  options: ReadOptions,
) => Promise<{ files: RecordFile[]; warnings: string[] }>;
