// Runs some commands once and saves what V8 compiled for them, for the binary to start from.
import { execFileSync } from "node:child_process";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import binary from "../dist/b2g.cjs";

/** Each list fills the cache of its last command, in a process of its own. */
const RUNS = [
  ["--help", "schema --json"],
  ["init", "seed --from-file works.jsonl --json", "seed --from-file wos.txt"],
  ["build", "build --json"],
  ["status", "read list --limit 20", "read list --sort scent --json", "read show --id W1", "curate accept --ids W1"],
];

const work = (number) => JSON.stringify({ id: `W${number}`, title: "Moss", referenced_works: ["W8", "W9"] });
const wosRecord = (title) =>
  `PT J\nAU Orlu, P\n   Dask, M\nTI ${title}\nSO FEN REV\nDE moss; peat\nC1 Univ Fenwick, Fenwick, England.\n` +
  `CR Dask M, 2009, FEN REV, V7, P40\n   Dask M., 2009, FEN REVIEW, V7\nPY 2020\nER\n`;
const FILES = {
  "works.jsonl": `${work(1)}\n${work(2)}\n`,
  "wos.txt": `FN Web of Science\nVR 1.0\n${wosRecord("Moss clocks in the fens")}${wosRecord("Moss clocks in the fens, again")}EF\n`,
};

async function fill(commands) {
  const cache = binary.cacheFor(commands.at(-1).split(" "));
  const { script, main } = binary.loadBundle(cache);
  for (const command of commands) await main(command.split(" "));
  writeFileSync(`${cache}.tmp`, script.createCachedData());
  renameSync(`${cache}.tmp`, cache);
}

function fillAll() {
  const cwd = mkdtempSync(join(tmpdir(), "b2g-warm-up-"));
  const env = { ...process.env, B2G_WORKSPACE: "" };
  try {
    for (const [name, content] of Object.entries(FILES)) writeFileSync(join(cwd, name), content);
    for (const run of RUNS.keys()) execFileSync(process.execPath, [fileURLToPath(import.meta.url), run], { cwd, env });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

if (process.argv[2]) await fill(RUNS[process.argv[2]]);
else fillAll();
