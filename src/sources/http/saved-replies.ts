import { readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { removeStaleStagedFiles, writeAtomically } from "../../disk/atomic.js";
import { renamePath } from "../../disk/rename.js";
import { sha256 } from "../../domain/common/hash.js";
import type { RunRequest } from "../../service/fetching/ports.js";
import { REPLY_LIFETIME_MS } from "./limits.js";
import {
  FINISHED,
  ignoreErrors,
  listRunFolders,
  REPLY_EXTENSION,
  type RunFolder,
  type RunState,
  UNFINISHED,
} from "./run-folders.js";

/**
 * Increase this when the type of an index's saved replies changes. Older files then fail their checksum and are fetched
 * again.
 */
const FORMAT = 2;

const computeChecksum = (name: string, json: string): string => sha256(`${FORMAT} ${name} ${json}`);
const readLastChange = ({ path, finishedAt }: RunFolder): number =>
  finishedAt ?? ignoreErrors(() => statSync(path).mtimeMs) ?? 0;

/**
 * The reply cache of one run. It reads the replies of this run and of recent ones, and saves new replies in this run's
 * folder, so that a stopped command can resume without paying twice.
 */
export class SavedReplies {
  readonly startedAt: Date;
  /** When an earlier command last used the cache, in milliseconds since 1970. */
  readonly lastUsedAt: number;
  private readonly folder: string;
  private readonly others: RunFolder[];
  /** For each usable reply file, the folder that holds it. */
  private readonly folderByFile = new Map<string, string>();
  private readonly used = new Set<string>();
  private begun = false;

  constructor(
    cache: string,
    private readonly request: Omit<RunRequest, "cache">,
    now: Date,
  ) {
    const { identity, refresh } = request;
    const digest = sha256(identity).slice(0, 12);
    const folders = listRunFolders(cache);
    // The run's folder is found by its name, which works even if its state file is damaged.
    const own = folders.findLast(({ path, finishedAt }) => path.endsWith(`-${digest}`) && finishedAt === undefined);
    this.startedAt = own?.state ? new Date(own.state.started_at) : now;
    this.folder = own?.path ?? join(cache, `run-${now.getTime()}-${digest}`);
    this.lastUsedAt = Math.max(0, ...folders.map(readLastChange));
    this.others = folders.filter((folder) => folder !== own);

    // A reply's age is measured at the run's first start, so that a resumed run can use the same replies as before.
    const oldest = this.startedAt.getTime() - REPLY_LIFETIME_MS;
    const usable = this.others.filter((folder) => readLastChange(folder) > oldest && !(refresh && !folder.state));
    for (const { path, replies } of [...usable, ...(own ? [own] : [])]) {
      for (const file of replies) this.folderByFile.set(file, path);
    }
  }

  /** Writes the run's state file. From then on `status` lists the run as unfinished, even if the process is killed. */
  begin(): void {
    if (this.begun) return;
    this.writeState(this.request.maxCredits);
    removeStaleStagedFiles(this.folder);
    this.begun = true;
  }

  /**
   * Removes `--max-credits` from the command that resumes the run. Use it when the limit is too low for a single
   * request, as the resumed run would stop at the same point.
   */
  forgetLimit(): void {
    this.writeState(undefined);
  }

  private writeState(maxCredits: number | undefined): void {
    const limit = maxCredits === undefined ? [] : ["--max-credits", String(maxCredits)];
    const state: RunState = { command: [...this.request.command, ...limit], started_at: this.startedAt.toISOString() };
    writeAtomically(join(this.folder, UNFINISHED), `${JSON.stringify(state)}\n`);
  }

  has(name: string): boolean {
    return this.folderByFile.has(name + REPLY_EXTENSION);
  }

  read(name: string): unknown {
    const folder = this.folderByFile.get(name + REPLY_EXTENSION);
    const [savedChecksum, json] =
      ignoreErrors(() => folder && readFileSync(join(folder, name + REPLY_EXTENSION), "utf8"))?.split("\n") ?? [];
    if (json === undefined || savedChecksum !== computeChecksum(name, json)) return undefined;
    this.used.add(name + REPLY_EXTENSION);
    return JSON.parse(json);
  }

  write(name: string, reply: unknown): void {
    const json = JSON.stringify(reply);
    writeAtomically(join(this.folder, name + REPLY_EXTENSION), `${computeChecksum(name, json)}\n${json}\n`);
    this.folderByFile.set(name + REPLY_EXTENSION, this.folder);
    this.used.add(name + REPLY_EXTENSION);
  }

  /** Marks a run that has nothing to resume as finished. Its replies stay usable for a day. */
  abandon(): void {
    markFinished(this.folder);
  }

  /** Marks this run as finished, and also the unfinished runs that it replaces. Then deletes expired replies. */
  finish(): void {
    markFinished(this.folder);
    // An unfinished run is superseded if this run used all its replies (the same job with other flags), or if it is old
    // and has no replies.
    const isSuperseded = ({ state, replies }: RunFolder): boolean =>
      state !== undefined &&
      (replies.length > 0
        ? replies.every((file) => this.used.has(file))
        : Date.parse(state.started_at) < Date.now() - REPLY_LIFETIME_MS);
    for (const { path } of this.others.filter(isSuperseded)) markFinished(path);

    const starts = this.others.flatMap((folder) =>
      folder.state && !isSuperseded(folder) ? [Date.parse(folder.state.started_at)] : [],
    );
    const isStillUsable = (changed: number): boolean =>
      changed > Date.now() - REPLY_LIFETIME_MS || starts.some((start) => Math.abs(start - changed) < REPLY_LIFETIME_MS);
    for (const folder of this.others) {
      if (!folder.state && !isStillUsable(readLastChange(folder)))
        rmSync(folder.path, { recursive: true, force: true });
    }
  }
}

function markFinished(folder: string): void {
  const now = new Date();
  ignoreErrors(() => {
    utimesSync(join(folder, UNFINISHED), now, now);
    renamePath(join(folder, UNFINISHED), join(folder, FINISHED));
  });
}
