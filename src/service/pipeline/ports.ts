import type { Span } from "../../domain/common/trace.js";
import type { Thesaurus } from "../../domain/keywords/thesaurus.js";
import type { Cycle, State } from "../../domain/records/cycle.js";
import type { Database, SourceRecord } from "../../domain/records/record.js";
import type { ParquetWorks } from "../fetching/parquet/ports.js";
import type { SpooledBatch } from "../search/ports.js";

export type Progress = { label: string; done: number; total?: number };

export type Logger = Record<"debug" | "info" | "error", (fields: object, message: string) => void>;

/** The process that a call runs in. */
export interface Host {
  version: string;
  /** The current directory, absolute. */
  directory: string;
  /** Aborted by Ctrl-C, or by the program or MCP client that made the call. */
  signal: AbortSignal;
  /** Absent unless `B2G_LOG` names a level. */
  log: Logger | undefined;
  /** Absent unless `B2G_OTEL` is set. Rejects if the trace could not be delivered. */
  sendTrace?(root: Span): Promise<void>;
  now(): Date;
  /** Makes a path that the user typed absolute. */
  resolvePath(...parts: string[]): string;
  baseName(path: string): string;
  /** Quotes one word of a command line for the user's shell. */
  quote(word: string): string;
  progress(update: Progress): void;
}

/** The requests and OpenAlex credits that a call used. `reused` counts answers taken from saved replies. */
export type Usage = {
  requests: number;
  retries: number;
  reused: number;
  credits: { value: number | null; quality: "reported" | "estimated" | "unavailable" };
  by_index?: Record<string, Omit<Usage, "by_index">>;
};

/** An entry of the library's log: one committed command. */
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
  /** The review's current state and round. */
  cycle(): Promise<Cycle>;
  /** The number that the next committed command gets. It only ever grows. */
  nextRun(): Promise<number>;
  /** When the workspace was created, and any other whose snapshot was restored into it, in the log's order. */
  creationTimes(): Promise<string[]>;
  /** The latest runs, oldest first, and how many there are in all. */
  runs(limit?: number): Promise<{ runs: Run[]; count: number }>;
}

export interface LogWriter extends LogReader {
  setCycle(cycle: Cycle): Promise<void>;
  append(run: Run): Promise<void>;
}

/** An export file and the records that were read from it. */
export type RecordFile = {
  path: string;
  format: string;
  encoding: string;
  /** `index` is the record's position in the file, from 1. Skipped records are counted too. */
  records: { index: number; record: SourceRecord }[];
  /** More records, which follow those in `records`. */
  spooled: SpooledBatch[];
  /** The number of records, spooled or not. */
  count: number;
  skipped: number;
  /** The file's `hashExport`. */
  identity: string;
  /** The first record's. */
  database?: Database;
  /** Set for the export of a trial register, which PRISMA counts apart from databases. */
  countedAs?: "register";
  /** The register's name, such as `ClinicalTrials.gov`. */
  sourceName?: string;
};

export type ReadOptions = {
  signal: AbortSignal;
  /** Missing fields are about to be fetched. The reader then does not warn of them, and spools no record. */
  resolving?: boolean;
  /** Set by the adapter, since only the store may use DuckDB. */
  parquet?: ParquetWorks;
  onProgress(records: number): void;
};

/** Reads what a command takes as input besides the library. Paths are absolute. */
export interface InputFiles {
  /**
   * Reads export files of any known format. Each path names a file or a folder. The caller must run what `defer` is
   * given once it has no more use for the spooled records.
   */
  readRecordFiles(
    paths: string[],
    options: ReadOptions & { defer(cleanUp: () => void): void },
  ): Promise<{ files: RecordFile[]; warnings: string[] }>;
  /** The parsed YAML of `seed --spec`, not yet validated. */
  readYaml(path: string): Promise<unknown>;
  /** The text of `seed --strategy`, verbatim. */
  readStrategy(path: string): Promise<string>;
  /** The parsed YAML of `build --spec`, not yet validated. */
  readNetworksFile(path: string): Promise<unknown>;
  readThesaurus(path: string): Promise<Thesaurus>;
  /** The built-in example's fictional OpenAlex works, as JSON Lines. */
  readExampleWorks(): Promise<string>;
  /** A search that finds some of the example's works. */
  readExampleEquation(): Promise<string>;
}
