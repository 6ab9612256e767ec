import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { data, launch } from "./template.mjs";

/** The first part of a run only loads code, and a kill there proves nothing. */
const EARLIEST = 0.35;

const commandsOn = ({ ids, proposal }) => [
  ["init", "inner", "--example"],
  ["seed", "--from-file", "example/works.jsonl"],
  ["seed", "--equation", "the OR a OR of"],
  ["chain"],
  ["curate", "accept", "--ids", ...ids.slice(60, 80)],
  ["curate", "reject", "--ids", ...ids.slice(60, 80), "--propose"],
  ["curate", "reset", "--ids", ...ids.slice(0, 10)],
  ["curate", "dump"],
  ["curate", "apply", "sheet.csv"],
  ["curate", "filter", "--year-gte", "2015"],
  ["curate", "approve", "--proposal", proposal, "--by", "ana"],
  ["curate", "deny", "--proposal", proposal, "--by", "ana"],
  ["curate", "merge", "--ids", ...ids.slice(80, 82)],
  ["curate", "split", "--ids", ids.at(-1)],
  ["build", "--counting", "fractional"],
  ["export", "--format", "csv"],
  ["snapshot", "create", "--name", "late"],
  ["snapshot", "restore", "--snapshot", "early"],
];

async function stateOf(root) {
  if (!existsSync(join(root, "workspace.json"))) return "no workspace";
  await data(root, "validate");
  // A comparison reads a snapshot whole and verifies its checksums.
  for (const { name } of (await data(root, "snapshot list")).snapshots) await data(root, "snapshot diff", { a: name });
  const { corpus_hash, loop_state, round, pending_proposals } = await data(root, "status");
  return { corpus_hash, loop_state, round, pending_proposals, runs: (await data(root, "read log")).count };
}

/** A digest of each result file. Hidden files are manifests, caches and staged files. */
function outputsOf(root) {
  const names = ["networks", "exports"]
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((name) => !/[\\/]\./.test(name) && statSync(join(root, name)).isFile());
  return new Map(names.map((name) => [name, hash("sha256", readFileSync(join(root, name)))]));
}

async function finish(cwd, args) {
  const [code] = await launch(cwd, args).ended;
  assert.equal(code, 0, `b2g ${args.join(" ")}`);
}

async function killOne(template, args, moments) {
  const cwd = template.fresh();
  const root = args[0] === "init" ? join(cwd, args[1]) : cwd;
  const before = { state: await stateOf(root), outputs: outputsOf(root) };
  const started = performance.now();
  await finish(cwd, args);
  const duration = performance.now() - started;
  const after = { state: await stateOf(root), outputs: outputsOf(root) };

  const tally = { kills: 0, before: 0, after: 0 };
  // A run that ends before its kill does not count, and the next aims earlier.
  for (let reach = 1; tally.kills < moments.length; ) {
    template.fresh();
    const { child, ended } = launch(cwd, args);
    await sleep(duration * reach * (EARLIEST + (1 - EARLIEST) * moments[tally.kills]));
    child.kill("SIGKILL");
    if ((await ended)[0] === 0) {
      reach *= 0.97;
      continue;
    }
    const where = `b2g ${args.slice(0, 2).join(" ")}, kill ${++tally.kills}`;
    const state = await stateOf(root);
    const isBefore = isDeepStrictEqual(state, before.state);
    if (!isBefore) assert.deepEqual(state, after.state, `${where}: neither the state before nor the state after`);
    for (const [name, digest] of outputsOf(root)) {
      assert(
        [before, after].some(({ outputs }) => outputs.get(name) === digest),
        `${where}: ${name} is half written`,
      );
    }
    tally[isBefore ? "before" : "after"]++;
    // A snapshot's folder is whole or absent, and a whole one keeps its name.
    const isDone = !isBefore || (args[1] === "create" && existsSync(join(root, "snapshots", args[3])));
    if (isDone) continue;
    await finish(cwd, args);
    assert.deepEqual(await stateOf(root), after.state, `${where}: running it again ends elsewhere`);
  }
  return tally;
}

/** Spreads `kills` over the writing commands, and returns how each ended. */
export async function killEach(template, kills, seed) {
  const commands = commandsOn(template);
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
