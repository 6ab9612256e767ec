// The workspace that the stress tests start from, and ways to run commands in it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../../dist/library.cjs";

export const BINARY = fileURLToPath(new URL("../../dist/b2g.cjs", import.meta.url));
// Nothing here uses the network, and reading extra certificates can take Node longer than a command's own work.
const inherited = Object.entries(process.env).filter(([name]) => !/^(B2G_|OPENALEX_|NODE_EXTRA_CA)/.test(name));
export const ENV = { ...Object.fromEntries(inherited), OPENALEX_BASE_URL: "no server in this test" };

export async function data(cwd, command, input) {
  const envelope = await run(command, input, { cwd, env: ENV });
  assert.equal(envelope.error, null, `${command}: ${envelope.error?.message}`);
  return envelope.data;
}

export function launch(cwd, args) {
  const child = spawn(process.execPath, [BINARY, ...args], { cwd, env: ENV, stdio: "ignore" });
  return { child, ended: once(child, "exit") };
}

/** Makes a half-finished review of the example, in which every writing command has something to change. */
async function prepare(root) {
  await data(tmpdir(), "init", { target: root, example: true });
  const works = readFileSync(join(root, "example", "works.jsonl"), "utf8")
    .trimEnd()
    .split("\n");
  writeFileSync(join(root, "first.jsonl"), works.filter((_, at) => at % 3 === 0).join("\n"));
  await data(root, "seed", { from_file: ["first.jsonl"] });
  await data(root, "snapshot create", { name: "early" });
  const ids = (await data(root, "read list")).papers.map(({ id }) => id);
  await data(root, "curate accept", { ids: ids.slice(0, 20) });
  await data(root, "curate link", { ids: ids.slice(4, 6) });
  await data(root, "curate merge", { ids: ids.slice(-2) });
  const { proposal } = await data(root, "curate reject", { ids: ids.slice(20, 30), propose: true, by: "agent" });
  await data(root, "build");
  await data(root, "export");
  writeFileSync(join(root, "sheet.csv"), ["id,decision", ...ids.slice(30, 60).map((id) => `${id},exclude`)].join("\n"));
  writeFileSync(join(root, "protocol.yaml"), "screeners: {screening: 2}");
  return { ids, proposal: proposal.id };
}

/** Calls `use` with the prepared review. Its `createCopy()` gives a function that resets one copy and returns its path. */
export async function withTemplate(use) {
  const folder = mkdtempSync(join(tmpdir(), "b2g stress "));
  const saved = join(folder, "template");
  function createCopy() {
    const root = mkdtempSync(join(folder, "review "));
    return () => {
      rmSync(root, { recursive: true });
      cpSync(saved, root, { recursive: true });
      return root;
    };
  }
  try {
    await use({ ...(await prepare(saved)), folder, createCopy });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
