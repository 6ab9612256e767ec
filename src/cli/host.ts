import { basename, resolve } from "node:path";
import { version } from "../../package.json";
import type { Host, Logger, Progress } from "../service/pipeline/ports.js";

export type Environment = Record<string, string | undefined>;

/** Where a call runs: the process for the binary, or what the caller of the library gives. */
export type CallOptions = {
  /** As `--workspace`. */ workspace?: string;
  directory: string;
  env: Environment;
  signal: AbortSignal;
  onProgress(update: Progress): void;
};

export const VERSION: string = version;

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal"];

export function quote(word: string): string {
  if (process.platform === "win32") return /^[\w@+=:./\\-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;
}

export async function createLogger(env: Environment): Promise<Logger | undefined> {
  const level = env.B2G_LOG?.trim().toLowerCase();
  if (level === undefined || !LOG_LEVELS.includes(level)) return undefined;
  const { default: pino } = await import("pino");
  const key = env.OPENALEX_API_KEY?.trim();
  const streamWrite = (line: string): string => (key ? line.replaceAll(key, "[key]") : line);
  return pino<never>({ level, base: undefined, hooks: { streamWrite } }, pino.destination({ dest: 2, sync: true }));
}

export const createHost = ({ directory, signal, onProgress }: CallOptions, log: Logger | undefined): Host => ({
  version: VERSION,
  directory,
  signal,
  log,
  now: () => new Date(),
  resolvePath: (...parts) => resolve(directory, ...parts),
  baseName: basename,
  quote,
  progress: onProgress,
});
