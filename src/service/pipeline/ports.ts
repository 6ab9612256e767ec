import type { Cycle, State } from "../../domain/records/cycle.js";
import type { SourceRecord } from "../../domain/records/record.js";

export type Progress = { label: string; done: number; total?: number };

export type Logger = Record<"debug" | "info" | "error", (fields: object, message: string) => void>;

/** The process that a call runs in. */
export interface Host {
  version: string;
  /** The current directory, absolute. */
  directory: string;
  /** Aborted by Ctrl-C, or by the caller of the library or of an MCP tool. */
  signal: AbortSignal;
  /** Absent unless `B2G_LOG` names a level. */
  log: Logger | undefined;
  now(): Date;
  /** An absolute path from one that the user typed. */
  resolvePath(...parts: string[]): string;
  baseName(path: string): string;
  /** One word of a command line, quoted as this platform's shell needs. */
  quote(word: string): string;
  progress(update: Progress): void;
}

export type Usage = {
  requests: number;
  retries: number;
  reused: number;
  credits: { value: number | null; quality: "reported" | "estimated" | "unavailable" };
};

/** A committed command. */
export type Run = {
  run: number;
  command: string;
  arguments: Record<string, unknown>;
  actor: string | null;
  at: string;
  usage: Usage | null;
  corpus_hash: string;
  state: State | null;
  round: number;
};

export interface LogReader {
  cycle(): Promise<Cycle>;
  /** The number that the next committed command gets. It only ever grows. */
  nextRun(): Promise<number>;
  /** The latest runs, oldest first, and how many there are in all. */
  runs(limit?: number): Promise<{ runs: Run[]; count: number }>;
}

export interface LogWriter extends LogReader {
  setCycle(cycle: Cycle): Promise<void>;
  append(run: Run): Promise<void>;
}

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
