import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "../../domain/common/text.js";
import type { UnfinishedRun } from "../../service/fetching/ports.js";

/*
 * `cache/` has a folder for each run, with a file for each reply. The name of one more file gives the run's state,
 * so finishing is one rename, and never disturbs another process that is reading the folder.
 */
export const UNFINISHED = "unfinished.json";
export const FINISHED = "finished.json";
export const REPLY = ".reply";

export type RunNote = { command: string[]; started_at: string };
export type RunFolder = { path: string; replies: string[]; note?: RunNote; finishedAt?: number };

/** A cache is disposable: whatever cannot be read counts as absent. */
export function attempted<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function noteIn(folder: string): RunNote | undefined {
  const note = attempted(() => JSON.parse(readFileSync(join(folder, UNFINISHED), "utf8")));
  const isWhole =
    Array.isArray(note?.command) &&
    [note.started_at, ...note.command].every((text) => typeof text === "string") &&
    !Number.isNaN(Date.parse(note.started_at));
  return isWhole ? note : undefined;
}

export function runFolders(cache: string): RunFolder[] {
  const names = attempted(() => readdirSync(cache)) ?? [];
  return names
    .filter((name) => /^run-\d+-[0-9a-f]+$/.test(name))
    .sort(compareText)
    .map((name) => {
      const path = join(cache, name);
      const files = attempted(() => readdirSync(path)) ?? [];
      return {
        path,
        replies: files.filter((file) => file.endsWith(REPLY)),
        note: files.includes(UNFINISHED) ? noteIn(path) : undefined,
        finishedAt: files.includes(FINISHED) ? attempted(() => statSync(join(path, FINISHED)).mtimeMs) : undefined,
      };
    });
}

export const unfinishedRuns = (cache: string): UnfinishedRun[] =>
  runFolders(cache).flatMap(({ note, replies }) =>
    note ? [{ command: note.command, started_at: note.started_at, saved_replies: replies.length }] : [],
  );
