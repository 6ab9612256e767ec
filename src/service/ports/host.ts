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
