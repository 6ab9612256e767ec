// Chooses when to kill a command, and does it.
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { existsSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "./template.mjs";

/** The earliest kill, as a share of the run's duration. Before that, the process is only loading code. */
const EARLIEST = 0.35;
const MOST_MISSES = 30;

/** `count` numbers between 0 and 1, which depend only on `seed`. */
export const drawMoments = (seed, count) =>
  Array.from({ length: count }, (_, at) => hash("sha256", `${seed} ${at}`, "buffer").readUInt32BE() / 2 ** 32);

/** Starts a command. `writing` resolves when it first changes a file of the workspace, or else when it ends. */
function launchWatched(cwd, args) {
  const folders = ["", "networks", "exports", "snapshots"].map((name) => join(cwd, name)).filter(existsSync);
  const watchers = folders.map((folder) => watch(folder));
  const { child, ended } = launch(cwd, args);
  const changes = watchers.map((watcher) => new Promise((resolve) => watcher.once("change", resolve)));
  const writing = Promise.race([ended, ...changes]).finally(() => {
    for (const watcher of watchers) watcher.close();
  });
  return { child, ended, writing };
}

/** Runs a command to its end. Returns how long it took in all, and from its first write. */
export async function timeRun(cwd, args) {
  const started = performance.now();
  const { ended, writing } = launchWatched(cwd, args);
  await writing;
  const firstWrite = performance.now();
  assert.equal((await ended)[0], 0, `b2g ${args.join(" ")}`);
  return { whole: performance.now() - started, writing: performance.now() - firstWrite };
}

/**
 * For each of `moments`, resets the workspace, runs the command, kills it and yields the kill's number. Most of a run
 * writes nothing, so two kills in three are timed from its first write.
 */
export async function* killAt(moments, reset, args, durations) {
  for (const [at, moment] of moments.entries()) {
    // A run that ends before it is killed does not count, and the next attempt comes earlier.
    for (let misses = 0; ; misses++) {
      assert(misses < MOST_MISSES, `b2g ${args.join(" ")} always ends before it can be killed`);
      const { child, ended, writing } = launchWatched(reset(), args);
      const isAimed = at % 3 !== 2;
      if (isAimed) await writing;
      // Squaring favours the first moments, before the commit is complete.
      const delay = isAimed ? durations.writing * moment ** 2 : durations.whole * (EARLIEST + (1 - EARLIEST) * moment);
      await Promise.race([ended, sleep(delay * 0.6 ** misses)]);
      child.kill("SIGKILL");
      const [code, signal] = await ended;
      if (signal === "SIGKILL") break;
      assert.equal(code, 0, `b2g ${args.join(" ")} ended with ${signal ?? code} before it was killed`);
    }
    yield at + 1;
  }
}
