import type { PythonCorpus } from "../domain/python/corpus.js";
import type { Agents } from "./agents/ports.js";
import type { ChainingReader, ChainingWriter } from "./chaining/ports.js";
import type { DuplicateReader, DuplicateWriter } from "./duplicates/ports.js";
import type { Exports } from "./export/ports.js";
import type { WorkIndexes } from "./fetching/ports.js";
import type { BuildChecks, BuildInputs, Builds, ClusterGraphs, CorpusReader } from "./networks/ports.js";
import type { PaperReader, PaperStats, ProvenanceReader } from "./papers/ports.js";
import type { Host, LogReader, LogWriter, ReadRecordFiles } from "./pipeline/ports.js";
import type { PrismaReader } from "./prisma/ports.js";
import type { PythonImport, PythonPreview } from "./python/ports.js";
import type { RankingReader } from "./ranking/ports.js";
import type { DecisionReader, DecisionWriter, ProposalReader, ProposalWriter, Sheets } from "./screening/ports.js";
import type { Example, ImportReader, ImportWriter } from "./search/ports.js";
import type { SnapshotFolders, SnapshotReader, SnapshotWriter } from "./snapshots/ports.js";
import type { Integrity } from "./workspace/ports.js";

/** `workspace.json`. */
export type Manifest = {
  name: string;
  created_at: string;
  bib2graph_version: string;
  schema_version: string;
  /** Local works that `seed` and `chain` use in place of the API, relative to the workspace. */
  default_source?: string;
};

export interface Transaction {
  library: Library;
  commit(): Promise<void>;
  /** Gives up the lock, and with it whatever was not committed. */
  close(): Promise<void>;
}

export interface Workspace {
  root: string;
  source: "flag" | "env" | "cwd";
  manifest: Manifest;
  /** An absolute path inside the workspace. */
  path(...parts: string[]): string;
  /** Holds the library only while `use` runs. Writers wait meanwhile, so compute afterwards. */
  read<Result>(use: (library: LibraryReader) => Promise<Result>): Promise<Result>;
  begin(): Promise<Transaction>;
}

/** `library` is a library whose manifest is missing. */
export type FolderContent = "nothing" | "library" | "workspace" | "python-workspace";

export interface Workspaces {
  /** By the flag, the environment, then upwards from the current directory. Where there is none, it says where it looked. */
  find(flag: string | undefined): Promise<Workspace | { missing: string | undefined }>;
  inspect(root: string): Promise<FolderContent>;
  /** A new library, built aside: the workspace exists only once the transaction commits. */
  create(root: string, manifest: Manifest, files: Record<string, string>): Promise<Transaction>;
}

/** The open library, by subject. */
export interface LibraryReader {
  chaining: ChainingReader;
  corpus: CorpusReader;
  screening: DecisionReader & ProposalReader;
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
}

/** The library inside a command's one transaction. */
export interface Library extends LibraryReader {
  chaining: ChainingWriter;
  screening: DecisionWriter & ProposalWriter;
  duplicates: DuplicateWriter;
  search: ImportWriter;
  log: LogWriter;
  python: PythonImport;
  snapshots: SnapshotWriter;
}

/** A workspace of the Python bib2graph, as it was when it was read. */
export type PythonWorkspace = {
  corpus: PythonCorpus;
  /** Where its database will be kept. */
  backup: string;
  /** A new library, built aside. It takes the old one's place only once the transaction commits. */
  adopt(manifest: Manifest): Promise<Transaction>;
};

/** Reads the Python bib2graph's files, and leaves them as they are. */
export interface PythonFiles {
  readCorpus(path: string): Promise<PythonCorpus>;
  readWorkspace(root: string): Promise<PythonWorkspace>;
}

/** Everything outside the service. `cli/adapters.ts` supplies it. */
export interface Ports {
  agents: Agents;
  buildInputs: BuildInputs;
  builds: Builds;
  example: Example;
  exports: Exports;
  clusterGraphs: ClusterGraphs;
  host: Host;
  python: PythonFiles;
  readRecordFiles: ReadRecordFiles;
  /** A YAML file's content, by its absolute path. */
  readYaml(path: string): Promise<unknown>;
  workIndexes: WorkIndexes;
  sheets: Sheets;
  snapshots: SnapshotFolders;
  workspaces: Workspaces;
}
