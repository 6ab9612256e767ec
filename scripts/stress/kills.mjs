// Kills commands with SIGKILL, and checks that each leaves the workspace as it was before or as it would be after.
import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { data, launch } from "./template.mjs";

/** The earliest kill, as a share of the run's duration. Before that, the process is only loading code. */
const EARLIEST = 0.35;

const listWritingCommands = ({ ids, proposal }) => [
  ["init", "inner", "--example"],
  ["seed", "--from-file", "example/works.jsonl"],
  ["seed", "--equation", "the OR a OR of"],
  ["chain"],
  ["curate", "accept", "--ids", ...ids.slice(60, 80)],
  ["curate", "reject", "--ids", ...ids.slice(60, 80), "--propose"],
  ["curate", "reset", "--ids", ...ids.slice(0, 10)],
  ["curate", "maybe", "--ids", ...ids.slice(0, 10)],
  ["curate", "protocol", "protocol.yaml"],
  ["curate", "stop", "--recall", "0.01", "--by", "ana"],
  ["curate", "dump"],
  ["curate", "apply", "sheet.csv"],
  ["curate", "filter", "--year-gte", "2015"],
  ["curate", "approve", "--proposal", proposal, "--by", "ana"],
  ["curate", "deny", "--proposal", proposal, "--by", "ana"],
  ["curate", "merge", "--ids", ...ids.slice(80, 82)],
  ["curate", "split", "--ids", ids.at(-1)],
  ["curate", "link", "--ids", ...ids.slice(0, 3)],
  ["curate", "unlink", "--ids", ids[4]],
  ["curate", "tag", "--ids", ...ids.slice(0, 20), "--add", "pilot"],
  ["curate", "set", "--ids", ...ids.slice(0, 20), "--field", "year=1999"],
  ["build", "--counting", "fractional"],
  ["export", "--format", "csv"],
  ["snapshot", "create", "--name", "late"],
  ["snapshot", "restore", "--snapshot", "early"],
];

async function readState(root) {
  if (!existsSync(join(root, "workspace.json"))) return "no workspace";
  await data(root, "validate");
  // `snapshot diff` reads the whole snapshot and verifies its checksums.
  for (const { name } of (await data(root, "snapshot list")).snapshots) await data(root, "snapshot diff", { a: name });
  const { corpus_hash, loop_state, round, pending_proposals } = await data(root, "status");
  return { corpus_hash, loop_state, round, pending_proposals, runs: (await data(root, "read log")).count };
}

/** A digest of each result file. Hidden files (manifests, caches and staged files) are left out. */
function hashOutputs(root) {
  const names = ["networks", "exports"]
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((name) => !/[\\/]\./.test(name) && statSync(join(root, name)).isFile());
  return new Map(names.map((name) => [name, hash("sha256", readFileSync(join(root, name)))]));
}

async function runToEnd(cwd, args) {
  const [code] = await launch(cwd, args).ended;
  assert.equal(code, 0, `b2g ${args.join(" ")}`);
}

/** Kills one command at each of `moments`, which are between 0 and 1. */
async function killOne(template, args, moments) {
  const cwd = template.fresh();
  const root = args[0] === "init" ? join(cwd, args[1]) : cwd;
  const before = { state: await readState(root), outputs: hashOutputs(root) };
  const started = performance.now();
  await runToEnd(cwd, args);
  const duration = performance.now() - started;
  const after = { state: await readState(root), outputs: hashOutputs(root) };

  const counts = { kills: 0, before: 0, after: 0 };
  // A run that ends before it is killed does not count, and the next kill comes a little earlier.
  for (let scale = 1; counts.kills < moments.length; ) {
    template.fresh();
    const { child, ended } = launch(cwd, args);
    await sleep(duration * scale * (EARLIEST + (1 - EARLIEST) * moments[counts.kills]));
    child.kill("SIGKILL");
    if ((await ended)[0] === 0) {
      scale *= 0.97;
      continue;
    }
    const where = `b2g ${args.slice(0, 2).join(" ")}, kill ${++counts.kills}`;
    const state = await readState(root);
    const isBefore = isDeepStrictEqual(state, before.state);
    if (!isBefore) assert.deepEqual(state, after.state, `${where}: neither the state before nor the state after`);
    for (const [name, digest] of hashOutputs(root)) {
      assert(
        [before, after].some(({ outputs }) => outputs.get(name) === digest),
        `${where}: ${name} is half written`,
      );
    }
    counts[isBefore ? "before" : "after"]++;
    // If the killed `snapshot create` had finished its folder, the name is taken and it cannot run again.
    const isDone = !isBefore || (args[1] === "create" && existsSync(join(root, "snapshots", args[3])));
    if (isDone) continue;
    await runToEnd(cwd, args);
    assert.deepEqual(await readState(root), after.state, `${where}: running it again ends elsewhere`);
  }
  return counts;
}

/** Spreads `kills` over the writing commands, and counts for each how often the state before or after was left. */
export async function killEach(template, kills, seed) {
  const commands = listWritingCommands(template);
  const results = {};
  for (const [at, args] of commands.entries()) {
    const share = Math.floor(kills / commands.length) + (at < kills % commands.length ? 1 : 0);
    const moments = Array.from(
      { length: share },
      (_, kill) => hash("sha256", `${seed} ${at} ${kill}`, "buffer").readUInt32BE() / 2 ** 32,
    );
    results[args.slice(0, 2).join(" ")] = await killOne(template, args, moments);
  }
  return results;
}
