// The ports: everything that the service needs from outside. Each subject declares its own in its `ports.ts`, and this
// file joins them.

import type { PythonCorpus } from "../domain/python/corpus.js";
import type { Agents } from "./agents/ports.js";
import type { AnalysisReader } from "./analyses/ports.js";
import type { ChainingReader, ChainingWriter } from "./chaining/ports.js";
import type { DuplicateReader, DuplicateWriter } from "./duplicates/ports.js";
import type { BulkReader, Exports } from "./export/ports.js";
import type { WorkIndexes } from "./fetching/ports.js";
import type { BuildChecks, Builds, ClusterQueue, CorpusReader } from "./networks/ports.js";
import type { PaperReader, PaperStats, ProvenanceReader } from "./papers/ports.js";
import type { Host, InputFiles, LogReader, LogWriter } from "./pipeline/ports.js";
import type { PrismaReader } from "./prisma/ports.js";
import type { PythonImport, PythonPreview } from "./python/ports.js";
import type { RankingReader } from "./ranking/ports.js";
import type { ScreeningPage } from "./screening/page/ports.js";
import type { ScreeningReader, ScreeningWriter, Sheets, VoteReader } from "./screening/ports.js";
import type { ImportReader, ImportWriter } from "./search/ports.js";
import type { SnapshotFolders, SnapshotReader, SnapshotWriter } from "./snapshots/ports.js";
import type { StudyReader, StudyWriter } from "./studies/ports.js";
import type { Integrity } from "./workspace/ports.js";

/** The content of `workspace.json`. */
export type Manifest = {
  name: string;
  created_at: string;
  bib2graph_version: string;
  schema_version: string;
  /** Local works that `seed` and `chain` use in place of the API, relative to the workspace. */
  default_source?: string;
};

/** Exclusive write access to the library. */
export interface Transaction {
  library: Library;
  commit(): Promise<void>;
  /** Releases the lock and rolls back whatever was not committed. */
  close(): Promise<void>;
}

/** The folder that holds one review. */
export interface Workspace {
  root: string;
  source: "flag" | "env" | "cwd";
  manifest: Manifest;
  /** An absolute path inside the workspace. */
  path(...parts: string[]): string;
  /** Opens the library for as long as `use` runs. Writers wait meanwhile, so do slow work after it returns. */
  read<Result>(use: (library: LibraryReader) => Promise<Result>): Promise<Result>;
  /** Waits for the lock and starts a transaction. */
  begin(): Promise<Transaction>;
  /** Call it when the command has ended. */
  close(): void;
}

/** How a command opens a library of an older format. A preview leaves the file as it is; any other call upgrades it. */
export type OpenOptions = { preview: boolean; warn(message: string): void };

/** What a folder holds. `library` means a library file without `workspace.json`. */
export type FolderContent = "nothing" | "library" | "workspace" | "python-workspace";

export interface Workspaces {
  /**
   * Looks at `--workspace`, then `B2G_WORKSPACE`, then the current directory and its parents. `missing` is the folder
   * that was named but is no workspace.
   */
  find(flag: string | undefined, options: OpenOptions): Promise<Workspace | { missing: string | undefined }>;
  /**
   * Starts to open the library of the workspace that `find` would give, for a command that is about to read it. Call the
   * returned function when the command has ended.
   */
  openAhead(flag: string | undefined): Promise<(() => Promise<void>) | undefined>;
  inspect(root: string): Promise<FolderContent>;
  /** Builds a new library under a temporary name. The workspace exists only once the transaction commits. */
  create(root: string, manifest: Manifest, files: Record<string, string>): Promise<Transaction>;
}

/** Read access to the library, grouped by subject. */
export interface LibraryReader {
  analyses: AnalysisReader;
  bulk: BulkReader;
  chaining: ChainingReader;
  corpus: CorpusReader;
  screening: ScreeningReader;
  votes: VoteReader;
  duplicates: DuplicateReader;
  prisma: PrismaReader;
  search: ImportReader;
  integrity: Integrity;
  log: LogReader;
  papers: PaperReader & ProvenanceReader & PaperStats;
  buildChecks: BuildChecks;
  ranking: RankingReader;
  python: PythonPreview;
  snapshots: SnapshotReader;
  studies: StudyReader;
  /** Runs two reads, at the same time unless a transaction is open. Each must use only the library that it is given. */
  readBoth<First, Second>(
    first: (library: LibraryReader) => Promise<First>,
    second: (library: LibraryReader) => Promise<Second>,
  ): Promise<[First, Second]>;
}

/** Read and write access to the library, inside a command's transaction. */
export interface Library extends LibraryReader {
  chaining: ChainingWriter;
  screening: ScreeningWriter;
  duplicates: DuplicateWriter;
  search: ImportWriter;
  log: LogWriter;
  python: PythonImport;
  snapshots: SnapshotWriter;
  studies: StudyWriter;
}

/** A workspace of the Python bib2graph, as it was when it was read. */
export type PythonWorkspace = {
  corpus: PythonCorpus;
  /** The path at which the Python tool's database will be kept. */
  backup: string;
  /** Builds a new library under a temporary name. It replaces the old database only once the transaction commits. */
  adopt(manifest: Manifest): Promise<Transaction>;
};

/** Reads the Python bib2graph's files without changing them. */
export interface PythonFiles {
  readCorpus(path: string): Promise<PythonCorpus>;
  readWorkspace(root: string): Promise<PythonWorkspace>;
}

/** Everything outside the service. `cli/adapters.ts` supplies it. */
export interface Ports {
  agents: Agents;
  builds: Builds;
  exports: Exports;
  openClusterQueue(): Promise<ClusterQueue>;
  host: Host;
  inputFiles: InputFiles;
  python: PythonFiles;
  workIndexes: WorkIndexes;
  screeningPage: ScreeningPage;
  sheets: Sheets;
  snapshots: SnapshotFolders;
  workspaces: Workspaces;
}
