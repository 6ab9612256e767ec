// Runs the short commands once and saves what V8 compiled for them, for the binary to start from.
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import binary from "../dist/b2g.cjs";

const COMMANDS = [
  "--help",
  "schema --json",
  "init",
  "seed --from-file works.jsonl",
  "status",
  "read list --limit 20",
  "read list --sort scent --json",
  "read show --id W1",
  "curate accept --ids W1",
];

const { script, main } = binary.loadBundle();
const [home, folder] = [process.cwd(), mkdtempSync(join(tmpdir(), "b2g-warm-up-"))];
try {
  process.chdir(folder);
  delete process.env.B2G_WORKSPACE;
  writeFileSync("works.jsonl", `${JSON.stringify({ id: "W1", title: "Moss clocks", referenced_works: ["W2"] })}\n`);
  for (const command of COMMANDS) await main(command.split(" "));
  writeFileSync(`${binary.CACHE}.tmp`, script.createCachedData());
  renameSync(`${binary.CACHE}.tmp`, binary.CACHE);
} finally {
  process.chdir(home);
  rmSync(folder, { recursive: true });
}
