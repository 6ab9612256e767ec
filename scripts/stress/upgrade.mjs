// Kills the upgrade of a format 1 workspace, and checks that the next command finds everything that it held.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../dist/library.cjs";
import { killAt, timeRun } from "./killer.mjs";
import { data, ENV } from "./template.mjs";

const KEPT_WORKSPACE = join(import.meta.dirname, "..", "..", "test", "formats", "format-1.tar.gz");

async function readState(root) {
  const { papers } = await data(root, "read list", { fields: ["id", "curation_status", "stage", "records"] });
  await data(root, "validate");
  return { papers, flow: (await data(root, "read prisma")).flow, runs: (await data(root, "read log")).runs };
}

/** `workspace` is a format 1 workspace to copy; by default, the one that the tests keep. */
export async function killUpgrade(folder, workspace, moments) {
  const root = join(folder, "format 1");
  function reset() {
    rmSync(root, { recursive: true, force: true });
    mkdirSync(root);
    if (workspace) cpSync(workspace, root, { recursive: true });
    else execFileSync("tar", ["-xzf", KEPT_WORKSPACE, "-C", root]);
    return root;
  }
  const durations = await timeRun(reset(), ["status"]);
  const expected = await readState(root);

  const counts = { before: 0, after: 0 };
  for await (const kill of killAt(moments, reset, ["status"], durations)) {
    const { error, warnings } = await run("status", {}, { cwd: root, env: ENV });
    assert.equal(error, null, `upgrade, kill ${kill}`);
    assert.deepEqual(await readState(root), expected, `upgrade, kill ${kill}`);
    counts[warnings.some((warning) => warning.startsWith("Upgraded")) ? "before" : "after"]++;
  }
  return counts;
}
