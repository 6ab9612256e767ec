import { setTimeout as sleep } from "node:timers/promises";
import duckdb, { type Database as Instance } from "@duckdb/node-bindings";
import { subcodeError } from "../../domain/common/errors.js";
import { isLockHeld, toStoreError } from "./errors.js";
import { type Mode, openConnection, openEmptyInstance, openInstance } from "./instance.js";
import { assertWritablePath } from "./path-check.js";
import { Sql } from "./sql.js";

export type LockOptions = { lockTimeoutSeconds: number; signal: AbortSignal };

export type Database = { sql: Sql; close(): void };

/** Calls in one process take turns at a file, because opening it a second time would silently drop its lock. */
const queues = new Map<string, Promise<void>>();

/** A file that is being opened for a reader that has not asked for it yet. `instance` is undefined if that failed. */
type OpenedAhead = { path: string; instance: Promise<Instance | undefined>; release(): void };
let openedAhead: OpenedAhead | undefined;

/**
 * Starts to open a file for reading, on another thread, so that the program can load meanwhile. The next reader of the
 * file takes it over. Any other use of a file closes it first, and a failure is left for the reader to meet again.
 */
export async function openAhead(path: string): Promise<void> {
  const release = await takeTurn(path);
  const instance = openInstance(path, "read").catch(() => undefined);
  openedAhead = { path, instance, release };
}

function takeOpenedAhead(): OpenedAhead | undefined {
  const ahead = openedAhead;
  openedAhead = undefined;
  return ahead;
}

/** Closes the file of `openAhead`, unless a reader has taken it over. */
export async function closeAhead(): Promise<void> {
  const ahead = takeOpenedAhead();
  const instance = await ahead?.instance;
  try {
    if (instance) duckdb.close_sync(instance);
  } finally {
    ahead?.release();
  }
}

/** Waits until no other call in this process uses the file. Returns the function that lets the next call go on. */
async function takeTurn(path: string): Promise<() => void> {
  if (openedAhead) await closeAhead();
  const previous = queues.get(path);
  let release = (): void => {};
  const turn = new Promise<void>((resolve) => {
    release = resolve;
  });
  queues.set(path, turn);
  await previous;
  return () => {
    if (queues.get(path) === turn) queues.delete(path);
    release();
  };
}

async function connect(
  instance: Instance,
  isAttached: boolean,
  explain: (error: unknown) => unknown,
  signal: AbortSignal,
): Promise<Database> {
  const connection = await openConnection(instance, isAttached);
  return {
    sql: new Sql(connection, explain, signal, () => connect(instance, isAttached, explain, signal)),
    close: () => duckdb.disconnect_sync(connection),
  };
}

/** The pause between attempts to open a locked file starts at `firstMs`, and is multiplied by `growth` up to `longestMs`. */
const PAUSE = { firstMs: 10, growth: 1.5, longestMs: 250 };

async function openWhenFree(path: string, mode: Mode, lockOptions: LockOptions): Promise<Instance> {
  const deadline = Date.now() + lockOptions.lockTimeoutSeconds * 1000;
  for (let pause = PAUSE.firstMs; ; pause = Math.min(pause * PAUSE.growth, PAUSE.longestMs)) {
    try {
      return await openInstance(path, mode);
    } catch (cause) {
      if (!isLockHeld(cause, path)) throw toStoreError(cause, path);
      if (Date.now() >= deadline) {
        const advice = "Try again when it is done, or wait longer with B2G_LOCK_TIMEOUT (seconds).";
        throw subcodeError(
          "STORE_LOCKED",
          `Another program held ${path} for ${lockOptions.lockTimeoutSeconds} s. ${advice}`,
          {
            cause,
          },
        );
      }
      await sleep(pause * (0.5 + Math.random()), undefined, { signal: lockOptions.signal });
    }
  }
}

/** Opens a database without a file, to read other files with. It holds no lock, and keeps nothing that it has read. */
export async function openInMemory(explain: (error: unknown) => unknown, signal: AbortSignal): Promise<Database> {
  const instance = await openEmptyInstance();
  const { sql, close } = await connect(instance, false, explain, signal);
  return {
    sql,
    close() {
      close();
      duckdb.close_sync(instance);
    },
  };
}

/** Runs `use` at a moment when no other call in this process has the file open, so that it may read it through `fs`. */
export async function whileClosed<Result>(path: string, use: () => Result): Promise<Result> {
  const release = await takeTurn(path);
  try {
    return use();
  } finally {
    release();
  }
}

/** Opens a DuckDB file, waiting for whoever holds it. Until `close`, nothing may touch that file through `fs`. */
export async function openDatabase(path: string, mode: Mode, lockOptions: LockOptions): Promise<Database> {
  if (mode === "write") assertWritablePath(path);
  const ahead = mode === "read" && openedAhead?.path === path ? takeOpenedAhead() : undefined;
  const release = ahead?.release ?? (await takeTurn(path));
  try {
    const instance = (await ahead?.instance) ?? (await openWhenFree(path, mode, lockOptions));
    const connection = await connect(
      instance,
      mode === "write",
      (error) => toStoreError(error, path),
      lockOptions.signal,
    );
    let open = true;
    const close = (): void => {
      if (!open) return;
      open = false;
      try {
        connection.close();
        duckdb.close_sync(instance);
      } finally {
        release();
      }
    };
    return { sql: connection.sql, close };
  } catch (error) {
    release();
    throw error;
  }
}
