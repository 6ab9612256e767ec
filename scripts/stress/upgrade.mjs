// Kills the upgrade of a format 1 workspace, and checks that the next command finds everything that it held.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { run } from "../../dist/library.cjs";
import { data, ENV, launch } from "./template.mjs";

const KEPT_WORKSPACE = join(import.meta.dirname, "..", "..", "test", "formats", "format-1.tar.gz");

/** The earliest kill, as a share of the run's duration. Before that, the process is only loading code. */
const EARLIEST = 0.2;

async function readState(root) {
  const { papers } = await data(root, "read list", { fields: ["id", "curation_status", "stage", "records"] });
  await data(root, "validate");
  return { papers, flow: (await data(root, "read prisma")).flow, runs: (await data(root, "read log")).runs };
}

/** `workspace` is a format 1 workspace to copy; by default, the one that the tests keep. */
export async function killUpgrades(kills, seed, workspace) {
  const folder = mkdtempSync(join(tmpdir(), "b2g stress "));
  const root = join(folder, "review");
  function reset() {
    rmSync(root, { recursive: true, force: true });
    mkdirSync(root);
    if (workspace) cpSync(workspace, root, { recursive: true });
    else execFileSync("tar", ["-xzf", KEPT_WORKSPACE, "-C", root]);
  }
  try {
    reset();
    const started = performance.now();
    assert.equal((await launch(root, ["status"]).ended)[0], 0);
    const duration = performance.now() - started;
    const expected = await readState(root);

    const counts = { kills: 0, before: 0, after: 0 };
    // A run that ends before it is killed does not count, and the next kill comes a little earlier.
    for (let scale = 1; counts.kills < kills; ) {
      reset();
      const moment = hash("sha256", `${seed} upgrade ${counts.kills}`, "buffer").readUInt32BE() / 2 ** 32;
      const { child, ended } = launch(root, ["status"]);
      await sleep(duration * scale * (EARLIEST + (1 - EARLIEST) * moment));
      child.kill("SIGKILL");
      if ((await ended)[0] === 0) {
        scale *= 0.97;
        continue;
      }
      const { error, warnings } = await run("status", {}, { cwd: root, env: ENV });
      assert.equal(error, null, `upgrade, kill ${++counts.kills}`);
      assert.deepEqual(await readState(root), expected, `upgrade, kill ${counts.kills}`);
      counts[warnings.some((warning) => warning.startsWith("Upgraded")) ? "before" : "after"]++;
    }
    return counts;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
