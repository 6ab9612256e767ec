import { readFileSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { sweepStaging, writeAtomically } from "../../disk/atomic.js";
import { sha256 } from "../../domain/common/hash.js";
import type { RunRequest } from "../../service/fetching/ports.js";
import type { Page } from "./http/page.js";
import { REPLY_LIFETIME_MS } from "./limits.js";
import { attempted, FINISHED, REPLY, type RunFolder, type RunNote, runFolders, UNFINISHED } from "./runs.js";

/** Raise it when `Page` changes: older files then fail their checksum, and are fetched again. */
const FORMAT = 1;

const checksum = (name: string, json: string): string => sha256(`${FORMAT} ${name} ${json}`);
const lastChange = ({ path, finishedAt }: RunFolder): number =>
  finishedAt ?? attempted(() => statSync(path).mtimeMs) ?? 0;

/** The replies that one run may use, and where it saves new ones. */
export class SavedReplies {
  readonly startedAt: Date;
  private readonly folder: string;
  private readonly others: RunFolder[];
  /** File name to folder. */
  private readonly places = new Map<string, string>();
  private readonly used = new Set<string>();
  private begun = false;

  constructor(
    cache: string,
    private readonly request: Omit<RunRequest, "cache">,
    now: Date,
  ) {
    const { identity, refresh } = request;
    const digest = sha256(identity).slice(0, 12);
    const folders = runFolders(cache);
    // A run whose note is damaged still has its name.
    const own = folders.findLast(({ path, finishedAt }) => path.endsWith(`-${digest}`) && finishedAt === undefined);
    this.startedAt = own?.note ? new Date(own.note.started_at) : now;
    this.folder = own?.path ?? join(cache, `run-${now.getTime()}-${digest}`);
    this.others = folders.filter((folder) => folder !== own);

    // Age counts from the run's start, so that what served it once still does when it is resumed.
    const oldest = this.startedAt.getTime() - REPLY_LIFETIME_MS;
    const usable = this.others.filter((folder) => lastChange(folder) > oldest && !(refresh && !folder.note));
    for (const { path, replies } of [...usable, ...(own ? [own] : [])]) {
      for (const file of replies) this.places.set(file, path);
    }
  }

  /** From here on `status` lists the run, however it ends. */
  begin(): void {
    if (this.begun) return;
    this.writeNote(this.request.maxCredits);
    sweepStaging(this.folder);
    this.begun = true;
  }

  /** For a run whose limit pays for no request: resumed with it, the run would stop in the same place. */
  forgetLimit(): void {
    this.writeNote(undefined);
  }

  private writeNote(maxCredits: number | undefined): void {
    const limit = maxCredits === undefined ? [] : ["--max-credits", String(maxCredits)];
    const note: RunNote = { command: [...this.request.command, ...limit], started_at: this.startedAt.toISOString() };
    writeAtomically(join(this.folder, UNFINISHED), `${JSON.stringify(note)}\n`);
  }

  has(name: string): boolean {
    return this.places.has(name + REPLY);
  }

  read(name: string): Page | undefined {
    const folder = this.places.get(name + REPLY);
    const [stated, json] =
      attempted(() => folder && readFileSync(join(folder, name + REPLY), "utf8"))?.split("\n") ?? [];
    if (json === undefined || stated !== checksum(name, json)) return undefined;
    this.used.add(name + REPLY);
    return JSON.parse(json);
  }

  write(name: string, page: Page): void {
    const json = JSON.stringify(page);
    writeAtomically(join(this.folder, name + REPLY), `${checksum(name, json)}\n${json}\n`);
    this.places.set(name + REPLY, this.folder);
    this.used.add(name + REPLY);
  }

  /** For a run with nothing to resume. What it paid for still serves for a day. */
  drop(): void {
    markFinished(this.folder);
  }

  finish(): void {
    markFinished(this.folder);
    // A run that stopped and was then done with other flags has nothing to resume; nor has an old one with no reply.
    const superseded = ({ note, replies }: RunFolder): boolean =>
      note !== undefined &&
      (replies.length > 0
        ? replies.every((file) => this.used.has(file))
        : Date.parse(note.started_at) < Date.now() - REPLY_LIFETIME_MS);
    for (const { path } of this.others.filter(superseded)) markFinished(path);

    const starts = this.others.flatMap((folder) =>
      folder.note && !superseded(folder) ? [Date.parse(folder.note.started_at)] : [],
    );
    const serves = (changed: number): boolean =>
      changed > Date.now() - REPLY_LIFETIME_MS || starts.some((start) => Math.abs(start - changed) < REPLY_LIFETIME_MS);
    for (const folder of this.others) {
      if (!folder.note && !serves(lastChange(folder))) rmSync(folder.path, { recursive: true, force: true });
    }
  }
}

function markFinished(folder: string): void {
  const now = new Date();
  attempted(() => {
    utimesSync(join(folder, UNFINISHED), now, now);
    renameSync(join(folder, UNFINISHED), join(folder, FINISHED));
  });
}
