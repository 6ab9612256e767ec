import { basename, resolve } from "node:path";
import { version } from "../../package.json";
import type { Host, Logger, Progress } from "../service/pipeline/ports.js";
import { detectShell, quoteWord } from "./shell.js";

export type Environment = Record<string, string | undefined>;

/** The context of one call. The binary takes it from the process, and the library from the options of `run`. */
export type CallOptions = {
  /** The same as `--workspace`. */
  workspace?: string;
  directory: string;
  env: Environment;
  signal: AbortSignal;
  onProgress(update: Progress): void;
};

export const VERSION: string = version;

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal"];

/** A logger to standard error if `B2G_LOG` names a level. It removes the API keys from every line. */
export async function createLogger(env: Environment): Promise<Logger | undefined> {
  const level = env.B2G_LOG?.trim().toLowerCase();
  if (level === undefined || !LOG_LEVELS.includes(level)) return undefined;
  const { default: pino } = await import("pino");
  const keys = [env.OPENALEX_API_KEY, env.NCBI_API_KEY, env.S2_API_KEY].flatMap((key) => key?.trim() || []);
  const streamWrite = (line: string): string => keys.reduce((clean, key) => clean.replaceAll(key, "[key]"), line);
  return pino<never>({ level, base: undefined, hooks: { streamWrite } }, pino.destination({ dest: 2, sync: true }));
}

/** Gives the service layer the clock, paths and progress display, which it may not import itself. */
export const createHost = ({ directory, env, signal, onProgress }: CallOptions, log: Logger | undefined): Host => ({
  version: VERSION,
  directory,
  signal,
  log,
  sendTrace: /^(1|true|yes)$/i.test(env.B2G_OTEL?.trim() ?? "")
    ? async (root) => (await import("./telemetry.js")).sendTrace(root, env)
    : undefined,
  now: () => new Date(),
  resolvePath: (...parts) => resolve(directory, ...parts),
  baseName: basename,
  quote: (word) => quoteWord(word, detectShell(env, process.platform)),
  progress: onProgress,
});
