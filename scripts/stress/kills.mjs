// Kills a command with SIGKILL, and checks that it leaves the workspace as it was before or as it would be after.
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { killAt, timeRun } from "./killer.mjs";
import { data } from "./template.mjs";

/** The template's snapshot is among these, so that `readState` need not read it again after each kill. */
const RESULT_FOLDERS = ["networks", "exports", "snapshots/early", ".claude"];

async function readState(root) {
  if (!existsSync(join(root, "workspace.json"))) return "no workspace";
  await data(root, "validate");
  // `snapshot diff` reads the whole snapshot and verifies its checksums.
  for (const { name } of (await data(root, "snapshot list")).snapshots)
    if (name !== "early") await data(root, "snapshot diff", { a: name });
  const { corpus_hash, loop_state, round, pending_proposals } = await data(root, "status");
  return { corpus_hash, loop_state, round, pending_proposals, runs: (await data(root, "read log")).count };
}

/** A digest of each result file. Hidden files (manifests, caches and staged files) are left out. */
function hashOutputs(root) {
  const names = RESULT_FOLDERS.filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((name) => !/[\\/]\./.test(name) && statSync(join(root, name)).isFile());
  return new Map(names.map((name) => [name, hash("sha256", readFileSync(join(root, name)))]));
}

const inspect = async (root) => ({ state: await readState(root), outputs: hashOutputs(root) });

/** The template's state, which is the same for every command. */
let untouched;

/** Kills one call at each of `moments`, and counts how often the state before or after was left. */
export async function killCommand(template, { command, input, args, label }, moments) {
  const reset = template.createCopy();
  const cwd = reset();
  const root = command === "init" ? join(cwd, input.target) : cwd;
  untouched ??= inspect(template.createCopy()());
  const before = await (command === "init" ? inspect(root) : untouched);
  const durations = await timeRun(cwd, args);
  const after = await inspect(root);

  const counts = { before: 0, after: 0 };
  for await (const kill of killAt(moments, reset, args, durations)) {
    const where = `b2g ${label}, kill ${kill}`;
    const { state, outputs } = await inspect(root);
    const isBefore = isDeepStrictEqual(state, before.state);
    if (!isBefore) assert.deepEqual(state, after.state, `${where}: neither the state before nor the state after`);
    for (const name of new Set([...outputs.keys(), ...before.outputs.keys()])) {
      const isWhole = [before, after].some((known) => known.outputs.get(name) === outputs.get(name));
      assert(isWhole, `${where}: ${name} is half written or missing`);
    }
    counts[isBefore ? "before" : "after"]++;
    // If the killed `snapshot create` had finished its folder, the name is taken and it cannot run again.
    if (!isBefore || (command === "snapshot create" && existsSync(join(root, "snapshots", input.name)))) continue;
    await data(cwd, command, input);
    assert.deepEqual(await readState(root), after.state, `${where}: running it again ends elsewhere`);
  }
  return counts;
}
