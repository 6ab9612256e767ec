import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "../../domain/common/text.js";
import type { UnfinishedRun } from "../../service/fetching/ports.js";

/*
 * The layout of `cache/`: a folder for each run, with a file for each reply and one state file. The state file's name
 * says whether the run is finished. Finishing is thus a single rename, which cannot disturb another process that is
 * reading the folder.
 */
export const UNFINISHED = "unfinished.json";
export const FINISHED = "finished.json";
export const REPLY_EXTENSION = ".reply";

/** The content of a state file: the command that resumes the run, and when the run first started. */
export type RunState = { command: string[]; started_at: string };
/** `state` is set only for an unfinished run whose state file can be read. */
export type RunFolder = { path: string; replies: string[]; state?: RunState; finishedAt?: number };

/** Returns undefined if `read` throws. The cache is disposable, so whatever cannot be read counts as absent. */
export function ignoreErrors<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function readState(folder: string): RunState | undefined {
  const state = ignoreErrors(() => JSON.parse(readFileSync(join(folder, UNFINISHED), "utf8")));
  const isValid =
    Array.isArray(state?.command) &&
    [state.started_at, ...state.command].every((text) => typeof text === "string") &&
    !Number.isNaN(Date.parse(state.started_at));
  return isValid ? state : undefined;
}

export function listRunFolders(cache: string): RunFolder[] {
  const names = ignoreErrors(() => readdirSync(cache)) ?? [];
  return names
    .filter((name) => /^run-\d+-[0-9a-f]+$/.test(name))
    .sort(compareText)
    .map((name) => {
      const path = join(cache, name);
      const files = ignoreErrors(() => readdirSync(path)) ?? [];
      return {
        path,
        replies: files.filter((file) => file.endsWith(REPLY_EXTENSION)),
        state: files.includes(UNFINISHED) ? readState(path) : undefined,
        finishedAt: files.includes(FINISHED) ? ignoreErrors(() => statSync(join(path, FINISHED)).mtimeMs) : undefined,
      };
    });
}

export const listUnfinishedRuns = (cache: string): UnfinishedRun[] =>
  listRunFolders(cache).flatMap(({ state, replies }) =>
    state ? [{ command: state.command, started_at: state.started_at, saved_replies: replies.length }] : [],
  );
