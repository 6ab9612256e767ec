import type { Library, LibraryReader } from "./library.js";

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
